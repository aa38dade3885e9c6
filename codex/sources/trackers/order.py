"""The order that a list of checkboxes implies. It is made only among the unfinished tasks."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import msgspec

from codex.sources.trackers.checkboxes import Box, Page
from codex.sources.trackers.sheet import Sheet, Task, shortened

Step = list[Task]
Children = dict[Task, list[Task]]

_IN_ORDER = "tasks run in the order of their file"
_IN_PHASES = "phases run in order"
_IN_WAVES = "a wave runs after the earlier waves"
_AFTER_WAVES = "a task that no wave lists runs after them all"
_PARTS_FIRST = "a parent waits for its parts"
_INHERITED = "a task waits for what its parent does"


def imply(sheet: Sheet, boxes: dict[Task, Box], page: Page) -> None:
    children: Children = defaultdict(list)
    for task in boxes:
        if task.parent:
            children[task.parent].append(task)
    children = dict(children)
    work = _work(sheet, list(boxes), children)
    waves = list(_waves(sheet, page, children)) if sheet.tracker == "kiro" else []
    in_waves = {task for wave in waves for task in wave}
    steps = [*waves, *_runs([task for task in work if task not in in_waves], boxes)]
    early = _out_of_order(sheet, steps, children)
    awaited: list[str] = []
    phase = ""
    for step in ([task for task in each if task.is_open] for each in steps):
        if not step:
            continue
        first = step[0]
        if waves:
            rule = _IN_WAVES if first in in_waves else _AFTER_WAVES
        else:
            is_new_phase = boxes[first].phase != phase and sheet.tracker == "speckit"
            rule = _IN_PHASES if is_new_phase else _IN_ORDER
        binding = [task for task in step if task not in early and not task.slots["optional"]]
        if step[1:] or not binding:
            awaited = sheet.stage(first.key, awaited, rule, first.line)
        for task in step:
            sheet.follow(task, awaited, rule)
        if binding:
            awaited, phase = [sheet.id(task.key) for task in binding], boxes[first].phase


def _work(sheet: Sheet, tasks: list[Task], children: Children) -> list[Task]:
    """The tasks that someone does, each after its parts. Kiro's parents only group theirs."""
    for task in tasks:
        if parent := task.parent:
            task.slots["optional"] = task.slots["optional"] or parent.slots["optional"]
            if withheld := parent.slots.get("withheld"):
                task.slots.setdefault("withheld", withheld)
            if task.is_open and not (parent.is_open or task.slots["optional"]):
                sheet.warn("this task is not finished, though its parent is ticked", task.line)
    for parent in children if sheet.tracker == "kiro" else ():
        parent.slots["grouping"] = True
        parts = [task for task in _leaves(parent, children) if task.is_open]
        needed = [sheet.id(task.key) for task in parts if not task.slots["optional"]]
        if parent.is_open:
            sheet.follow(parent, needed, _PARTS_FIRST)
        stated = [sheet.id(key) for key, _ in parent.depends_on] if parts else []
        stated = sheet.stage(f"{parent.key}/parts", stated, _INHERITED, parent.line)
        for task in parts:
            sheet.follow(task, stated, _INHERITED)
    ordered = _parts_first([task for task in tasks if not task.parent], children)
    return [task for task in ordered if not task.slots.get("grouping")]


def _parts_first(tasks: list[Task], children: Children) -> Iterator[Task]:
    for task in tasks:
        yield from _parts_first(children.get(task, []), children)
        yield task


def _leaves(task: Task, children: Children) -> list[Task]:
    return [each for each in _parts_first([task], children) if each not in children]


def _runs(tasks: list[Task], boxes: dict[Task, Box]) -> Iterator[Step]:
    """Neighbours that are marked as parallel in one phase are one step."""

    def company(task: Task) -> object:
        return (boxes[task].phase, task.parent) if task.slots["parallel_group"] else task

    return (list(run) for _, run in groupby(tasks, company))


def _waves(sheet: Sheet, page: Page, children: Children) -> Iterator[Step]:
    line, text = next((each for each in page.fences if '"waves"' in each[1]), (0, "{}"))
    try:
        waves = msgspec.json.decode(text, type=dict[str, Any], strict=False).get("waves", [])
        listed = [[*wave["tasks"]] if isinstance(wave, dict) else [*wave] for wave in waves]
    except (msgspec.DecodeError, KeyError, TypeError):
        sheet.warn("the waves cannot be read, so the tasks run in the order of the file", line)
        return
    folder = sheet.file.split("/")[-2]
    wave_of: dict[Task, int] = {}
    for index, numbers in enumerate(listed):
        for number in (each.get("id") if isinstance(each, dict) else each for each in numbers):
            name = str(number).rstrip(".")
            task = sheet.tasks.get(f"{folder}/{name}") or sheet.tasks.get(f"{folder}/#{name}")
            if task is None:
                sheet.warn(f"a wave lists `{shortened(name, 50)}`, which is no task", line)
            elif task in children:
                wave_of = dict.fromkeys(_leaves(task, children), index) | wave_of
            else:
                wave_of[task] = index
    for index, wave in groupby(sorted(wave_of, key=wave_of.__getitem__), wave_of.__getitem__):
        step = list(wave)
        for task in step:
            task.slots["parallel_group"] = f"wave {index + 1}" if step[1:] else None
        yield step


def _out_of_order(sheet: Sheet, steps: list[Step], children: Children) -> set[Task]:
    """The tasks that state a wait for a later one. What is stated outranks what is implied."""
    position = {task: index for index, step in enumerate(steps) for task in step}
    dependants: dict[Task, list[Task]] = defaultdict(list)
    pending = []

    def doing(task: Task) -> list[Task]:
        parts = [task] if task in position else _leaves(task, children)
        return [each for each in parts if each.is_open]

    for task in sheet.tasks.values():
        stated = (sheet.tasks[key] for key, _ in task.depends_on if key in sheet.tasks)
        if awaited := [part for each in stated for part in doing(each)]:
            waiting, last = doing(task), max(map(position.__getitem__, awaited))
            pending += [each for each in waiting if position[each] < last]
            for each in awaited:
                dependants[each] += waiting
    early = set()
    while pending:
        if (task := pending.pop()) not in early:
            early.add(task)
            pending += dependants[task]
    return early
