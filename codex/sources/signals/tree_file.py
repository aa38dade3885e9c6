"""Reads MDSplus's `.tree` and `.characteristics` files, format 1. No stored value is read."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterator

from codex.errors import InputError
from codex.sources.signals.nodes import USAGES, Node

FORMAT = 1
MAX_PATH_LENGTH = 1000

_PAGE = 512
_COUNTS = struct.Struct("<12xi4xi")
_NODE = struct.Struct("<12s4xiiiB7x")
_TAG = struct.Struct("<24si4x")
_CHARACTERISTICS = struct.Struct("<I16xI18x")
_SEGMENTED = 0x20
_NAME = re.compile(rb"([\w$-]+)[ \0]*")


def read_tree(content: bytes, file: str) -> dict[int, Node]:
    """The nodes that can be reached from the top, by number, each after its parent."""
    if len(content) < _PAGE:
        raise _damaged("it is shorter than its header", file)
    if content[0] > FORMAT:
        cause = f"is in tree format {content[0]}, and codex reads only format {FORMAT}"
        raise InputError(f"{cause}: it is newer, or no tree file", file)
    tag_count, count = _COUNTS.unpack_from(content)
    if content[0] != FORMAT or count < 1 or tag_count < 0:
        raise _damaged("its header is not that of a tree", file)
    tags_at = _PAGE + _padded(count * _NODE.size) + _padded(tag_count * 4)
    tags_end = tags_at + tag_count * _TAG.size
    if len(content) < (tags_end if tag_count else _PAGE + count * _NODE.size):
        raise _damaged(f"it is too short for its {count:,} nodes and {tag_count:,} tags", file)
    nodes = dict(_walk(content, count, file))
    tags = defaultdict(list)
    for name, number in _TAG.iter_unpack(content[tags_at:tags_end]):
        if not 0 <= number < count:
            raise _damaged("a tag leads outside it", file)
        tags[number].append(_name(name, file))
    for number in tags.keys() & nodes.keys():
        nodes[number].tags = tuple(sorted(tags[number]))
    return nodes


def note_data(nodes: dict[int, Node], characteristics: bytes, file: str) -> None:
    """Mark the nodes that hold something. What an earlier shot's file marked stays marked."""
    if len(characteristics) < (max(nodes) + 1) * _CHARACTERISTICS.size:
        raise _damaged("it is too short for the nodes of its tree", file)
    for number, node in nodes.items():
        flags, length = _CHARACTERISTICS.unpack_from(
            characteristics, number * _CHARACTERISTICS.size
        )
        node.has_data = bool(node.has_data or length or flags & _SEGMENTED)


def _walk(content: bytes, count: int, file: str) -> Iterator[tuple[int, Node]]:
    seen = set()
    pending = [(0, "")]  # Where a node starts, and its parent's names with the separator.
    while pending:
        at, above = pending.pop()
        number, misplaced = divmod(at, _NODE.size)
        if misplaced or not 0 <= number < count:
            raise _damaged("a link between its nodes leads to no node", file)
        if number in seen:
            raise _damaged("the links between its nodes form a loop", file)
        seen.add(number)
        name, member, brother, child, usage = _NODE.unpack_from(content, _PAGE + at)
        names = above + _name(name, file) if number else ""
        if usage >= len(USAGES):
            raise _damaged(f"node {number} has the unknown usage {usage}", file)
        if len(names) > MAX_PATH_LENGTH:
            raise InputError(f"has a path over the limit of {MAX_PATH_LENGTH:,} characters", file)
        yield number, Node(names, USAGES[usage])
        links = ((number and brother, above), (child, f"{names}."), (member, f"{names}:"))
        pending += [(at + offset, prefix) for offset, prefix in links if offset]


def _name(padded: bytes, file: str) -> str:
    found = _NAME.fullmatch(padded)
    if not found:
        raise _damaged("a node or tag has no proper name", file)
    return found[1].decode().upper()


def _padded(size: int) -> int:
    return -(-size // _PAGE) * _PAGE


def _damaged(cause: str, file: str) -> InputError:
    return InputError(f"is damaged: {cause}", file)
