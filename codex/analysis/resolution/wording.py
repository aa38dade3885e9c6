"""How alike two names are in their words alone. The graph's part is `resolve/score.cypher`."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from codex.analysis.resolution.terms import NEGATING, OPPOSITES, UNDOING

Side = Mapping[str, Any]

_NEAR_WEIGHT = 0.8
_has_digit = re.compile(r"[0-9]").search


def compare(one: Side, two: Side) -> dict[str, Any]:
    """Each side is from `terms.describe`."""
    are_tags = one["id"].startswith("tag:")
    # A namespace that two tags share, such as `team/`, says nothing about them.
    idle = one["namespace"] if are_tags and one["namespace"] == two["namespace"] else []
    shared = [term for term in one["terms"] if term in two["terms"] and term not in idle]
    left = [term for term in one["terms"] if term not in two["terms"]]
    right = [term for term in two["terms"] if term not in one["terms"]]
    near = {x: y for x in left for y in reversed(right) if _is_near(x, y)}
    only_left, only_right = set(left) - near.keys(), set(right) - set(near.values())
    paired = len(shared) + _NEAR_WEIGHT * len(near)
    words = 2 * paired / (2 * len(shared) + len(left + right)) if paired else 0.0

    objection = _objection(one, two, shared, left, right)
    are_kin = (
        (one["family"] and one["family"] == two["family"] and (only_left or only_right))
        or one["family"] == two["name"]
        or two["family"] == one["name"]
        or (idle and not words)
    )
    if not objection and are_tags and are_kin:
        objection = "they are different members of one family of tags"
    return {
        "source": one["id"],
        "target": two["id"],
        "same_spelling": one["spelling"] == two["spelling"],
        "words": words,
        # "Export to CSV" and "Export to PDF": the one word that differs is the whole point.
        "swapped": bool(shared) and len(only_left) == len(only_right) == 1,
        "objection": objection,
    }


def _objection(
    one: Side, two: Side, shared: Sequence[str], left: Sequence[str], right: Sequence[str]
) -> str | None:
    one_undoes, two_undoes = (any(term in UNDOING for term in each) for each in (left, right))
    if one_undoes != two_undoes or any(_are_opposite(x, y) for x, y in product(left, right)):
        return "they say opposite things"
    if any(map(_has_digit, left)) and any(map(_has_digit, right)):
        return "their numbers differ"
    one_goal, two_goal = (set(shared).intersection(side["goal"]) for side in (one, two))
    if one_goal - two_goal and two_goal - one_goal:
        return "they go in opposite directions"
    return None


def _are_opposite(x: str, y: str) -> bool:
    return (x, y) in OPPOSITES or any(x == no + y or y == no + x for no in NEGATING)


def _is_near(x: str, y: str) -> bool:
    """One term is a longer form of the other, or differs by a slip of one letter."""
    short, long = sorted((x, y), key=len)
    if len(short) < 4 or x[:2] != y[:2] or _has_digit(x + y):
        return False
    if long.startswith(short):
        return True
    if len(short) < 6 or len(long) - len(short) > 1:
        return False
    return any(
        _without(long, i) in (short, *(_without(short, j) for j in range(max(2, i - 1), i + 2)))
        for i in range(2, len(long))
    )


def _without(term: str, position: int) -> str:
    return term[:position] + term[position + 1 :]
