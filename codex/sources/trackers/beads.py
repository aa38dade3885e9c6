"""Reads the export of Beads, one issue to a line."""

import json
from collections import defaultdict
from typing import Any

import msgspec

from codex.sources.trackers.sheet import Sheet, Task

_STATES = {
    "open": "todo",
    "in_progress": "active",
    "hooked": "active",
    "blocked": "blocked",
    "deferred": "blocked",
    "closed": "done",
}
_PRIORITIES = {str(priority): priority for priority in range(5)}
_NO_TASKS = ("tombstone", "pinned")
_NOT_WORK = ("gate", "molecule", "message", "merge-request", "agent", "role", "rig")
_BLOCKING = ("blocks", "conditional-blocks")
_MISSPELT = ("parent_child", "blocked-by", "blocked_by", "depends-on", "depends_on", "waits_for")
_TEXTS = {"design": "Design", "acceptance_criteria": "Acceptance criteria", "notes": "Notes"}
_INHERITED = "a task waits for what holds up its parent"
_FAN_IN = "it waits for the children of another task"


class _Dependency(msgspec.Struct):
    depends_on_id: str
    type: str = "blocks"
    metadata: Any = None


def read_export(text: str, file: str) -> Sheet:
    sheet = Sheet("beads", file)
    links: dict[Task, list[_Dependency]] = {}
    left_out = set()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            issue = json.loads(line) if line.strip() else {"_type": "memory"}
        except (ValueError, RecursionError):
            sheet.warn("this line is skipped: it is not valid JSON", number, loses_tasks=True)
            continue
        if isinstance(issue, dict) and issue.get("_type", "issue") != "issue":
            continue
        if not (isinstance(issue, dict) and isinstance(issue.get("id"), str) and issue["id"]):
            sheet.warn(
                "this line is skipped: it is no issue with an `id`", number, loses_tasks=True
            )
        elif issue.get("status") in _NO_TASKS:
            left_out.add(issue["id"])
        else:
            task = _task(sheet, issue, number)
            links[task] = _dependencies(sheet, issue, task)
    _link(sheet, links, left_out)
    return sheet


def _task(sheet: Sheet, issue: dict[str, Any], line: int) -> Task:
    status = str(issue.get("status") or "open")
    parts = [f"## {title}\n\n{issue[key]}" for key, title in _TEXTS.items() if issue.get(key)]
    text = "\n\n".join([str(issue.get("description") or ""), *parts]).strip()
    priority, labels = issue.get("priority"), issue.get("labels")
    slots = {
        "status": status,
        "assignee": str(issue.get("assignee") or "") or None,
        "priority": _PRIORITIES.get(str(priority).upper().removesuffix(".0").removeprefix("P")),
        "created": sheet.date(issue.get("created_at"), line),
        "updated": sheet.date(issue.get("updated_at"), line),
        "not_before": sheet.date(issue.get("defer_until"), line),
        "dated_by_tracker": True,
    }
    task = Task(issue["id"], line, str(issue.get("title") or ""), _STATES.get(status, "todo"), text)
    task.slots, task.labels = slots, list(map(str, labels)) if isinstance(labels, list) else ()
    if status not in _STATES:
        sheet.withhold_unknown(task)
    elif kind := next((flag for flag in ("ephemeral", "pinned") if issue.get(flag)), None):
        slots["withheld"] = f"is {kind}, so its tracker does not offer it"
    elif issue.get("issue_type") in _NOT_WORK:
        slots["withheld"] = (
            f"is of the type {issue['issue_type']}, which its tracker does not offer"
        )
    if "blockedBy" in issue or "createdAt" in issue:
        sheet.warn("`blockedBy` and `createdAt` are not fields of Beads, and are ignored", line)
    return sheet.add(task)


def _dependencies(sheet: Sheet, issue: dict[str, Any], task: Task) -> list[_Dependency]:
    given, links = issue.get("dependencies") or [], []
    for item in given if isinstance(given, list) else [given]:
        try:
            links.append(msgspec.convert(item, _Dependency))
        except msgspec.ValidationError as error:
            sheet.warn(f"a dependency is ignored: {error}", task.line)
    return links


def _link(sheet: Sheet, links: dict[Task, list[_Dependency]], left_out: set[str]) -> None:
    children: dict[Task, list[Task]] = defaultdict(list)
    fan_ins = []
    for task, own in links.items():
        for link in own:
            if link.type in _MISSPELT:
                sheet.warn(f"Beads gives the dependency type `{link.type}` no effect", task.line)
            elif (target := sheet.tasks.get(link.depends_on_id)) is None:
                if task.is_open and link.type in _BLOCKING and link.depends_on_id not in left_out:
                    sheet.warn("a blocker is not in the export, so it holds nothing up", task.line)
            elif link.type in _BLOCKING:
                task.depends_on.append((target.key, task.line))
            elif link.type == "parent-child":
                children[target].append(task)
                if task.parent:
                    sheet.link(sheet.id(target.key), "CONTAINS", task)
                task.parent = task.parent or target
            elif link.type == "waits-for":
                fan_ins.append((task, target, "any-children" in str(link.metadata)))
    holds = {
        task: [sheet.id(key) for key, _ in task.depends_on if sheet.tasks[key].is_open]
        for task in links
    }
    gates: dict[Task, tuple[list[str], bool]] = {}
    for task, target, one_will_do in fan_ins:
        if target not in gates:
            unfinished = [sheet.id(child.key) for child in children[target] if child.is_open]
            gate = sheet.stage(f"{target.key}/children", unfinished, _FAN_IN, target.line)
            gates[target] = gate, len(unfinished) < len(children[target])
        gate, has_finished_one = gates[target]
        if not (one_will_do and has_finished_one):
            holds[task] += gate
            sheet.follow(task, gate if task.is_open else (), _FAN_IN)
    _hand_down(sheet, children, holds)


def _hand_down(
    sheet: Sheet, children: dict[Task, list[Task]], holds: dict[Task, list[str]]
) -> None:
    """From the top down, so that each parent needs one stage however deep it lies."""
    parents_left: dict[Task, int] = defaultdict(int)
    for parent, own in children.items():
        for child in own:
            parents_left[child] += 1
            dates = filter(None, (parent.slots["not_before"], child.slots["not_before"]))
            child.slots["not_before"] = max(dates, default=None)
    pending = [parent for parent in children if not parents_left[parent]]
    while pending:
        parent = pending.pop()
        gate = sheet.stage(f"{parent.key}/blockers", holds[parent], _INHERITED, parent.line)
        for child in children[parent]:
            holds[child] += gate
            sheet.follow(child, gate if child.is_open else (), _INHERITED)
            parents_left[child] -= 1
            if child in children and not parents_left[child]:
                pending.append(child)
    for child in (child for child, left in parents_left.items() if left and child.is_open):
        sheet.warn("this issue's parents form a circle, so it inherits no blockers", child.line)
