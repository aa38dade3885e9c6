"""The format of the files of match decisions."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from codex.errors import InputError
from codex.model.ids import class_of, file_id
from codex.support.versioned import (
    check_version,
)
from codex.support.yaml import Scalar, parse_yaml

VERSION = 1
VERDICTS = ("accepted", "rejected")
MATCHABLE = ("concept:", "feature:", "file:", "tag:")

Pair = tuple[str, str]


class DecisionEntry(NamedTuple):
    pair: Pair
    verdict: str
    note: str | None
    line: int
    file: str


def read_decisions(text: str, file: str) -> list[DecisionEntry]:
    given = parse_yaml(text, file) or {}
    for key, version in given.items() if isinstance(given, dict) else ():
        if key.lower() == "version":
            check_version(version, VERSION, file, key.line)
    document = _fields(given, ("version", *VERDICTS), file, 1)
    entries: list[DecisionEntry] = []
    for verdict in VERDICTS:
        items = document.get(verdict) or []
        if not isinstance(items, list):
            raise InputError(f"`{verdict}` must be a list", file, _line(items, 1))
        entries += (_entry(item, verdict, file) for item in items)
    return agreed(entries)


def agreed(entries: Iterable[DecisionEntry]) -> list[DecisionEntry]:
    """The first entry of each pair. Entries that contradict each other are refused."""
    first: dict[Pair, DecisionEntry] = {}
    for entry in entries:
        earlier = first.setdefault(entry.pair, entry)
        if earlier.verdict != entry.verdict:
            cause = (
                f"this pair is {entry.verdict} here, and {earlier.verdict} on line {earlier.line}"
            )
            if earlier.file != entry.file:
                cause += f" of {earlier.file}: decide it again with `codex resolve`"
            raise InputError(cause, entry.file, entry.line)
    return list(first.values())


def as_pair(first: str, second: str) -> Pair:
    """The two ids in their stored order. Raises ValueError when they cannot be a match."""
    for each in (first, second):
        if not (class_of(each) and each.startswith(MATCHABLE)):
            raise ValueError(f"`{each}` is not the id of a feature, concept, tag or file")
    low, high = sorted(file_id(e[5:]) if e.startswith("file:") else e for e in (first, second))
    if low == high:
        raise ValueError(f"`{low}` cannot be matched with itself")
    if class_of(low) != class_of(high):
        raise ValueError(f"`{low}` and `{high}` are of different classes")
    return low, high


def _entry(item: object, verdict: str, file: str) -> DecisionEntry:
    line = _line(item, 1)
    fields = _fields(
        {"pair": item} if isinstance(item, list) else item, ("pair", "note"), file, line
    )
    ids, note = fields.get("pair"), fields.get("note")
    if not (isinstance(ids, list) and len(ids) == 2 and all(isinstance(e, str) for e in ids)):
        raise InputError("`pair` must be a list of two ids", file, line)
    if not isinstance(note, str | None):
        raise InputError("`note` must be text", file, line)
    try:
        pair = as_pair(*map(str.strip, ids))
        return DecisionEntry(pair, verdict, note and str(note), line, file)
    except ValueError as error:
        raise InputError(str(error), file, line) from None


def _fields(value: object, known: tuple[str, ...], file: str, line: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"expected a mapping with {', '.join(known)}", file, _line(value, line))
    fields: dict[str, Any] = {}
    for key, item in value.items():
        if key.lower() not in known:
            cause = f"unknown key `{key}`; there are: {', '.join(known)}"
            raise InputError(cause, file, _line(key, line))
        if key.lower() in fields:
            raise InputError(f"`{key.lower()}` is given twice", file, _line(key, line))
        fields[key.lower()] = item
    return fields


def _line(value: object, default: int) -> int:
    while isinstance(value, dict | list) and value:
        value = next(iter(value))
    return value.line if isinstance(value, Scalar) else default
