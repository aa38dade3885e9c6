"""Helpers for the languages that tree-sitter parses."""

from collections.abc import Iterator
from functools import cache

import tree_sitter
from tree_sitter import Node


class Grammar:
    def __init__(self, pointer: object) -> None:
        self._language = tree_sitter.Language(pointer)
        self._query = cache(lambda pattern: tree_sitter.Query(self._language, pattern))

    def parse(self, text: str) -> Node:
        return tree_sitter.Parser(self._language).parse(text.encode()).root_node

    def find(self, root: Node, pattern: str) -> list[Node]:
        """The nodes that `pattern` captures as `@found`, in the order of the text."""
        captures = tree_sitter.QueryCursor(self._query(pattern)).captures(root)
        return sorted(captures.get("found", ()), key=lambda node: node.start_byte)


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def errors(root: Node) -> Iterator[Node]:
    """The nodes that could not be parsed or were missing, in the order of the text."""
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        below = [child for child in node.children if child.has_error or child.is_missing]
        if node.is_error or not below:
            yield node
        pending += reversed(below)


def enclosing(node: Node) -> Iterator[Node]:
    current: Node | None = node
    while current is not None:
        yield current
        current = current.parent


def leaves(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.child_count:
            pending += reversed(node.children)
        else:
            yield node
