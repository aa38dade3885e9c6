"""Strongly connected components by Kosaraju's method, in Cypher.

Cypher has no search for cycles that stays linear. So a depth-first walk keeps its state on the
nodes, in a transaction that is rolled back, and no step looks at a link more than a few times.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from codex.database.connection import Row, Transaction
from codex.database.reader import Reader

_PLANS = {"prefixes": ["agent:", "plan:"], "types": ["DEPENDS_ON", "CONTAINS"], "layer": None}
_CODE = {"prefixes": ["file:"], "types": ["DEPENDS_ON", "REFERENCES"], "layer": "code"}

_FIRST_STEPS = 256
_MOST_STEPS = 16_384
_SEARCH_BUDGET = 100_000


def plan_cycles(reader: Reader, archived: bool) -> list[Row]:
    """Among tasks and plans. A plan waits for the tasks that it contains.

    A task that has not begun also waits for what its plan does. That is a second search, so
    that a cycle of plans does not list all their tasks as its members.
    """
    scope = {**_PLANS, "archived": archived}
    declared = _search(reader, "plan_starts", ["reverse_blocks"], scope)
    scope["unbegun_only"] = True
    inherited = _search(reader, "inheriting_starts", ["reverse_blocks", "inherit"], scope)
    reported = {member for found in declared for member in found["members"]}
    return declared + [found for found in inherited if reported.isdisjoint(found["members"])]


def code_cycles(reader: Reader) -> list[Row]:
    """Most edits change no import, so the search outlives them."""
    search = partial(_search, reader, "code_starts", [], {**_CODE, "archived": True})
    return reader.link_results.of(reader.rows("internal/cycles/not_code"), search)


def _search(reader: Reader, starts: str, preparations: list[str], scope: Row) -> list[Row]:
    [found] = reader.rows(f"internal/cycles/{starts}")
    if not found["starts"]:
        return []

    def search() -> list[Row]:
        with reader.scratch() as scratch:
            for preparation in preparations:
                scratch.rows(f"internal/cycles/{preparation}")
            return _cycles(scratch, found["starts"], {"unbegun_only": False, **scope})

    return reader.results.of(("cycles", starts, scope), search)


def _cycles(scratch: Transaction, starts: Sequence[str], scope: Mapping[str, Any]) -> list[Row]:
    [walk] = scratch.rows("internal/cycles/begin_walk", starts=starts)
    steps = _FIRST_STEPS
    while not scratch.rows("internal/cycles/walk", steps=steps, **walk, **scope)[0]["ended"]:
        steps = min(steps * 2, _MOST_STEPS)
    scratch.rows("internal/cycles/components", **scope)
    return scratch.rows("internal/cycles/shortest_cycles", search_budget=_SEARCH_BUDGET, **scope)
