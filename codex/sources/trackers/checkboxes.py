"""The checkboxes of a Markdown file, each with the lines that belong to it."""

import re
from typing import NamedTuple

from codex.support.fences import fenced_blocks

_BOX = re.compile(r"(\s*+)(?:[-*+]|\d{1,9}[.)])\s*+\[( ?[^\]\[]? ?)\](?!\()(\\?\*(?!\*))?\s*(.*)")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")


class Box(NamedTuple):
    line: int
    position: int
    """Among the file's checkboxes, from 1."""
    indent: int
    mark: str
    starred: bool
    title: str
    below: list[str]
    """The lines that follow, down to the next box, heading or unindented paragraph."""
    phase: str
    """The heading of the phase that it is in, or else of its section."""


class Page(NamedTuple):
    title: str | None
    boxes: list[Box]
    fences: list[tuple[int, str]]
    """The first line and the content of each."""
    unclosed_line: int | None


def read_page(text: str, *, boxes_in_fences: bool) -> Page:
    lines = text.split("\n")
    blocks = list(fenced_blocks(lines)) if any(m in text for m in ("```", "~~~", "<!--")) else []
    hidden = {index for block in blocks for index in block.lines}
    title, phase, phase_level = None, "", 0
    below: list[str] | None = None
    boxes: list[Box] = []
    for index, line in enumerate(lines):
        is_shown = index not in hidden
        if (is_shown or boxes_in_fences) and (box := _BOX.match(line)):
            below = []
            indent, mark = len(box[1].expandtabs(4)), box[2].strip()
            boxes.append(
                Box(index + 1, len(boxes) + 1, indent, mark, bool(box[3]), box[4], below, phase)
            )
        elif is_shown and (heading := _HEADING.match(line)):
            below, level, words = None, len(heading[1]), heading[2].strip()
            title = title or (words if level == 1 else None)
            if level <= max(phase_level, 2) or words.lower().startswith("phase"):
                phase, phase_level = words, level
        elif below is not None:
            is_apart = is_shown and bool(below) and not below[-1].strip()
            if is_apart and line[:1].strip() and not line.startswith(("- ", "* ", "_")):
                below = None
            else:
                below.append(line)
    fences = [
        (each.start + 1, "\n".join(lines[each.start + 1 : each.stop - 1])) for each, _ in blocks
    ]
    unclosed = (each.start for each, closed in blocks if not (closed or boxes_in_fences))
    hiding = (start + 1 for start in unclosed if any(map(_BOX.match, lines[start:])))
    return Page(title, boxes, fences, next(hiding, None))


def ticked(line: str) -> str:
    box = _BOX.match(line)
    if not box or box[2].strip() in ("x", "X"):
        return line
    return f"{line[: box.start(2)]}x{line[box.end(2) :]}"
