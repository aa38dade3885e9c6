"""The moves of an exploration: Unknown to Exploring, and on to Explored or Skipped."""

from dataclasses import dataclass

from codex.errors import InputError, UsageError
from codex.settings import Settings
from codex.sources.facilities.exploring.account import facts_of, parse_account
from codex.sources.facilities.exploring.artifacts import artifacts_of
from codex.sources.facilities.exploring.closing import close, take_over
from codex.sources.facilities.exploring.errors import StateError
from codex.sources.facilities.exploring.find_script import NOT_A_DIRECTORY
from codex.sources.facilities.exploring.names import explorer_name, given_path, storable
from codex.sources.facilities.exploring.records import (
    Command,
    FacilityRecords,
    Lease,
    new_id,
    now,
    to_the_second,
)
from codex.sources.facilities.exploring.shell import Shell, time_limit
from codex.sources.facilities.facts import Fact, Step, Visit
from codex.sources.facilities.graph import produced
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.survey import SETTLED, Standing, is_within
from codex.sources.facilities.values import line_of
from codex.support.answer import Answer

NO_REASON = "no reason was given"


@dataclass(frozen=True)
class Opened:
    facility: str
    exploration: str
    explorer: str
    path: str | None
    state: str
    expires_at: str
    ssh_host: str | None
    """None when the facility is this machine."""


@dataclass(frozen=True)
class Closed:
    facility: str
    exploration: str
    explorer: str
    outcome: str
    path: str | None
    state: str | None
    """That of `path`, now."""
    reason: str | None
    artifacts: tuple[str, ...]
    produced: tuple[str, ...]


def explore(
    settings: Settings,
    facility_id: str,
    path: str | None = None,
    *,
    explorer: str | None = None,
    lease_seconds: float | None = None,
    again: bool = False,
) -> Answer[Opened]:
    """Open an exploration, with a lease on `path` and all that is above and below it."""
    store = FacilityRecords.of(settings, facility_id)
    Shell(store.site, store.config)  # Refuses a facility that could never be reached.
    name, seconds = (
        explorer_name(explorer),
        time_limit(lease_seconds, store.site.options.lease_seconds),
    )
    path = None if path is None else given_path(settings, store.config, path)
    with store.locked():
        knowledge = store.knowledge()
        warnings = knowledge.warnings
        own = [lease for lease in store.leases() if lease.explorer == name]
        if any(not lease.expired for lease in own):
            raise StateError(
                f"`{name}` is already exploring {own[-1].path or store.config.id}: "
                "finish or discard that, or give another --explorer"
            )
        if path is not None:
            if not again:
                refuse_settled(path, knowledge.survey.standing(path))
            warnings += take_over(store, path)
        if abandoned := [lease for lease in store.leases() if lease.explorer == name]:
            close(store, *(store.visit_of(lease, "expired") for lease in abandoned))
        started = now()
        lease = Lease(
            id=new_id(started),
            explorer=name,
            path=path,
            again=again,
            held=[path] if path else [],
            seconds=seconds,
            started_at=started,
            expires_at=started,
        )
        store.renew(lease)
    config, until = store.config, to_the_second(lease.expires_at)
    return Answer(
        Opened(config.id, lease.id, name, path, "exploring", until, config.ssh_host), warnings
    )


def finish(
    settings: Settings,
    facility_id: str,
    findings: str | None = None,
    *,
    explorer: str | None = None,
    partial: str | None = None,
    source: str = "the findings",
) -> Answer[Closed]:
    """Keep what was probed and scanned, with `findings` (YAML or JSON), and end the exploration.

    `partial` is the reason why the path is not wholly explored. `source` names the findings in
    messages. Bad findings change nothing.
    """
    store = FacilityRecords.of(settings, facility_id)
    facts = _read_findings(store, findings or "", source)
    store.lease_of(explorer)  # Before the lock makes a folder.
    with store.locked():
        lease = store.lease_of(explorer)
        if findings is not None and not findings.strip() and not lease.steps:
            raise InputError("is empty; to finish with no findings, give `{}`", source)
        if partial is not None and not lease.path:
            raise UsageError("only an exploration of a path can be partial")
        reason = None if partial is None else storable(partial) or NO_REASON
        visit = store.visit_of(lease, "finished", reason)
        facts += _verdict(lease, facts, reason, store.commands(lease.id))
        visit.steps += [Step(visit.finished_at, facts)] if facts else []
        knowledge, warnings = close(store, visit)
    return Answer(closed(knowledge, visit), warnings)


