"""The branches at work, and an order to merge them in."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from codex.database.reader import Reader
from codex.session import Session
from codex.sources.branches.loader import REMARKS, UNJUDGED
from codex.sources.branches.options import with_refs
from codex.sources.branches.repository import as_text
from codex.sources.trackers.base import TASKS_UNREAD
from codex.support.answer import Answer
from codex.support.git import repository_of

_MOST_UNREAD_NAMED = 10


@dataclass(frozen=True)
class BranchAtWork:
    id: str
    worktree: str | None
    files: list[str]
    tasks: list[str]
    current: bool
    """It is this checkout."""
    stacked_on: list[str]
    conflicts_with: list[str]
    """The branches, the base among them, with which git could not merge it."""


@dataclass(frozen=True)
class BranchList:
    base: str | None
    branches: list[BranchAtWork]
    merge_order: list[str]
    """The branches with edits, each after those that it is stacked on or whose tasks it awaits."""


def also_seeing(session: Session, refs: Sequence[str]) -> Session:
    """The same session, in which the refs that these globs match are branches too."""
    if refs:
        session = copy(session)
        session.settings = with_refs(session.settings, refs)
    return session


def list_branches(session: Session, *, sync: bool = True) -> Answer[BranchList]:
    def ask(reader: Reader) -> BranchList:
        warn_of_unjudged(reader)
        rows = reader.rows("branches/list")
        for row in rows:
            if row["worktree"] == ".":
                row["worktree"] = as_text(str(repository_of(session.settings.root)))
        bases = [row.pop("base") for row in rows]
        branches = [BranchAtWork(**row) for row in rows]
        editing = [branch for branch in branches if branch.files]
        return BranchList(next(iter(bases), None), branches, _merge_order(reader, editing))

    return session.answer(ask, sync=sync)


def warn_of_unjudged(reader: Reader) -> None:
    """For an answer that rests on all the work in hand: say what could not be seen of it."""
    warn_of_unread_tasks(reader)
    warn_of_unseen_branches(reader)


def warn_of_unread_tasks(reader: Reader) -> None:
    unread = [notice for notice in reader.state.notices if notice.endswith(TASKS_UNREAD)]
    for notice in unread[:_MOST_UNREAD_NAMED]:
        reader.warn(notice, incomplete=True)


def warn_of_unseen_branches(reader: Reader) -> None:
    for notice in reader.state.notices:
        source = notice.partition(": ")[0]
        if source in (UNJUDGED, REMARKS) and notice not in reader.warnings:
            reader.warn(notice, incomplete=source == UNJUDGED)


def _merge_order(reader: Reader, branches: list[BranchAtWork]) -> list[str]:
    """Among those that are free to go, the one with the fewest conflicts goes first."""
    awaited = {branch.id: set(branch.stacked_on) for branch in branches}
    if sum(bool(branch.tasks) for branch in branches) > 1:
        with reader.scratch() as scratch:
            scratch.rows("branches/mark_work")
            scratch.rows("internal/dispatch/mark_waits")
            for row in scratch.rows("branches/waits"):
                awaited.get(row["id"], set()).update(row["awaited"])
    left = [branch.id for branch in sorted(branches, key=lambda x: (len(x.conflicts_with), x.id))]
    order = []
    while left:
        free = next((each for each in left if awaited[each].isdisjoint(left)), None)
        if free is None:
            free = _on_a_cycle(left, awaited)
            reader.warn(f"{free} and another branch wait for each other, so no order suits both")
        order.append(free)
        left.remove(free)
    return order


def _on_a_cycle(left: list[str], awaited: dict[str, set[str]]) -> str:
    """Each waits for another, so as many steps as there are branches must end on a cycle."""
    branch = left[0]
    for _ in left:
        branch = min(awaited[branch].intersection(left))
    return branch
