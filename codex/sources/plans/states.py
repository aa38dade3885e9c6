"""What the words of plan files mean in the terms that all trackers share.

Ledgers, databases and exports may hold only `status`, so sync asks here for every record that
does not give its own `state`.
"""

from collections.abc import Mapping
from typing import Any

TRACKER = "plans"
WORK_CLASSES = frozenset(("Agent", "Plan", "Feature"))

TASK_STATES = {"GAP": "todo", "WIP": "active", "PASS": "done", "BLOCKED": "blocked"}
_PLAN_STATES = {
    **TASK_STATES,
    "draft": "todo",
    "active": "active",
    **dict.fromkeys(("complete", "completed", "done", "superseded"), "done"),
}


def implied_slots(kind: str, work: Mapping[str, Any]) -> dict[str, Any]:
    """What a task, plan or feature leaves unsaid. A placeholder implies nothing."""
    if work.get("placeholder"):
        return {}
    status = work.get("status")
    slots: dict[str, Any] = {}
    if kind == "Agent":
        slots["state"] = "todo" if status is None else TASK_STATES.get(status)
        slots["tracker"] = TRACKER
        slots["key"] = work["id"].removeprefix("agent:")
    else:
        slots["state"] = _PLAN_STATES.get(status or "")
        slots["superseded"] = (kind, status) == ("Plan", "superseded") or None
    return {slot: value for slot, value in slots.items() if value and work.get(slot) is None}
