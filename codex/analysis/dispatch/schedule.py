"""Sequences the queries that put unfinished tasks in waves."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from codex.database.connection import Transaction
from codex.database.reader import Reader
from codex.errors import UsageError

DEFAULT_WAVES = 20
MAX_PARALLEL = 10**6

HOLDS = {
    "blocked": "is marked as blocked",
    "unknown_status": "has a status that codex does not know",
    "superseded": "is in a superseded plan",
    "undefined": "is not defined anywhere",
    "no_agents": "has no tasks and is not complete",
}
BEHIND_CYCLE = "is on or behind a circular dependency"

_ROUNDS_PER_QUERY = 250
_MOST_WAVES = 2**62  # Neo4j's integers end soon after.


def in_words(hold: str) -> str:
    """A tracker's own hold comes as words already."""
    return HOLDS.get(hold, hold)


def check_limits(parallel: int | None, waves: int) -> None:
    if parallel is not None and not 1 <= parallel <= MAX_PARALLEL:
        raise UsageError(f"the number of tasks in parallel must be from 1 to {MAX_PARALLEL:,}")
    if waves < 1:
        raise UsageError("the number of waves must be at least 1")


@contextmanager
def scheduled(
    reader: Reader, parallel: int | None, waves: int, *, all_rivals: bool = False
) -> Iterator[Transaction]:
    """A transaction in which tasks carry their waves. It is rolled back.

    With `all_rivals`, tasks beyond those waves are joined to their contested files too.
    """
    waves = min(waves, _MOST_WAVES)
    with reader.scratch() as scratch:
        queue = _order(scratch)
        contest = partial(scratch.rows, "internal/dispatch/mark_contested")
        contest(within=None if all_rivals else waves, at_once=not all_rivals)
        scratch.rows("internal/dispatch/mark_edited")
        [clear] = scratch.rows("internal/dispatch/fill_clear_waves", waves=waves, parallel=parallel)
        if clear["contested"]:
            if not all_rivals:
                contest(within=waves, at_once=False)
            _take_turns(scratch, queue, range(clear["contested"], waves + 1), parallel)
        yield scratch


def _order(scratch: Transaction) -> str:
    scratch.rows("internal/dispatch/mark_open")
    scratch.rows("internal/dispatch/mark_waits")
    queue: str = scratch.rows("internal/dispatch/begin_order")[0]["queue"]
    ended = False
    while not ended:
        [progress] = scratch.rows("internal/dispatch/order", queue=queue, rounds=_ROUNDS_PER_QUERY)
        ended = progress["ended"]
    return queue


def _take_turns(scratch: Transaction, queue: str, waves: range, parallel: int | None) -> None:
    scratch.rows("internal/dispatch/mark_chains")
    for wave in waves:
        filled = scratch.rows(
            "internal/dispatch/fill_wave", queue=queue, wave=wave, parallel=parallel
        )
        # The first wave is empty when everything waits for the tasks in progress.
        if wave > 1 and not filled[0]["placed"]:
            break
