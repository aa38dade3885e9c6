"""A SCIP symbol's name within its file: no package, no version and no module path."""

import re
from typing import NamedTuple

_PACKAGE = re.compile(r"(?:(?:[^ ]|  )++ ){4}")  # Scheme, manager, name and version.
_NAME = r"`(?:[^`]|``)*+`|[^`/#.:!()\[\]]++"
_DESCRIPTOR = re.compile(rf"({_NAME})(/|#|\.|:|!|\([^)]*+\)\.)|\((?:{_NAME})\)|\[({_NAME})\]")
_KINDS = {"/": "namespace", "#": "type", ".": "term", ":": "term", "!": "macro", "(": "method"}


class Name(NamedTuple):
    dotted: str
    kind: str
    owner: str
    """The symbol itself or, for a parameter, that of its function: to use one is to use both."""


def name_of(symbol: str, file: str) -> Name | None:
    """None for a module, since its file stands for it."""
    package = _PACKAGE.match(symbol)
    position = end = package.end() if package else symbol.rfind(" ") + 1
    parts: list[tuple[str, str]] = []
    implemented: list[tuple[str, str]] = []
    while found := _DESCRIPTOR.match(symbol, position):
        position = found.end()
        if found[1]:
            if implemented:  # Rust spells a method `impl#[Type][Trait]name().`
                parts[-1:], implemented = implemented[:1], []
            parts.append((_unquoted(found[1]), found[2][0]))
            end = position
        elif found[3] and parts[-1:] == [("impl", "#")]:
            implemented.append((_unquoted(found[3]), "#"))
    if position < len(symbol):  # Not by the grammar, but still a name.
        parts.append((symbol[position:], "."))
        end = len(symbol)
    parts = _within_file(parts, file.removeprefix("file:"))
    if not parts or parts == [("__init__", ":")]:
        return None
    return Name(".".join(name for name, _ in parts), _KINDS[parts[-1][1]], symbol[:end])


def _within_file(parts: list[tuple[str, str]], path: str) -> list[tuple[str, str]]:
    """Namespaces after the file's own name were declared in it, so they stay."""
    leading = next((at for at, part in enumerate(parts) if part[1] != "/"), len(parts))
    base = path.rpartition("/")[2]
    for at, (name, _) in enumerate(parts[:leading]):
        if name.rpartition("/")[2] == base:
            return parts[at + 1 :]
    return parts[leading:]


def _unquoted(name: str) -> str:
    return name[1:-1].replace("``", "`") if name.startswith("`") else name
