"""SCIP as JSON: protobuf's camelCase, or the snake_case of `scip print --json`."""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from codex.sources.base import Parsed
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.native import shown
from codex.sources.feeds.scip import DEFINITION, Index

_ROLES = {
    "unspecifiedsymbolrole": 0,
    "definition": 1,
    "import": 2,
    "writeaccess": 4,
    "readaccess": 8,
    "generated": 16,
    "test": 32,
    "forwarddefinition": 64,
}
_TYPED_RANGE = re.compile(r"(single|multi)_?line_?range", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,10}(\.0)?")
_NOUNS = {str: "text", list: "an array", dict: "an object", int: "a whole number"}


def read(feed: Feed) -> Iterator[Parsed]:
    with closing(Index(feed)) as index:
        _fill(index, feed)
        yield from index.records()


def _fill(index: Index, feed: Feed) -> None:
    with feed.json() as cursor:
        place = "$"
        try:
            for key in cursor.members():
                place = f"$.{key}"
                if key == "metadata":
                    index.root = _field(cursor.value() or {}, str, "projectRoot", "project_root")
                elif key == "documents" and cursor.peek() == "[":
                    for number, document in enumerate(cursor.items()):
                        place = f"$.documents[{number}]"
                        _add(index, document)
                else:
                    cursor.skip()
        except ValueError as error:
            if isinstance(error, UnicodeDecodeError):
                raise
            raise feed.fault(f"invalid SCIP at {place}: {error}", cursor.line) from None
        cursor.finish()


def _add(index: Index, document: object) -> None:
    path = _field(document, str, "relativePath", "relative_path")
    if not path:
        raise ValueError("a document needs a `relativePath`")
    language = _field(document, str, "language") or ""
    index.add(path, language, map(_occurrence, _field(document, list, "occurrences") or ()))


def _occurrence(given: Any) -> tuple[str, int, int | None]:
    symbol = _field(given, str, "symbol") or ""
    roles = given.get("symbolRoles") or given.get("symbol_roles") or 0
    if type(roles) is not int:
        roles = _named_roles(roles)
    return symbol, roles, _line(given) if roles & DEFINITION else None


def _named_roles(given: object) -> int:
    roles = 0
    for role in given if isinstance(given, list) else [given]:
        name = str(role).replace("_", "").lower()
        roles |= _ROLES[name] if name in _ROLES else _whole(role, "a symbol role")
    return roles


def _whole(given: object, what: str) -> int:
    """Protobuf's JSON may spell 1 as `1.0` or `"1"`."""
    if not _WHOLE_NUMBER.fullmatch(text := str(given)):
        raise ValueError(f"{shown(given)} is not {what}")
    return int(text.removesuffix(".0"))


def _line(occurrence: dict[str, Any]) -> int | None:
    for holder in (occurrence, _field(occurrence, dict, "TypedRange", "typedRange") or {}):
        for key in filter(_TYPED_RANGE.fullmatch, holder):
            if holder[key] is not None:
                return (_field(holder[key], int, "line", "startLine", "start_line") or 0) + 1
    numbers = _field(occurrence, list, "range")
    return _whole(numbers[0], "a line number") + 1 if numbers else None


def _field(holder: object, kind: type, *spellings: str) -> Any:
    if type(holder) is not dict:
        raise ValueError(f"expected an object, not {shown(holder)}")
    for key in spellings:
        if (value := holder.get(key)) is not None:
            if type(value) is not kind:
                raise ValueError(f"`{key}` must be {_NOUNS[kind]}, not {shown(value)}")
            return value
    return None
