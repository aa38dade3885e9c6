"""Sequences the queries that put unfinished tasks in waves."""

from collections.abc import Iterator
from contextlib import contextmanager

from codex.analysis.branches import warn_of_unjudged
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


def in_words(hold: str) -> str:
    """A tracker's own hold comes as words already."""
    return HOLDS.get(hold, hold)


def check_limits(parallel: int | None, waves: int) -> None:
    if parallel is not None and not 1 <= parallel <= MAX_PARALLEL:
        raise UsageError(f"the number of tasks in parallel must be from 1 to {MAX_PARALLEL:,}")
    if waves < 1:
        raise UsageError("the number of waves must be at least 1")


@contextmanager
def scheduled(reader: Reader, parallel: int | None, waves: int) -> Iterator[Transaction]:
    """A transaction in which tasks carry their waves. It is rolled back."""
    warn_of_unjudged(reader)
    with reader.scratch() as scratch:
        for step in ("mark_open", "mark_waits", "mark_contested", "mark_edited"):
            scratch.rows(f"internal/dispatch/{step}")
        queue = scratch.rows("internal/dispatch/begin_order")[0]["queue"]
        while not scratch.rows("internal/dispatch/order", queue=queue, rounds=_ROUNDS_PER_QUERY)[0][
            "ended"
        ]:
            pass
        scratch.rows("internal/dispatch/mark_chains")
        for wave in range(1, waves + 1):
            filled = scratch.rows(
                "internal/dispatch/fill_wave", queue=queue, wave=wave, parallel=parallel
            )
            # The first wave is empty when everything waits for the tasks in progress.
            if wave > 1 and not filled[0]["placed"]:
                break
        yield scratch
