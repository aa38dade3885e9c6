"""`next` and `why`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from codex.cli.output import (
    counted,
    style,
    table,
)
from codex.cli.presenting import Invocation, presents, renders
from codex.operations import tasks
from codex.operations._declaration import About
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.dispatch import Dispatch
    from codex.analysis.dispatch.explanation import Collision, Explanation, Wait

_ROWS_SHOWN = 20


@presents(tasks.next_tasks)
def next_tasks(
    invocation: Invocation[Answer[Dispatch]],
    *,
    everything: Annotated[
        bool, About("List every task of a long group.", flags=("--all",))
    ] = False,
) -> None:
    answer, limit = invocation.ask(), None if everything else _ROWS_SHOWN
    invocation.show(answer, lambda found: _queue(found, limit, answer.complete))


def _queue(found: Dispatch, limit: int | None, is_complete: bool) -> Iterator[str]:
    if not any(vars(found).values()):
        yield "No task is unfinished." if is_complete else "No unfinished task could be read."
        return
    if found.ready:
        yield from _group("Ready now", [(task.id, task.name) for task in found.ready], limit)
    else:
        yield from ("No task can start now.", "")
    later_waves = ((f"Wave {number}", wave) for number, wave in enumerate(found.waves, 2))
    for title, wave in (("In progress", found.running), *later_waves):
        yield from _group(title, [(task.id, task.name) for task in wave], limit)
    if found.later:
        yield from (f"{counted(len(found.later), 'more task')} in later waves; see --waves.", "")
    yield from _group("Stuck", [(task.id, task.reason) for task in found.stuck], limit)
    if unknown := [
        task.id for task in (*found.ready, *found.running) if task.collisions == "unknown"
    ]:
        others = f" and {counted(len(unknown) - 1, 'other task')} name" if unknown[1:] else " names"
        yield f"{unknown[0]}{others} no file: collisions are unknown until a branch edits one."
    yield "`codex why TASK` explains what one waits for."


def _group(title: str, rows: Sequence[tuple[str, str]], limit: int | None) -> Iterator[str]:
    if rows:
        yield style(f"{title} ({len(rows):,})", bold=True)
        yield from table(("", *row) for row in rows[:limit])
        if limit and len(rows) > limit:
            yield f"  … and {len(rows) - limit:,} more; --all lists them"
        yield ""


@renders(tasks.why)
def why(found: Explanation) -> Iterator[str]:
    yield style(f"{found.id}  {found.name}", bold=True)
    in_wave = f" It is in wave {found.wave}." if found.state == "waiting" and found.wave else ""
    yield f"It {found.reason}.{in_wave}"
    yield from _section("Waits for", [_wait(wait) for wait in found.waits_for])
    direct = {wait.id for wait in found.waits_for}
    roots = [root for root in found.roots if root.hold or root.id not in direct]
    yield from _section(
        "The waiting ends at", [(root.id, root.status, root.hold or root.name) for root in roots]
    )
    yield from _section("Shares files with", [_collision(each) for each in found.collisions])
    onward = (*found.cycle[1:], *found.cycle[:1])
    steps = zip(found.cycle, onward, strict=True)
    yield from _section("The cycle", [(waiting, "waits for", other) for waiting, other in steps])


def _wait(wait: Wait) -> tuple[str | None, ...]:
    through = f" (a wait of {wait.through})" if wait.through else ""
    implied = f" (implied: {wait.rule})" if wait.implied else ""
    return wait.id, wait.status, ", ".join(wait.evidence) + through + implied


def _collision(rival: Collision) -> tuple[str, ...]:
    files = ", ".join(file.removeprefix("file:") for file in rival.files)
    return rival.id, "in progress" if rival.running else f"wave {rival.wave}", files


def _section(title: str, rows: Sequence[Sequence[str | None]]) -> Iterator[str]:
    if rows:
        yield from ("", style(title, bold=True))
        yield from table(("", *row) for row in rows[:_ROWS_SHOWN])
        if len(rows) > _ROWS_SHOWN:
            yield f"  … and {len(rows) - _ROWS_SHOWN:,} more; --json lists them"
