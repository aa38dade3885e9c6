"""The work view: the answers of `next`, `branches` and `check`, joined for one screen."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import Any

from codex.analysis.branches import BranchAtWork
from codex.analysis.checks import Conflict
from codex.analysis.checks.catalogue import read_catalogue
from codex.analysis.dispatch.waves import Dispatch, Task
from codex.database.reader import Reader
from codex.operations._call import Call
from codex.operations.branches import branches
from codex.operations.checks import check
from codex.operations.tasks import next_tasks
from codex.support.answer import Answer

COLLISIONS = ("edit_collision", "merge_breaks", "out_of_scope", "file_contention")
MOST_COLLISIONS = 2_000

_MOST_AWAITED = 5

Card = dict[str, Any]
"""A task as `next` gives it, with its `place`, `plan`, `holders`, `branches` and `waits_for`."""


@dataclass(frozen=True)
class Board:
    running: list[Card]
    ready: list[Card]
    waiting: list[Card]
    stuck: list[Card]
    collisions: tuple[Conflict, ...]
    base: str | None
    branches: list[BranchAtWork]
    merge_order: list[str]
    has_work: bool
    """Whether there is any task, finished ones too, or any branch at work."""

    def cards(self) -> list[Card]:
        return self.running + self.ready + self.stuck + self.waiting

    def entities(self) -> list[str]:
        """What is worth drawing, the most urgent first."""
        ids = [card["id"] for card in self.running] + self.merge_order
        ids += [each for collision in self.collisions for each in collision.entities]
        for card in self.cards():
            ids += [card["id"], *([card["plan"]["id"]] if card["plan"] else [])]
        return list(dict.fromkeys(ids))


def board(call: Call) -> Answer[Board]:
    merging = branches(call)
    with ThreadPoolExecutor(1) as beside:  # Neo4j gives a query one core.
        checked = beside.submit(_check, call)
        queue = next_tasks(call, waves=1, sync=False)
        cards = call.session.answer(lambda reader: _cards(reader, queue.data), sync=False)
    collisions = _collisions(checked.result(), {task.id for task in queue.data.running})
    places, has_tasks = cards.data
    found = Board(
        **places,
        collisions=collisions.data,
        base=merging.data.base,
        branches=merging.data.branches,
        merge_order=merging.data.merge_order,
        has_work=has_tasks or bool(merging.data.merge_order) or len(merging.data.branches) > 1,
    )
    answers = (queue, cards, collisions, merging)
    warnings = tuple(warning for answer in answers for warning in answer.warnings)
    return Answer(found, warnings, all(answer.complete for answer in answers))


def _cards(reader: Reader, queue: Dispatch) -> tuple[dict[str, list[Card]], bool]:
    """The open tasks by their place, and whether there is any task at all."""
    tasks: dict[str, Sequence[Task]] = {
        "running": queue.running,
        "ready": queue.ready,
        "waiting": [*chain(*queue.waves), *queue.later],
        "stuck": queue.stuck,
    }
    places: dict[str, list[Card]] = {
        place: [
            vars(task)
            | {"place": place, "plan": None, "holders": [], "branches": [], "waits_for": []}
            for task in own
        ]
        for place, own in tasks.items()
    }
    cards = {card["id"]: card for card in chain(*places.values())}
    if not cards:
        return places, bool(reader.rows("web/any_task"))
    for task, key, plan, name in reader.rows("web/plans_of", ids=list(cards))[0]["tasks"]:
        cards[task] |= {"key": key, "plan": plan and {"id": plan, "name": name}}
    for row in reader.rows("web/holders", ids=[task.id for task in queue.running]):
        cards[row["id"]] |= row
    waiting = [task.id for task in tasks["waiting"]]
    for task, awaited in reader.rows("web/awaited", ids=waiting, most=_MOST_AWAITED)[0]["tasks"]:
        cards[task]["waits_for"] = awaited
    return places, True


def _check(call: Call) -> Answer[tuple[Conflict, ...]]:
    rules = read_catalogue(call.settings).rules
    wanted = [name for name in COLLISIONS if name in rules and rules[name].enabled]
    if not wanted:
        return Answer((), ("the checks for collisions are switched off",), complete=False)
    checked = check(call, *wanted, sync=False)
    return Answer(checked.data.conflicts, checked.warnings, checked.complete)


def _collisions(
    checked: Answer[tuple[Conflict, ...]], running: set[str]
) -> Answer[tuple[Conflict, ...]]:
    """Tasks that have not started do not collide, since `next` puts them in turn."""
    found = tuple(
        each
        for each in checked.data
        if each.type != "file_contention" or not running.isdisjoint(each.entities)
    )
    if len(found) <= MOST_COLLISIONS:
        return Answer(found, checked.warnings, checked.complete)
    cut = f"showing the gravest {MOST_COLLISIONS:,} of {len(found):,}: `codex check` lists them all"
    return Answer(found[:MOST_COLLISIONS], (*checked.warnings, cut), complete=False)
