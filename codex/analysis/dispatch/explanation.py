"""What one task waits for."""

from dataclasses import dataclass
from typing import Literal

import msgspec

from codex.analysis.branches import warn_of_unjudged
from codex.analysis.dispatch.schedule import (
    BEHIND_CYCLE,
    DEFAULT_WAVES,
    check_limits,
    in_words,
    scheduled,
)
from codex.analysis.targets import require
from codex.database.connection import Row, Transaction
from codex.database.reader import Reader
from codex.errors import NotFoundError, UsageError
from codex.model.ids import class_of
from codex.session import Session
from codex.support.answer import Answer

State = Literal["finished", "running", "ready", "waiting", "stuck"]


@dataclass(frozen=True)
class Wait:
    id: str
    name: str
    status: str | None
    relation: str
    """DEPENDS_ON, BLOCKS when the other side declares it, or FOLLOWS when nobody does."""
    through: str | None
    """The task's plan, when the wait is that plan's."""
    evidence: tuple[str, ...]
    state: str | None = None
    implied: bool = False
    rule: str | None = None
    """The tracker's rule that implies the wait."""


@dataclass(frozen=True)
class Root:
    id: str
    name: str
    status: str | None
    hold: str | None
    """Why it cannot be done. None when it is running or waits for nothing."""
    state: str | None = None


@dataclass(frozen=True)
class Collision:
    id: str
    running: bool
    wave: int
    files: tuple[str, ...]
    state: str | None = None
    branch: str | None = None
    """The branch that has edited some of the files. It is `id` too, if it has no task."""


@dataclass(frozen=True)
class Explanation:
    id: str
    name: str
    status: str | None
    path: str | None
    state: State
    reason: str
    wave: int | None
    """As `next_agents` would give it with the same limits."""
    waits_for: tuple[Wait, ...]
    """The unfinished work that it waits for directly."""
    roots: tuple[Root, ...]
    """Where its waiting ends, directly or not."""
    collisions: tuple[Collision, ...]
    """The tasks that go first because they change the same files."""
    cycle: tuple[str, ...]
    """A cycle that it is on or behind, in order."""


def why(
    session: Session,
    agent: str,
    *,
    parallel: int | None = None,
    waves: int = DEFAULT_WAVES,
    sync: bool = True,
) -> Answer[Explanation]:
    """`agent` is an id, `0042#003` or the path of its file."""
    check_limits(parallel, waves)

    def ask(reader: Reader) -> Explanation:
        found = require(reader, session.settings, agent)
        if class_of(found) != "Agent":
            raise UsageError(f"{found} is no task: `codex trace` shows what it depends on")
        warn_of_unjudged(reader)
        with scheduled(reader, parallel, waves, all_rivals=True) as scratch:
            return _explain(scratch, found)

    return session.answer(ask, sync=sync, symbols=False)


def _explain(scratch: Transaction, agent: str) -> Explanation:
    def rows(query: str) -> list[Row]:
        return scratch.rows(f"internal/dispatch/{query}", id=agent)

    own = rows("agent")[0]
    if own["hold"] == "undefined":
        raise NotFoundError(f"{agent} is referred to, but no file defines it")
    waits = msgspec.convert(rows("waits_of"), tuple[Wait, ...])
    roots = tuple(
        Root(r["id"], r["name"], r["status"], r["hold"] and in_words(r["hold"]), r["state"])
        for r in rows("roots_of")
    )
    rivals = msgspec.convert(rows("rivals_of"), tuple[Collision, ...])
    behind_cycle = own["in_cycle"] and not own["finished"]
    cycle = _from_least(rows("cycle_of")[0]["cycle"]) if behind_cycle else ()
    state, reason = _verdict(own, waits, roots, rivals)
    wave = None if own["running"] or own["grouping"] else own["wave"]
    return Explanation(
        agent,
        own["name"],
        own["status"],
        own["path"],
        state,
        reason,
        wave,
        waits,
        roots,
        rivals,
        cycle,
    )


def _verdict(
    own: Row, waits: tuple[Wait, ...], roots: tuple[Root, ...], rivals: tuple[Collision, ...]
) -> tuple[State, str]:
    if own["grouping"] and not own["archived"]:
        if own["finished"]:
            return "finished", "only groups other tasks, and none of them is left to do"
        return "waiting", "only groups other tasks, and is no work of its own"
    if own["finished"]:
        return "finished", "is archived" if own["archived"] else "is finished"
    if own["running"] and (branch := own["branch"]):
        doing = "is done, but not yet merged," if branch["done"] else "is in progress"
        return "running", f"{doing} on the branch {branch['name']}"
    if own["running"]:
        return "running", "is in progress"
    if own["hold"]:
        return "stuck", in_words(own["hold"])
    if own["in_cycle"]:
        return "stuck", BEHIND_CYCLE
    if held := next((root for root in roots if root.id == own["held_by"]), None):
        return "stuck", f"waits for {held.id}, which {held.hold}"
    if waits and all(wait.implied for wait in waits):
        return "waiting", f"waits for unfinished work, by its tracker's order: {waits[0].rule}"
    if waits:
        return "waiting", "waits for unfinished work"
    if own["wave"] == 1:
        return "ready", "can start now"
    if editing := next((rival.branch for rival in rivals if rival.branch), None):
        return "waiting", f"changes files that the branch {editing.partition(':')[2]} has edited"
    if any(rival.wave == 1 for rival in rivals):
        return "waiting", "changes the same files as a task that goes first"
    return "waiting", "could start now, but the first wave is full"


def _from_least(cycle: list[str]) -> tuple[str, ...]:
    start = cycle.index(min(cycle))
    return (*cycle[start:], *cycle[:start])
