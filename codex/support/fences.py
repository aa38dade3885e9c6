"""The parts of Markdown that only show or hide text: code fences and HTML comments."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_FENCE = re.compile(r"[\s>]*+(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}+(?!.*`)|~{3,})")


class Block(NamedTuple):
    lines: range
    """Counted from 0, with those that open and close it."""
    closed: bool


def fenced_blocks(lines: Sequence[str]) -> Iterator[Block]:
    fence, opened = "", None
    for index, line in enumerate(lines):
        if not line:
            continue
        if opened is None:
            if opening := _FENCE.match(line):
                fence, opened = opening[1], index
                continue
            if not line.lstrip().startswith("<!--"):
                continue
            fence, opened = "", index
        if _closes(fence, line) if fence else "-->" in line:
            yield Block(range(opened, index + 1), True)
            opened = None
    if opened is not None:
        yield Block(range(opened, len(lines)), False)


def _closes(fence: str, line: str) -> bool:
    bare = line.strip(" \t>")
    return bare.startswith(fence) and not bare.strip(fence[0])
