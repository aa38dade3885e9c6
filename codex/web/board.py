"""The work view: the answers of `next`, `branches` and `check`, joined for one screen."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from codex.analysis.checks import Conflict
from codex.analysis.checks.catalogue import read_catalogue
from codex.analysis.dispatch.waves import Task
from codex.database.connection import Row
from codex.database.reader import Reader
from codex.operations._call import Call
from codex.operations.checks import check
from codex.operations.tasks import next_tasks
from codex.support.answer import Answer

COLLISIONS = ("edit_collision", "merge_breaks", "out_of_scope", "file_contention")
MOST_COLLISIONS = 2_000

_MOST_AWAITED = 5

Card = dict[str, Any]
"""A task as `next` gives it, with the columns of `web/cards`."""


@dataclass(frozen=True)
class Board:
    running: list[Card]
    ready: list[Card]
    waiting: list[Card]
    stuck: list[Card]
    collisions: list[Conflict]
    base: str | None
    branches: list[Any]
    merge_order: list[str]
    has_work: bool
    """Whether there is any task, finished ones too, or a branch with edits."""

    def entities(self) -> list[str]:
        """What is worth drawing, the most urgent first."""
        ids = [card["id"] for card in self.running] + self.merge_order
        ids += [each for collision in self.collisions for each in collision.entities]
        for card in self.running + self.ready + self.stuck + self.waiting:
            ids += [card["id"], *([card["plan"]["id"]] if card["plan"] else [])]
        return list(dict.fromkeys(ids))


def board(call: Call) -> Answer[Board]:
    queue = next_tasks(call, waves=1)
    rules = read_catalogue(call.settings).rules
    wanted = [name for name in COLLISIONS if name in rules and rules[name].enabled]
    checked = check(call, *wanted, sync=False) if wanted else None
    tasks = queue.data
    waiting = [*(task for wave in tasks.waves for task in wave), *tasks.later]
    ids = [task.id for task in (*tasks.running, *tasks.ready, *waiting, *tasks.stuck)]

    def describe(reader: Reader) -> tuple[dict[str, Row], bool]:
        rows = reader.rows("web/cards", ids=ids, most=_MOST_AWAITED)
        return {row["id"]: row for row in rows}, bool(ids or reader.rows("web/any_task"))

    described = call.session.answer(describe, sync=False)
    rows, has_tasks = described.data

    def cards(tasks: Iterable[Task]) -> list[Card]:
        return [vars(task) | rows[task.id] for task in tasks if task.id in rows]

    answers: list[Answer[Any]] = [queue, described, *filter(None, [checked])]
    warnings = [warning for answer in answers for warning in answer.warnings]
    collisions = list(checked.data.conflicts if checked else ())
    if cut := len(collisions) > MOST_COLLISIONS:
        warnings.append(
            f"showing the gravest {MOST_COLLISIONS:,} of {len(collisions):,} collisions: "
            "`codex check` lists them all"
        )
    found = Board(
        running=cards(tasks.running),
        ready=cards(tasks.ready),
        waiting=cards(waiting),
        stuck=cards(tasks.stuck),
        collisions=collisions[:MOST_COLLISIONS],
        base=None,
        branches=[],
        merge_order=[],
        has_work=has_tasks,
    )
    return Answer(found, tuple(warnings), not cut and all(each.complete for each in answers))
