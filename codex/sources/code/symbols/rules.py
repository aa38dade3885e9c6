"""Rules and helpers that the syntax of many languages shares."""

import re
from collections.abc import Callable, Iterable
from posixpath import commonpath
from typing import TypeVar
from zlib import crc32

from tree_sitter import Node

from codex.sources.code.symbols.facts import UNKNOWN, Expression, Want
from codex.sources.code.symbols.language import Rule
from codex.sources.code.symbols.reader import Reader

_COMMENT_MARKS = re.compile(r"^[ \t]*(?:/\*+!?|//+!?|\*+(?!/)|#+)[ \t]?|\*+/\s*\Z", re.MULTILINE)
_MAX_HASHED = 5000
_AnyRule = TypeVar("_AnyRule", bound=Rule)


class Rules(dict[str, Rule]):
    """A table of rules. Several types of node may share one, with spaces between their names."""

    def add(self, types: str, rule: Rule) -> None:
        self.update(dict.fromkeys(types.split(), rule))

    def on(self, types: str) -> Callable[[_AnyRule], _AnyRule]:
        def added(rule: _AnyRule) -> _AnyRule:
            self.add(types, rule)
            return rule

        return added


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def skip(reader: Reader, node: Node) -> None:
    """Nothing in it is a use."""


def name(want: Want = Want.ANY) -> Rule:
    return lambda reader, node: reader.name(node, want)


def member(owner: str, name: str, want: Want = Want.ANY) -> Rule:
    """`owner.name`, given the names of the two fields."""
    return lambda reader, node: reader.member(
        reader.field(node, owner), node.child_by_field_name(name), want
    )


def only(field: str) -> Rule:
    """The value of one field. The other children are not read."""
    return lambda reader, node: reader.field(node, field)


def last_child(reader: Reader, node: Node) -> Expression:
    """As for brackets, `await`, or a pointer."""
    return (reader.children(node) or [UNKNOWN])[-1]


def any_child(reader: Reader, node: Node) -> Expression:
    return reader.union(*reader.children(node))


def block(reader: Reader, node: Node) -> Expression:
    with reader.block():
        return last_child(reader, node)


def comment_above(node: Node, passing: tuple[str, ...] = ()) -> str:
    """The comments that end right above `node`, or above its siblings of the `passing` types."""
    found: list[str] = []
    row, earlier = node.start_point[0], node.prev_sibling
    while earlier and earlier.end_point[0] >= row - 1 and len(found) < 50:
        before = earlier.prev_sibling
        if earlier.type.endswith("comment"):
            if before and before.end_point[0] == earlier.start_point[0] and before.end_point[1]:
                break  # It trails other code.
            found.append(_COMMENT_MARKS.sub("", Reader.text(earlier)).strip())
        elif earlier.type not in passing:
            break
        row, earlier = earlier.start_point[0], before
    return "\n".join(reversed(found))


def unnamed_space(reader: Reader, node: Node) -> str:
    """For the members of a type with no name. Its text is its key, which stays as code moves."""
    is_small = node.end_byte - node.start_byte < _MAX_HASHED
    return f"{reader.path}::{crc32(node.text or b'') if is_small else node.start_byte}"


def nearest(paths: Iterable[str], to: str) -> str | None:
    """The path that shares the most folders with `to`."""
    return max(paths, key=lambda path: len(commonpath([path, to])), default=None)
