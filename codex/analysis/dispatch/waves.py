"""What can start now, and the waves after it."""

import time
from collections import defaultdict
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from codex.analysis.branches import warn_of_unjudged
from codex.analysis.dispatch.schedule import (
    BEHIND_CYCLE,
    DEFAULT_WAVES,
    check_limits,
    in_words,
    scheduled,
)
from codex.database.connection import Row
from codex.database.reader import Reader
from codex.session import Session
from codex.support.answer import Answer


@dataclass(frozen=True)
class Task:
    id: str
    name: str
    status: str | None
    path: str | None
    _: KW_ONLY
    state: str | None = None
    collisions: Literal["known", "unknown"] = "known"
    """Unknown when it names no file, until a branch edits something for it."""


@dataclass(frozen=True)
class Stuck(Task):
    reason: str
    held_by: str | None
    """The task or plan on hold, which may be this one. None for a cycle."""


@dataclass(frozen=True)
class Dispatch:
    """Every unfinished task is in exactly one of these, unless it only groups others."""

    ready: tuple[Task, ...]
    """The first wave: they can start now, together and beside those that are running."""
    waves: tuple[tuple[Task, ...], ...]
    """The second wave onward. Each can start when all before it have finished."""
    later: tuple[Task, ...]
    """Beyond the limit on waves."""
    running: tuple[Task, ...]
    stuck: tuple[Stuck, ...]
    """They cannot start until someone changes a plan."""


def next_agents(
    session: Session, *, parallel: int | None = None, waves: int = DEFAULT_WAVES, sync: bool = True
) -> Answer[Dispatch]:
    """Fill up to `waves` waves, each of at most `parallel` tasks."""
    check_limits(parallel, waves)

    def ask(reader: Reader) -> Dispatch:
        def schedule() -> Row:
            with scheduled(reader, parallel, waves) as scratch:
                return scratch.rows("internal/dispatch/agents")[0]

        warn_of_unjudged(reader)
        moments = reader.rows("internal/dispatch/deferrals")[0]["moments"]
        passed = sum(moment <= time.time() * 1000 for moment in moments)
        found = reader.results.of(("next", parallel, waves, passed), schedule)
        holds = dict(found["holds"])
        running, stuck, later = [], [], []
        in_wave = defaultdict(list)
        for agent, name, status, path, state, has_files, *standing in found["agents"]:
            is_running, wave, in_cycle, held_by = standing
            task = Task(
                agent,
                name,
                status,
                path,
                state=state,
                collisions="known" if has_files else "unknown",
            )
            held_by = agent if agent in holds else held_by
            if is_running:
                running.append(task)
            elif held_by or in_cycle:
                stuck.append(
                    Stuck(**vars(task), reason=_reason(agent, held_by, holds), held_by=held_by)
                )
            elif wave:
                in_wave[wave].append(task)
            else:
                later.append(task)
        ready = tuple(in_wave.pop(1, ()))
        after = tuple(tuple(in_wave[wave]) for wave in sorted(in_wave))
        return Dispatch(ready, after, tuple(later), tuple(running), tuple(stuck))

    return session.answer(ask, sync=sync, symbols=False)


def first_ready(session: Session) -> str | None:
    """The first task of the first wave, without the cost of listing all the others."""

    def ask(reader: Reader) -> list[Row]:
        with scheduled(reader, None, 1) as scratch:
            return scratch.rows("internal/dispatch/first_ready")

    return next((row["id"] for row in session.answer(ask, symbols=False).data), None)


def _reason(agent: str, held_by: str | None, holds: dict[str, str]) -> str:
    if held_by is None:
        return BEHIND_CYCLE
    cause = in_words(holds[held_by])
    return cause if held_by == agent else f"waits for {held_by}, which {cause}"
