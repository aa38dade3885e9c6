"""Runs the checks."""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import msgspec

from codex.analysis.branches import warn_of_unseen_branches
from codex.analysis.checks.accepted import ACKS, BASELINE, AcceptedFiles
from codex.analysis.checks.catalogue import Catalogue, read_catalogue
from codex.analysis.checks.conflict import Conflict, Severity, conflict_of, gravest_first
from codex.analysis.checks.parameters import Parameters
from codex.analysis.checks.rule import Rule
from codex.database.connection import QueryError
from codex.database.reader import Reader
from codex.errors import InputError, UsageError, located
from codex.session import Session
from codex.settings import Settings
from codex.sources.trackers.unnamed import UnnamedTrackers
from codex.support.answer import Answer
from codex.support.dates import parse_moment
from codex.support.git import GitError

_AT_ONCE = 3

_ABOUT_SYMBOLS = re.compile(r"\b(?:Symbol|CALLS|DEFINES|unbound)\b|symbol:")


@dataclass(frozen=True)
class CheckInfo:
    type: str
    description: str
    severity: Severity


@dataclass(frozen=True)
class Accepted:
    conflict: Conflict
    file: str
    """The file of acks or the baseline, whichever holds it."""
    by: str | None
    reason: str | None


@dataclass(frozen=True)
class CheckResult:
    conflicts: tuple[Conflict, ...]
    """The gravest first, without those that are accepted."""
    accepted: tuple[Accepted, ...]
    checks: tuple[CheckInfo, ...]
    """The checks that ran to their end."""

    @property
    def failed(self) -> bool:
        return any(conflict.severity == "error" for conflict in self.conflicts)


def check(
    session: Session,
    types: Iterable[str] = (),
    *,
    archived: bool = False,
    now: datetime | str | None = None,
    sync: bool = True,
) -> Answer[CheckResult]:
    """Run the named checks, or all. One that cannot run makes the answer incomplete."""
    settings = session.settings
    catalogue = read_catalogue(settings).select([types] if isinstance(types, str) else types)
    moment = _moment(now)

    def ask(reader: Reader) -> CheckResult:
        parameters = Parameters(reader, settings, archived, moment)
        with session.progress.task("Checking"):
            found = _run_all(reader, catalogue, parameters)
        if any(":Branch" in rule.cypher for rule in catalogue.rules.values()):
            warn_of_unseen_branches(reader)
        unnamed = UnnamedTrackers(settings)
        capped = (_capped(each, unnamed) for rows in found.values() for each in rows)
        conflicts = sorted(capped, key=gravest_first)
        accepted = _accepted(reader, settings, conflicts)
        ran = (catalogue.rules[name] for name in found)
        return CheckResult(
            tuple(conflict for conflict in conflicts if conflict.fingerprint not in accepted),
            tuple(accepted[each.fingerprint] for each in conflicts if each.fingerprint in accepted),
            tuple(CheckInfo(r.name, r.description, r.forced_severity or r.severity) for r in ran),
        )

    symbols = any(_ABOUT_SYMBOLS.search(rule.cypher) for rule in catalogue.rules.values())
    return session.answer(ask, sync=sync, symbols=symbols)


def _capped(conflict: Conflict, unnamed: UnnamedTrackers) -> Conflict:
    """A tracker that codex only found must not fail a CI that passed without it."""
    if conflict.severity == "error" and unnamed.cause(conflict.entities, conflict.file):
        return replace(conflict, severity="warning")
    return conflict


def _moment(now: datetime | str | None) -> datetime:
    try:
        return datetime.now(UTC) if now is None else parse_moment(str(now))
    except ValueError as error:
        raise UsageError(str(error)) from None


def _run_all(
    reader: Reader, catalogue: Catalogue, parameters: Parameters
) -> dict[str, list[Conflict]]:
    """The conflicts of each check that ran to its end."""
    rules = catalogue.rules
    for fault in catalogue.faults.values():
        reader.warn(str(fault), incomplete=True)

    def attempt(rule: Rule) -> list[Conflict] | None:
        try:
            return _run(reader, rule, parameters, catalogue.timeout)
        except (QueryError, GitError, msgspec.DecodeError) as error:
            cause = f"the check `{rule.name}` could not run: {error}"
            reader.warn(located(cause, rule.file, None), incomplete=True)
            return None

    # Neo4j gives a query one core, for planning too.
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        ours = {name: pool.submit(attempt, rule) for name, rule in rules.items() if not rule.file}
        found = {name: future.result() for name, future in ours.items()}
    # The user's come singly, so that one that fills the server's memory takes no other with it,
    # and in this thread, which is the one that Ctrl-C interrupts.
    found |= {name: attempt(rule) for name, rule in rules.items() if rule.file}
    reader.warnings.sort()
    return {name: conflicts for name in rules if (conflicts := found[name]) is not None}


def _run(reader: Reader, rule: Rule, parameters: Parameters, seconds: float) -> list[Conflict]:
    bound = parameters.named(rule.parameters) | rule.thresholds
    if rule.file:
        rows = reader.untrusted_rows(rule.cypher, bound, seconds)
    else:
        rows = reader.rows(f"checks/{rule.name}", **bound)
    conflicts = [conflict_of(row, rule.name, rule.severity) for row in rows]
    if rule.forced_severity:
        return [replace(conflict, severity=rule.forced_severity) for conflict in conflicts]
    return conflicts


def _accepted(reader: Reader, settings: Settings, conflicts: list[Conflict]) -> dict[str, Accepted]:
    """By fingerprint. An ack comes after the baseline, since it says more."""
    by_fingerprint, accepted = {each.fingerprint: each for each in conflicts}, {}
    faults: list[InputError] = []
    for kind in (BASELINE, ACKS):
        for file, entry in AcceptedFiles(settings, kind).entries(faults):
            if conflict := by_fingerprint.get(entry.fingerprint):
                accepted[entry.fingerprint] = Accepted(conflict, file, entry.by, entry.reason)
    for fault in faults:
        reader.warn(str(fault), incomplete=True)
    return accepted
