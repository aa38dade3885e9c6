"""Counts what a text would parse into, since a few bytes of it can take a hundred in memory."""

import re
from typing import Any

from codex.errors import InputError

MAX_JSON_VALUES = 4_000_000

_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?')
_TOKEN = re.compile(r"\w+|\S")


def limit_json_values(text: str, file: str | None, line: int | None = None) -> None:
    """Refuse JSON, whole or not, that has too many array items and object members."""
    if _values(text) > MAX_JSON_VALUES and _values(_STRING.sub("", text)) > MAX_JSON_VALUES:
        cause = f"one JSON value holds more than the limit of {MAX_JSON_VALUES:,} values"
        raise InputError(cause, file, line)


def has_more_tokens(text: str, limit: int) -> bool:
    """A token is a word or a punctuation mark."""
    return len(text) > limit and bool(_TOKEN.search(_TOKEN.sub("", text, count=limit)))


def _values(text: str) -> int:
    opened = text.count("[") + text.count("{") - text.count("[]") - text.count("{}")
    return text.count(",") + opened


def is_nested_deeper(value: Any, limit: int) -> bool:
    level = [value]
    for _ in range(limit):
        nested = (each for each in level if isinstance(each, list | tuple | dict))
        level = [x for each in nested for x in (each.values() if isinstance(each, dict) else each)]
    return bool(level)