def discard(
    settings: Settings, facility_id: str, *, explorer: str | None = None, reason: str | None = None
) -> Answer[Closed]:
    """End an exploration, keeping only its log. Its path becomes Skipped."""
    store = FacilityRecords.of(settings, facility_id)
    store.lease_of(explorer)
    with store.locked():
        lease = store.lease_of(explorer)
        visit = store.visit_of(lease, "discarded", storable(reason or NO_REASON))
        visit.steps = []
        # Giving up a second look does not undo the first.
        if lease.path and store.knowledge().survey.standing(lease.path).state != "explored":
            fact = Fact("path", lease.path, {"state": "skipped", "reason": visit.reason})
            visit.steps = [Step(visit.finished_at, [fact])]
        knowledge, warnings = close(store, visit)
    return Answer(closed(knowledge, visit), warnings)


def abandon(
    settings: Settings, facility_id: str, *, explorer: str | None = None, reason: str | None = None
) -> Answer[Closed]:
    """End an exploration with no verdict on its path. What was probed and scanned is kept."""
    store = FacilityRecords.of(settings, facility_id)
    store.lease_of(explorer)
    with store.locked():
        visit = store.visit_of(store.lease_of(explorer), "abandoned", storable(reason or NO_REASON))
        knowledge, warnings = close(store, visit)
    return Answer(closed(knowledge, visit), warnings)


def refuse_settled(path: str, standing: Standing) -> None:
    if standing.state in SETTLED:
        why = f" ({standing.reason})" if standing.reason else ""
        raise StateError(f"{path} is already {standing.state}{why}: give --again to survey it")


def closed(knowledge: Knowledge, visit: Visit) -> Closed:
    standing = knowledge.survey.standing(visit.path) if visit.path else None
    return Closed(
        facility=knowledge.config.id,
        exploration=visit.id,
        explorer=visit.explorer,
        outcome=visit.outcome,
        path=visit.path,
        state=standing.state if standing else None,
        reason=visit.reason or (standing.reason if standing else None),
        artifacts=artifacts_of(visit),
        produced=tuple(produced(knowledge, visit)),
    )


def _read_findings(store: FacilityRecords, text: str, source: str) -> list[Fact]:
    document = parse_account(text, source)
    about = document.get("facility")
    if about and str(about).strip().lower() not in (
        store.config.id.lower(),
        store.site.stem.lower(),
    ):
        raise InputError(f"is about `{about}`, not `{store.config.id}`", source, line_of(about))
    facts, faults = facts_of(document, source)
    if faults:
        more = "".join(f"; line {fault.line}: {fault.cause}" for fault in faults[1:5])
        raise InputError(faults[0].cause + more, source, faults[0].line)
    return facts


def _verdict(
    lease: Lease, account: list[Fact], partial: str | None, log: list[Command]
) -> list[Fact]:
    """The state of the leased path, unless a scan of it already decides that."""
    if lease.path is None:
        return []
    roots = [step.root for step in lease.steps if step.root]
    facts = [*(fact for step in lease.steps for fact in step.facts), *account]
    if any(fact.retracted and fact.key == lease.path for fact in facts):
        return []
    if partial is None:
        if any(is_within(lease.path, root) for root in roots):
            return []
        if any(is_within(root, lease.path) for root in roots):
            partial = "only some directories in it were scanned"
        elif any(each.cmd == f"scan {lease.path}" and each.exit != NOT_A_DIRECTORY for each in log):
            partial = "its scan failed"
    return [
        Fact("path", lease.path, {"state": "partial" if partial else "explored", "reason": partial})
    ]
