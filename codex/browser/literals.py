"""Queries with their parameters written in, since a favourite has no parameters of its own."""

import re
from collections.abc import Mapping


class Expression(str):
    """Cypher of our own, to be written in as it is."""

    __slots__ = ()


_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r"})


def literal(value: object) -> str:
    """A value as Cypher. A map's keys must be plain names."""
    match value:
        case Expression():
            return value
        case str():
            return f"'{value.translate(_ESCAPES)}'"
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int() | float():
            return repr(value).replace("e+", "e").replace("nan", "NaN")
        case list() | tuple():
            return f"[{', '.join(map(literal, value))}]"
        case dict() if all(key.isidentifier() for key in value):
            return f"{{{', '.join(f'{key}: {literal(item)}' for key, item in value.items())}}}"
    raise TypeError(f"{value!r} cannot be written as Cypher")


def filled(query: str, parameters: Mapping[str, object]) -> str:
    """One pass, so that a `$` in a value stays text."""
    return re.sub(r"\$(\w+)", lambda found: literal(parameters[found[1]]), query)
