"""`branches`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from codex.cli.output import counted, line, style, table
from codex.cli.presenting import renders
from codex.operations import branches

if TYPE_CHECKING:
    from codex.analysis.branches import BranchList

_NAMES_SHOWN = 6


@renders(branches.branches)
def list_branches(found: BranchList) -> Iterator[str]:
    if not found.branches:
        yield "There are no branches to show. They need a git repository with a base branch."
        return
    for branch in found.branches:
        place = "this checkout" if branch.current else branch.worktree or "no worktree"
        yield line(style(_name(branch.id), bold=True), "  ", place)
        rows = {
            "works on": _some(branch.tasks),
            "edits": _some(branch.files) or "nothing",
            "stacked on": _some([_name(other) for other in branch.stacked_on]),
            "conflicts with": _some([_name(other) for other in branch.conflicts_with]),
        }
        yield from table(("", title, text) for title, text in rows.items() if text)
    if found.merge_order:
        yield from ("", f"Merge into {found.base}: {', '.join(map(_name, found.merge_order))}")
    if any(branch.conflicts_with for branch in found.branches):
        yield "`codex check edit_collision` shows where they conflict."


def _name(branch: str) -> str:
    return branch.removeprefix("branch:")


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {counted(more, 'other')}" if more > 0 else "")
