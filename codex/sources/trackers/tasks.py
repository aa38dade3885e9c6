"""What the rest of codex asks of a task's files, whatever its tracker."""

import re
from pathlib import Path
from typing import NamedTuple

from codex.errors import InputError
from codex.settings import Settings
from codex.sources import plans, trackers
from codex.sources.base import BaseLoader
from codex.sources.markdown_file import read_markdown
from codex.sources.plans import layout
from codex.sources.plans.finishing import finished_lines
from codex.sources.plans.states import TRACKER as PLANS
from codex.sources.trackers.base import TrackerLoader
from codex.support.disk import replace_file
from codex.support.front_matter import split_front_matter
from codex.support.text import text_and_encoding

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_BYTE_ORDERS = {
    b"\xff\xfe\0\0": "utf_32_le",
    b"\0\0\xfe\xff": "utf_32_be",
    b"\xff\xfe": "utf_16_le",
    b"\xfe\xff": "utf_16_be",
}


class Finishing(NamedTuple):
    edited: str | None
    """The file that now says that the task is finished."""
    command: str | None
    """What the user must run instead, when the tracker forbids edits."""


def task_loaders(settings: Settings) -> list[BaseLoader]:
    kinds: list[type[BaseLoader]] = [*plans.LOADERS, *trackers.LOADERS]
    return [kind(settings) for kind in kinds]


def is_task_file(settings: Settings, path: str) -> bool:
    """Whether a tracker keeps its tasks in a file of this name, which need not exist."""
    folder = settings.paths.plans
    if folder == "." or path.startswith(f"{folder}/"):
        found = layout.lay_out([path], folder)
        if found.plan_files or found.agent_files:
            return True
    return any(kind(settings).holds_tasks(path) for kind in trackers.LOADERS)


def own_text(settings: Settings, tracker: str, key: str, path: str) -> str:
    """All that the task's file says of it, as Markdown."""
    _reach(settings, path)
    if tracker == PLANS:
        return split_front_matter(read_markdown(settings.root, path), path).body.strip()
    return _loader(settings, tracker, path).own_text(key, path)


def finish(settings: Settings, tracker: str, key: str, path: str) -> Finishing:
    """Mark the task as finished in its tracker's way. No other byte of its file changes."""
    loader = None if tracker == PLANS else _loader(settings, tracker, path)
    file = _reach(settings, path)
    if loader and (command := loader.finishing_command(key, path)):
        return Finishing(None, command)
    text = read_markdown(settings.root, path)
    lines = loader.finished_lines(key, path, text) if loader else finished_lines(text, path)
    try:
        if lines:
            replace_file(file, _with_lines(file.read_bytes(), lines, path))
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", path) from None
    return Finishing(path, None)


def _reach(settings: Settings, path: str) -> Path:
    """A feed can give a task any path, but only the plans folder may lie outside."""
    parts = path.removeprefix(f"{settings.paths.plans}/").lower().split("/")
    if settings.relative(path) != path or not {"..", ".git"}.isdisjoint(parts):
        raise InputError("is not a plain path inside the workspace, so it is not opened", path)
    return settings.reach(path)


def _loader(settings: Settings, tracker: str, path: str) -> TrackerLoader:
    for kind in trackers.LOADERS:
        if kind.name == tracker:
            return kind(settings)
    raise InputError(f"codex cannot read or edit single tasks of the tracker `{tracker}`", path)


def _with_lines(data: bytes, lines: dict[int, str], path: str) -> bytes:
    text, codec = text_and_encoding(data, path)
    mark = next((mark for mark in _BYTE_ORDERS if data.startswith(mark)), b"")
    parts = _LINE_END.split(text)
    for index, line in lines.items():
        line_end = [*parts[2 * index + 1 : 2 * index + 2], *parts[1:2], "\n"][0]
        parts[2 * index] = line.replace("\n", line_end)
    return mark + "".join(parts).encode(_BYTE_ORDERS.get(mark, codec))
