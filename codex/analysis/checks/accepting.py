"""Accepting findings: a few with a reason, or all of today's as a baseline."""

import getpass
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from codex.analysis.checks.accepted import ACKS, BASELINE, Acceptance, AcceptedFile
from codex.analysis.checks.conflict import Conflict
from codex.analysis.checks.run import CheckResult, check
from codex.analysis.history.edits import FileHistory
from codex.analysis.targets import as_path
from codex.errors import InputError, NotFoundError, UsageError
from codex.model.ids import file_id
from codex.session import Session
from codex.settings import Settings
from codex.support.answer import Answer

_SHORTEST_PREFIX = 6


@dataclass(frozen=True)
class Recorded:
    file: str
    added: tuple[Acceptance, ...] = ()
    removed: tuple[Acceptance, ...] = ()


def ack(
    session: Session,
    findings: Sequence[str],
    reason: str,
    *,
    by: str | None = None,
    types: Iterable[str] = (),
    archived: bool = False,
    sync: bool = True,
) -> Answer[Recorded]:
    """Accept findings, each named by its fingerprint, or by an id or path that it involves."""
    if not reason.strip():
        raise UsageError("say why the finding is acceptable")
    answer = check(session, types, archived=archived, sync=sync)
    current = _every_finding(answer.data)
    named = (each for name in findings for each in _named(session.settings, name, current))
    chosen = {each.fingerprint: each for each in named}
    who, today = by or _user(session.settings), datetime.now(UTC).date().isoformat()
    added = {
        fingerprint: Acceptance(fingerprint, each.type, each.message, who, reason.strip(), today)
        for fingerprint, each in chosen.items()
    }
    file = AcceptedFile.of(session.settings, ACKS)
    with file.editing() as entries:
        entries.update(added)
    return Answer(Recorded(file.name, tuple(added.values())), answer.warnings, answer.complete)


def withdraw_acks(settings: Settings, fingerprints: Sequence[str]) -> Answer[Recorded]:
    file = AcceptedFile.of(settings, ACKS)
    removed: list[Acceptance] = []
    with file.editing() as entries:
        for name in dict.fromkeys(fingerprints):
            if not (matches := [each for each in entries if _abbreviates(name, each)]):
                raise NotFoundError(f"{file.name} has no ack with the fingerprint `{name}`")
            removed += map(entries.pop, matches)
    return Answer(Recorded(file.name, removed=tuple(removed)))


def baseline(
    session: Session,
    types: Iterable[str] = (),
    *,
    archived: bool = False,
    now: datetime | str | None = None,
    prune: bool = False,
    sync: bool = True,
) -> Answer[Recorded]:
    """Make today's findings the baseline of these checks. With `prune`, only drop fixed ones."""
    answer = check(session, types, archived=archived, now=now, sync=sync)
    if not answer.complete:
        causes = "; ".join(answer.warnings)
        raise InputError(f"no baseline is taken while something cannot be checked: {causes}")
    file = AcceptedFile.of(session.settings, BASELINE)
    checked = {each.type for each in answer.data.checks}
    current = {each.fingerprint for each in _every_finding(answer.data)}
    added = {
        each.fingerprint: Acceptance(each.fingerprint, each.type, each.message)
        for each in (() if prune else answer.data.conflicts)
    }
    with file.editing() as entries:
        fixed = [
            key for key, each in entries.items() if each.type in checked and key not in current
        ]
        removed = tuple(map(entries.pop, fixed))
        entries.update(added)
    return Answer(Recorded(file.name, tuple(added.values()), removed), answer.warnings)


def _every_finding(result: CheckResult) -> list[Conflict]:
    return [*result.conflicts, *(accepted.conflict for accepted in result.accepted)]


def _named(settings: Settings, name: str, findings: list[Conflict]) -> list[Conflict]:
    ids = {name, file_id(as_path(settings, name))}
    matches = [each for each in findings if _abbreviates(name, each.fingerprint)]
    matches = matches or [each for each in findings if not ids.isdisjoint(each.entities)]
    if not matches:
        raise NotFoundError(
            f"no finding has the fingerprint, id or path `{name}`: see `codex check`"
        )
    if len(kinds := sorted({each.type for each in matches})) > 1:
        raise UsageError(f"`{name}` has findings of {', '.join(kinds)}: choose one with --type")
    return matches


def _abbreviates(name: str, fingerprint: str) -> bool:
    prefix = name.strip("[]").lower()
    return len(prefix) >= _SHORTEST_PREFIX and fingerprint.startswith(prefix)


def _user(settings: Settings) -> str:
    try:
        return FileHistory(settings).author() or getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        raise UsageError("say who accepts the finding, with --by") from None
