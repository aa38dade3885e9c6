"""Reads the `tasks.json` of Task Master."""

import json
import re
from collections.abc import Iterator
from typing import Any

from codex.errors import InputError
from codex.sources.trackers.sheet import PRIORITIES, Sheet, Task

_STATES = {
    "pending": "todo",
    "in-progress": "active",
    "review": "active",
    "blocked": "blocked",
    "deferred": "blocked",
    **dict.fromkeys(("done", "completed", "cancelled"), "done"),
}
_TEXTS = {"details": "Details", "testStrategy": "Test strategy"}
_STRINGS_AND_BRACES = re.compile(r'"(?:[^"\\]++|\\.)*+"|([{}])')
_PARENT_FIRST = "a subtask is offered once its parent is in progress"


class _Object(dict[str, Any]):
    line = 1


def read_tasks(text: str, file: str) -> Sheet:
    sheet, document = Sheet("taskmaster", file), _with_lines(text, file)
    if not isinstance(document, dict):
        raise InputError("must be an object of tags, or have `tasks`", file, 1)
    tags = {"master": document} if isinstance(document.get("tasks"), list) else document
    for tag, content in tags.items():
        if isinstance(content, _Object) and isinstance(content.get("tasks"), list):
            first = len(sheet.tasks)
            for item in _objects(sheet, content, "tasks"):
                parent = _task(sheet, tag, item, None)
                for part in _objects(sheet, item, "subtasks"):
                    _hold_for_parent(sheet, _task(sheet, tag, part, parent), parent)
            sheet.plan(tag, list(sheet.tasks.values())[first:], line=content.line)
        elif isinstance(content, _Object) and "tasks" in content:
            sheet.warn(
                "this tag is skipped: its `tasks` is not a list", content.line, loses_tasks=True
            )
    return sheet


def _with_lines(text: str, file: str) -> Any:
    """The parser makes objects in the order in which they close, which tells where each opens."""
    made: list[_Object] = []

    def make(pairs: list[tuple[str, Any]]) -> _Object:
        made.append(_Object(pairs))
        return made[-1]

    try:
        document = json.loads(text, object_pairs_hook=make, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise InputError(f"invalid JSON: {error.msg}", file, error.lineno) from None
    closing, opened, line, counted = iter(made), [], 1, 0
    for found in _STRINGS_AND_BRACES.finditer(text):
        if found[1] == "{":
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            opened.append(line)
        elif found[1]:
            next(closing).line = opened.pop()
    return document


def _objects(sheet: Sheet, holder: _Object, key: str) -> Iterator[_Object]:
    for item in _listed(holder.get(key)):
        if isinstance(item, _Object) and isinstance(item.get("id"), str) and item["id"]:
            yield item
        else:
            line = item.line if isinstance(item, _Object) else holder.line
            sheet.warn(
                f"an item of `{key}` is skipped: it is no task with an `id`", line, loses_tasks=True
            )


def _task(sheet: Sheet, tag: str, item: _Object, parent: Task | None) -> Task:
    def key_of(number: object) -> str:
        """In a subtask, a number without a dot is a sibling's."""
        return f"{parent.key}.{number}" if parent and "." not in str(number) else f"{tag}/{number}"

    line, status = item.line, str(item.get("status") or "pending")
    parts = [f"## {title}\n\n{item[key]}" for key, title in _TEXTS.items() if item.get(key)]
    text = "\n\n".join([str(item.get("description") or ""), *parts]).strip()
    state = _STATES.get(status.lower(), "todo")
    task = Task(key_of(item["id"]), line, str(item.get("title") or ""), state, text, parent=parent)
    inherited = parent.slots["priority"] if parent else None
    task.slots = {
        "status": status,
        "assignee": str(item.get("assignee") or "") or None,
        "priority": PRIORITIES.get(str(item.get("priority")).lower(), inherited),
        "created": sheet.date(item.get("createdAt"), line),
        "updated": sheet.date(item.get("updatedAt"), line),
        "dated_by_tracker": True,
    }
    task.depends_on = [(key_of(each), line) for each in _listed(item.get("dependencies")) if each]
    changed = (
        each.get("path") if isinstance(each, dict) else each
        for each in _listed(item.get("relevantFiles"))
        if not (isinstance(each, dict) and each.get("action") == "reference")
    )
    task.files = [(path, line) for path in changed if isinstance(path, str) and path.isprintable()]
    if status.lower() not in _STATES:
        sheet.withhold_unknown(task)
    return sheet.add(task)


def _hold_for_parent(sheet: Sheet, task: Task, parent: Task) -> None:
    if not task.is_open or parent.slots["status"].lower() == "in-progress":
        return
    if not parent.is_open:
        task.slots["withheld"] = "has a finished parent, so its tracker does not offer it"
        sheet.warn("this subtask is not finished, though its parent is", task.line)
    elif any(key == task.key for key, _ in parent.depends_on):
        task.slots["withheld"] = "is offered only once its parent is in progress"
    else:
        sheet.follow(task, [sheet.id(parent.key)], _PARENT_FIRST)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
