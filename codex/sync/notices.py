"""Which of a workspace's standing notices an answer repeats, and which it only counts."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import is_dataclass
from itertools import islice

import msgspec

from codex.sync.report import MAX_LISTED_PROBLEMS

_MOST_REPEATED = 10
_LONGEST_PATH = 1024
_MOST_TEXTS_SEARCHED = 20_000  # Results come nearest or gravest first.

_PLACE = re.compile(r"(.+?)/?(?::\d+)?: ")
_PATH = re.compile(r"(?:file:|symbol:)?([^:#]*)")
_UNLISTED = re.compile(r"and ([\d,]+) more notices")


def worth_saying(
    standing: Sequence[str], new: Collection[str], said: Collection[str], data: object
) -> list[str]:
    """The notices that are new or bear on `data`, then a count if any other was not `said`."""
    unsaid = set(standing).difference(said)
    if not unsaid:
        return []
    listed = [notice for notice in standing if not _UNLISTED.fullmatch(notice)]
    named = _named_paths(data)
    bearing = [notice for notice in listed if _bears_on(notice, named)][:_MOST_REPEATED]
    fresh = [notice for notice in listed if notice in new][:MAX_LISTED_PROBLEMS]
    chosen = list(dict.fromkeys(bearing + fresh))
    if unsaid.issubset(chosen):
        return chosen
    # The total, so that answers which are joined into one agree on the line.
    total = len(listed)
    if unlisted := _UNLISTED.fullmatch(standing[-1]):
        total += int(unlisted[1].replace(",", ""))
    count, them = ("1 notice", "it") if total == 1 else (f"{total:,} notices", "them")
    return [*chosen, f"{count} about what codex skipped or ignored: `codex status` lists {them}"]


def _bears_on(notice: str, named: set[str]) -> bool:
    """One that names no file is about the whole workspace."""
    place = _PLACE.match(notice)
    return place is None or place[1] in named


def _named_paths(data: object) -> set[str]:
    """Whatever in `data` may be a file's path or id, and the folders above it."""
    named: set[str] = set()
    for text in set(islice(_texts(data), _MOST_TEXTS_SEARCHED)):
        path = found[1] if (found := _PATH.match(text[:_LONGEST_PATH])) else ""
        while path and path not in named:
            named.add(path)
            path = path.rpartition("/")[0]
    return named


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        yield from _texts(list(value.values()))
    elif isinstance(value, msgspec.Struct):
        yield from _texts(msgspec.structs.astuple(value))
    elif is_dataclass(value):
        yield from _texts([getattr(value, name) for name in value.__dataclass_fields__])
