"""Turns what a user typed, an id, a path or a task's key, into the id of an entity."""

import os
import re

from codex.analysis.signals import signals_named
from codex.database.reader import Reader
from codex.errors import NotFoundError, UsageError
from codex.model.ids import class_of, file_id, normal_path
from codex.settings import Settings
from codex.sources.plans.numbers import numbered_ids


def find(reader: Reader, settings: Settings, target: str) -> str | None:
    """The entity that `target` names. The path of a plan or task file names what it defines."""
    if not target.strip():
        raise UsageError("the id or path is empty")
    if not class_of(target) and target.lower().endswith(".md"):
        rows = reader.rows("entities/defined_in", paths=[as_path(settings, target)])
        for row in sorted(rows, key=lambda row: class_of(row["id"]) != "Plan"):
            return str(row["id"])  # A list of tasks names its plan.
    spellings = _spellings(settings, target)
    present = {row[0] for row in reader.rows("entities/describe", ids=spellings)[0]["entities"]}
    found = next((spelling for spelling in spellings if spelling in present), None)
    return found or _task_with_key(reader, target) or _signal(reader, target)


def _signal(reader: Reader, target: str) -> str | None:
    found = signals_named(reader, target)
    if len(found) > 1:
        raise UsageError(f"`{target}` names several signals: give one of {', '.join(found[:10])}")
    return found[0] if found else None


def _task_with_key(reader: Reader, target: str) -> str | None:
    """`target` is `TRACKER:KEY`, or a key that only one tracker has."""
    tasks = reader.rows("entities/keyed", text=target)
    tasks = [task for task in tasks if task["exact"]] or tasks
    if len(tasks) > 1:
        names = ", ".join(f"{task['name']} ({task['id']})" for task in tasks[:10])
        raise UsageError(f"`{target}` is the key of several tasks: name one of {names}")
    return str(tasks[0]["id"]) if tasks else None


def require(reader: Reader, settings: Settings, target: str) -> str:
    found = find(reader, settings, target)
    if found is None:
        raise not_found(reader, target)
    return found


def not_found(reader: Reader, target: str) -> NotFoundError:
    last_part = re.split(r"[/\\:]", target.rstrip("/\\"))[-1]
    near = [row["id"] for row in reader.rows("entities/resembling", text=last_part or target)]
    hint = f"Did you mean {', '.join(near)}?" if near else "Try `codex search`."
    if "::" in target and not near:
        hint = "Try `codex search`. Fields and local variables are no symbols."
    if target.startswith(("\\", "signal:")) and not near:
        hint = "No listing, finding or code names this signal; code is read once a facility exists."
    if reader.state.unreadable:
        hint += f" It may be in a source that could not be read: {reader.state.unreadable[0]}"
    return NotFoundError(f"nothing in the graph is called `{target}`. {hint}")


def as_path(settings: Settings, target: str) -> str:
    """A path from the workspace root."""
    path = target.removeprefix("file:")
    return settings.relative(os.path.realpath(path)) if os.path.isabs(path) else normal_path(path)


def _spellings(settings: Settings, target: str) -> list[str]:
    spellings = [target] if class_of(target) else []
    spellings += sorted(numbered_ids(target))  # A task comes before the feature of its number.
    path, separator, symbol = target.partition("::")
    if separator:
        spellings.append(f"symbol:{as_path(settings, path)}::{symbol}")
    if class_of(target) == "MDSplusTree":
        facility, _, tree = target.partition("#")
        spellings.append(f"{facility}#{tree.lower()}")
    return [*spellings, file_id(as_path(settings, target))]
