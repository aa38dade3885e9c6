"""Lists and withdraws stored proposals. None of this needs a model."""

from collections.abc import Sequence
from dataclasses import dataclass

from codex.chat.enrich.records import Proposal, changing_records, read_records
from codex.errors import NotFoundError
from codex.session import Session
from codex.settings import Settings
from codex.support.answer import Answer


@dataclass(frozen=True)
class Proposals:
    proposals: tuple[Proposal, ...]


def proposals(settings: Settings) -> Answer[Proposals]:
    stored = tuple(read_records(settings).proposals)
    paths = sorted({path for each in stored for path in (each.source, each.target)})
    gone = (path for path in paths if not (settings.root / path).exists())
    warnings = (f"{path} is gone: the next `codex enrich` drops its proposals" for path in gone)
    return Answer(Proposals(stored), tuple(warnings))


def withdraw(session: Session, ids: Sequence[str]) -> Answer[Proposals]:
    """Take these out of the graph, and refuse them if a model proposes them again."""
    with changing_records(session.settings) as records:
        if unknown := set(ids) - {each.id for each in records.proposals}:
            raise NotFoundError(
                f"no proposal has the id `{min(unknown)}`: see `codex enrich --list`"
            )
        removed = [each for each in records.proposals if each.id in ids]
        records.proposals = [each for each in records.proposals if each.id not in ids]
        records.withdrawn.update(ids)
    return _synced(session, removed)


def withdraw_all(session: Session) -> Answer[Proposals]:
    """Take every proposal out of the graph. The next run asks about every file afresh."""
    with changing_records(session.settings) as records:
        removed, records.proposals, records.asked = records.proposals, [], {}
    return _synced(session, removed)


def _synced(session: Session, removed: list[Proposal]) -> Answer[Proposals]:
    synced = session.sync()
    return Answer(Proposals(tuple(removed)), synced.warnings, synced.complete)
