"""The markers that git leaves in a file that it could not merge."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codex.errors import InputError

_USUAL_SIZE = 7
_MARKER = re.compile(r"(<++|>++|\|++(?= [^|]*$)|=++(?=\s*$))(?: |$)")


class MergeConflict(NamedTuple):
    """By line number. A marker that was left alone is both the first and the last line."""

    first: int
    last: int

    def fault(self, file: str | None) -> InputError:
        cause = "has a merge conflict: keep the right lines and delete git's markers"
        return InputError(cause, file, self.first)


def refuse_conflicts(text: str, file: str | None) -> None:
    for conflict in conflicts_in(text):
        raise conflict.fault(file)


def conflicts_in(text: str) -> list[MergeConflict]:
    openings = ("<", ">" * _USUAL_SIZE, "|" * _USUAL_SIZE)
    if text.startswith(openings) or any(f"\n{each}" in text for each in openings):
        return sorted(conflicts_among(_lines(text)))
    return []


def conflicts_among(lines: Iterable[str]) -> Iterator[MergeConflict]:
    """Whole conflicts with markers of any size, and what is left of half-resolved ones.

    A row of `=` alone is a heading's underline, and a lone row of another size is decoration.
    """
    opened: dict[int, int] = {}
    divided: set[int] = set()
    for number, line in enumerate(lines, 1):
        if not (marker := _MARKER.match(line)):
            continue
        sign, size = line[0], len(marker[1])
        if sign == "<":
            if size == _USUAL_SIZE and size in opened:
                yield MergeConflict(opened[size], opened[size])
            opened[size] = number
            divided.discard(size)
        elif sign == "=":
            divided.add(size)
        elif sign == ">" and size in opened and (size in divided or size == _USUAL_SIZE):
            yield MergeConflict(opened.pop(size), number)
        elif size == _USUAL_SIZE and size not in opened and line[size:].strip():
            yield MergeConflict(number, number)
    if _USUAL_SIZE in opened:
        yield MergeConflict(opened[_USUAL_SIZE], opened[_USUAL_SIZE])


def _lines(text: str) -> Iterator[str]:
    """One at a time, since a list of short lines takes many times the text's memory."""
    return (line[0] for line in re.finditer(r"^.*", text, re.MULTILINE))
