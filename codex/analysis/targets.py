"""Turns what a user typed, an id or a path, into the id of an entity."""

import os
import re

from codex.database.reader import Reader
from codex.errors import NotFoundError, UsageError
from codex.model.ids import class_of, file_id, normal_path
from codex.settings import Settings

_TASK = re.compile(r"(?:(plan|agent):)?(\d{1,9})(@[^#]*)?(?:#(\d{1,9}))?", re.IGNORECASE)


def find(reader: Reader, settings: Settings, target: str) -> str | None:
    """The entity that `target` names. The path of a plan or agent file names what it defines."""
    if not target.strip():
        raise UsageError("the id or path is empty")
    if not class_of(target) and target.lower().endswith(".md"):
        for row in reader.rows("entities/defined_in", paths=[as_path(settings, target)]):
            return str(row["id"])
    spellings = _spellings(settings, target)
    present = {row[0] for row in reader.rows("entities/describe", ids=spellings)[0]["entities"]}
    return next((spelling for spelling in spellings if spelling in present), None)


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
        hint = "Symbols come from SCIP feeds, and only those that another file uses."
    if reader.state.unreadable:
        hint += f" It may be in a source that could not be read: {reader.state.unreadable[0]}"
    return NotFoundError(f"nothing in the graph is called `{target}`. {hint}")


def as_path(settings: Settings, target: str) -> str:
    """A path from the workspace root."""
    path = target.removeprefix("file:")
    return settings.relative(os.path.realpath(path)) if os.path.isabs(path) else normal_path(path)


def _spellings(settings: Settings, target: str) -> list[str]:
    spellings = [target] if class_of(target) else []
    if task := _TASK.fullmatch(target):
        plan = f"{int(task[2]):04}{task[3] or ''}"
        spellings.append(f"agent:{plan}#{int(task[4]):03}" if task[4] else f"plan:{plan}")
    path, separator, symbol = target.partition("::")
    if separator:
        spellings.append(f"symbol:{as_path(settings, path)}::{symbol}")
    if class_of(target) == "MDSplusTree":
        facility, _, tree = target.partition("#")
        spellings.append(f"{facility}#{tree.lower()}")
    return [*spellings, file_id(as_path(settings, target))]
