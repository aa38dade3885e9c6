"""Accepting findings: a few with a reason, or all of today's as a baseline."""

import getpass
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from codex.analysis.checks.accepted import ACKS, BASELINE, Acceptance, AcceptedFiles
from codex.analysis.checks.accepted import Recorded as Recorded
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
    recorded = AcceptedFiles(session.settings, ACKS).change(added.values())
    return Answer(recorded, answer.warnings, answer.complete)


def withdraw_acks(settings: Settings, fingerprints: Sequence[str]) -> Answer[Recorded]:
    files = AcceptedFiles(settings, ACKS)

    def named(entries: list[Acceptance]) -> Iterable[Acceptance]:
        found: list[Acceptance] = []
        for name in fingerprints:
            if not (matches := [each for each in entries if _abbreviates(name, each.fingerprint)]):
                raise NotFoundError(f"{files.folder} has no ack with the fingerprint `{name}`")
            found += matches
        return dict.fromkeys(found)

    return Answer(files.change(choose_removed=named))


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
    checked = {each.type for each in answer.data.checks}
    current = {each.fingerprint for each in _every_finding(answer.data)}
    added = {
        each.fingerprint: Acceptance(each.fingerprint, each.type, each.message)
        for each in (() if prune else answer.data.conflicts)
    }

    def fixed(entries: list[Acceptance]) -> Iterable[Acceptance]:
        return (e for e in entries if e.type in checked and e.fingerprint not in current)

    recorded = AcceptedFiles(session.settings, BASELINE).change(added.values(), fixed)
    return Answer(recorded, answer.warnings)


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
