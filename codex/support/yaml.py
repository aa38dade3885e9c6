"""YAML with every scalar kept as it was typed, and the line of every value.

Stock loaders read `3.10` as 3.1 and `010` as 8, and expand aliases without limit.
"""

from collections.abc import Iterator
from typing import Any, Self

import yaml

from codex.errors import InputError

MAX_DEPTH = 100
MAX_VALUES = 1_000_000
MAX_ALIASED_VALUES = 200_000

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})


class Scalar(str):
    """A scalar, made by `at`. `bare` says that it was not quoted."""

    __slots__ = ("bare", "line")  # A quarter of the memory that an instance dictionary takes.

    line: int
    bare: bool

    @classmethod
    def at(cls, value: str, line: int, bare: bool = False) -> Self:
        text = cls(value)
        text.line, text.bare = line, bare
        return text


def parse_yaml(text: str, file: str | None = None, first_line: int = 1) -> Any:
    """One document as dicts, lists, `Text` and None. Keys are `Text` too, so they have lines."""
    try:
        return _Builder(yaml.parse(text, Loader=_PARSER), file, first_line).document()
    except yaml.MarkedYAMLError as error:
        # An unclosed bracket or quote is noticed far from where it was opened.
        unclosed = error.context and ("flow" in error.context or "quoted" in error.context)
        mark = error.context_mark if unclosed else error.problem_mark
        cause = " ".join(part for part in (error.problem, error.context) if part)
        line = mark.line + first_line if mark else None
        raise InputError(f"invalid YAML: {cause}", file, line) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + first_line
        raise InputError(f"invalid YAML: {error.reason}", file, line) from None


def plain(value: Any) -> Any:
    """The same value with ordinary strings, as records need them."""
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, str) else value


class _Builder:
    def __init__(self, events: Iterator[Any], file: str | None, first_line: int) -> None:
        self._events = events
        self._file = file
        self._first_line = first_line
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = 0
        self._aliased = 0
        self._deepest = 0

    def document(self) -> Any:
        found = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(self._events), 0)
                if found is not None and value is not None:
                    raise self._fault("holds more than one YAML document", event)
                found = found if value is None else value
        return found

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        values_before, deepest_before = self._values, self._deepest
        self._deepest = depth
        self._count(event, 1, depth)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            bare = not event.style
            is_null = bare and event.value in _NULLS
            value = None if is_null else Scalar.at(event.value, self._line(event), bare)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        else:
            value = self._mapping(depth)
        if event.anchor:
            size, height = self._values - values_before, self._deepest - depth
            self._anchors[event.anchor] = (value, size, height)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _mapping(self, depth: int) -> dict[Scalar, Any]:
        own: dict[Scalar, Any] = {}
        merged: dict[Scalar, Any] = {}
        for event in self._until(yaml.MappingEndEvent):
            key = self._value(event, depth + 1)
            value = self._value(next(self._events), depth + 1)
            if not isinstance(key, Scalar):
                # `{{placeholder}}` in a template, or `null:`, is still the user's text.
                key = Scalar.at("null" if key is None else str(plain(key)), self._line(event))
            if key == "<<" and key.bare:
                for base in value if isinstance(value, list) else [value]:
                    if not isinstance(base, dict):
                        raise self._fault("`<<` can only merge mappings", event)
                    merged = base | merged
            elif key in own and own[key] != value:
                raise self._fault(f"`{key}` is given twice with different values", event)
            else:
                own[key] = value
        return merged | own if merged else own

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise self._fault(f"`*{event.anchor}` names no anchor: quote it if it is text", event)
        value, size, height = self._anchors[event.anchor]
        self._aliased += size + (len(value) // 100 if isinstance(value, str) else 0)
        if self._aliased > MAX_ALIASED_VALUES:
            raise self._fault(f"aliases expand to over {MAX_ALIASED_VALUES:,} values", event)
        self._deepest = max(self._deepest, depth + height)
        self._count(event, size, depth + height)
        return value

    def _count(self, event: Any, values: int, depth: int) -> None:
        self._values += values
        if depth > MAX_DEPTH:
            raise self._fault(f"is nested more than {MAX_DEPTH} levels deep", event)
        if self._values > MAX_VALUES:
            raise self._fault(f"holds more than {MAX_VALUES:,} values", event)

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self._events), end):
            yield event

    def _line(self, event: Any) -> int:
        return int(event.start_mark.line) + self._first_line

    def _fault(self, cause: str, event: Any) -> InputError:
        return InputError(cause, self._file, self._line(event))
