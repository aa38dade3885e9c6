"""Front matter, read key by key. What is never asked for is left over as metadata."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from codex.errors import InputError
from codex.sources.base import Notice
from codex.support.dates import parse_moment, timestamp
from codex.support.yaml import Scalar, plain

_BETWEEN_COMMAS = re.compile(r"(?:\{[^{}]*\}|\([^()]*\)|[^,\n])+")
_BULLET = re.compile(r"^\s*[-*] ")


class Fields:
    """`claimedBy`, `claimed_by` and `Claimed-By` are one key."""

    def __init__(self, values: dict[Scalar, Any]) -> None:
        self.notices: list[Notice] = []
        self._unread: dict[str, list[tuple[Scalar, Any]]] = {}
        for key, value in values.items():
            self._unread.setdefault(_spelling(str(key)), []).append((key, value))

    def has(self, *names: str) -> bool:
        return not self._unread.keys().isdisjoint(map(_spelling, names))

    def key_with_value(self, name: str) -> Scalar | None:
        return next((key for key, value in self._unread.get(_spelling(name), ()) if value), None)

    def text(self, name: str) -> Scalar | None:
        """One value, as it was typed. Anything else is left over, with a notice."""
        for key, value in self._unread.get(_spelling(name), ())[:1]:
            if isinstance(value, list | dict):
                self.notices.append(Notice(f"`{key}` is ignored: it must be one value", key.line))
                continue
            self._take(name)
            if isinstance(value, Scalar) and value.strip():
                return value
        return None

    def date(self, name: str) -> str | None:
        if (text := self.text(name)) is None:
            return None
        try:
            return timestamp(parse_moment(text))
        except ValueError as error:
            self.notices.append(Notice(f"`{name}` is ignored: {error}", text.line))
            return None

    def items(self, *names: str) -> Iterator[tuple[Scalar, Any]]:
        """Each key with each of its texts and mappings. One bare value may hold commas or lines."""
        for name in names:
            for key, value in self._take(name):
                if isinstance(value, Scalar) and ("," in value or "\n" in value):
                    parts = _BETWEEN_COMMAS.findall(value)
                    value = [Scalar.at(_BULLET.sub("", part), value.line) for part in parts]
                yield from ((key, item) for item in _flattened(value))

    def texts(self, *names: str) -> Iterator[Scalar]:
        """A list that the checks rely on, so a wrong item makes the file unreadable."""
        for key, item in self.items(*names):
            if isinstance(item, dict):
                cause = f"`{key}` must list plain values: quote any that holds a colon"
                raise InputError(cause, line=key.line)
            yield item

    def labels(self, name: str) -> Iterator[Scalar]:
        """A list that no check relies on, so a wrong item is only skipped."""
        for key, item in self.items(name):
            if isinstance(item, dict):
                self.notices.append(Notice(f"an item of `{key}` is ignored: quote it", key.line))
            else:
                yield item

    def leftovers(self) -> dict[str, Any]:
        return {str(key): plain(value) for pairs in self._unread.values() for key, value in pairs}

    def _take(self, name: str) -> list[tuple[Scalar, Any]]:
        return self._unread.pop(_spelling(name), [])


@lru_cache(maxsize=1024)
def _spelling(key: str) -> str:
    return re.sub(r"[-_ ]", "", key.lower())


def _flattened(value: Any) -> Iterator[Any]:
    """Lists nest by accident: YAML reads an unquoted `[[wiki link]]` as two."""
    if isinstance(value, list):
        for item in value:
            yield from _flattened(item)
    elif isinstance(value, dict):
        yield value
    elif value and (text := value.strip()):
        yield value if text == value else Scalar.at(text, value.line)
