"""The stretches of work that a merge brings together, and which of them may break which."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from codex.sources.branches.work import Branch, Survey
from codex.sources.code.symbols.languages import has_symbols


class Side(NamedTuple):
    """What a branch has changed since the commit `start`, or the base from there to `end`."""

    branch: str
    start: str
    end: str = ""

    @property
    def key(self) -> str:
        return " ".join(self)


class Step(NamedTuple):
    side: Side
    is_applied: bool = True
    """Or else undone."""


class Rivalry(NamedTuple):
    """The new code of `user` is tried without the changes of `changer`, and with them."""

    user: Side
    changer: Side
    ground: tuple[Step, ...]
    """From this checkout to the files without those changes."""


def own_side(branch: Branch) -> Side:
    return Side(branch.id, branch.merge_base or branch.head)


def may_break(found: Survey) -> bool:
    """Whether any two sides have work on code that could meet."""
    busy = _busy(found)
    return len(busy) > 1 or any(_missed(found, each) for each in busy)


def sides_of_the_base(found: Survey) -> list[Side]:
    needed = [*_busy(found), *(each for each in found.branches if each.current)]
    return sorted({side for each in needed for side in _missed(found, each)})


def partings(found: Survey, branch: Branch) -> dict[str, str]:
    """For each branch that holds some of its unmerged commits, the last of those."""
    own = set(branch.commits)
    return {
        other.id: next(commit for commit in other.commits if commit in own)
        for other in found.branches
        if other is not branch and not own.isdisjoint(other.commits)
    }


def rivalries(found: Survey) -> Iterator[Rivalry]:
    to_the_base: list[Step] = []
    for here in (each for each in found.branches if each.current):
        to_the_base += Step(own_side(here), False), *map(Step, _missed(found, here))
    busy = _busy(found)
    for branch in busy:
        own = own_side(branch)
        for base in _missed(found, branch):
            if base.branch != branch.id:
                yield Rivalry(own, base, (*to_the_base, Step(base, False), Step(own)))
                yield Rivalry(base, own, (*to_the_base, Step(base)))
    parted = {each.id: partings(found, each) for each in busy}
    for user, changer in permutations(busy, 2):
        ground = (*to_the_base, *map(Step, _missed(found, user)), Step(own_side(user)))
        ours, theirs = (
            Side(one.id, parted[one.id][other.id]) if other.id in parted[one.id] else own_side(one)
            for one, other in ((user, changer), (changer, user))
        )
        yield Rivalry(ours, theirs, ground)


def _busy(found: Survey) -> list[Branch]:
    return [
        branch
        for branch in found.branches
        if any(each.action == "delete" or has_symbols(each.path) for each in branch.edits)
    ]


def _missed(found: Survey, branch: Branch) -> list[Side]:
    """What the base did after the branch left it, if anything."""
    start, end = branch.merge_base, branch.base_tip
    return [Side(f"branch:{found.base}", start, end)] if start and end and start != end else []
