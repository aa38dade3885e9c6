"""The signals that a facility is known to have: those of its listings, and those reported."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from codex.sources.facilities.facts import Known, read_lines
from codex.sources.signals.names import node_key, resolve
from codex.sources.signals.nodes import Node


class TreeListing(NamedTuple):
    """One structure of a tree, and the shots that have it."""

    tree: str
    shots: tuple[int, ...]
    path: Path
    file: str


@dataclass(slots=True)
class ListedNode:
    node: Node
    shots: tuple[int, ...]
    file: str


class Catalogue:
    def __init__(
        self, listings: list[TreeListing], reported: Mapping[str, Known], trees: Collection[str]
    ) -> None:
        """`listings` come oldest first."""
        self.nodes: dict[str, ListedNode] = {}
        self.tags: dict[str, dict[str, str]] = defaultdict(dict)
        """For each tag, the key of its node in each tree."""
        self.subtrees: dict[str, set[str]] = defaultdict(set)
        self._trees = trees
        for listing in reversed(list(_current(listings))):
            self._add(listing)
        self.reported: dict[str, Known] = {}
        for name, known in sorted(reported.items(), key=lambda item: _age(item[1])):
            merged = self.reported.setdefault(resolve(name, self), Known())
            merged.update(known.fields, known.evidence[-1], known.at)

    def tagged(self, tag: str) -> Iterable[str]:
        return self.tags.get(tag, {}).values()

    def mounts(self, tree: str) -> Collection[str]:
        return self.subtrees.get(tree, ())

    def has_tree(self, tree: str) -> bool:
        return tree in self._trees

    def is_reported(self, key: str) -> bool:
        return key in self.reported

    def _add(self, listing: TreeListing) -> None:
        unions: dict[int, tuple[int, ...]] = {}  # Most nodes share their shots.
        kept = []  # So that no `id` is used again.
        for node in read_lines(listing.path, listing.file, Node):
            key, shots = node_key(listing.tree, node.names), listing.shots
            for tag in node.tags:
                self.tags[tag.lower()][listing.tree] = key
            if node.subtree:
                self.subtrees[listing.tree].add(key)
            if before := self.nodes.get(key):
                if id(before.shots) not in unions:
                    unions[id(before.shots)] = tuple(sorted({*before.shots, *shots}))
                    kept.append(before.shots)
                shots = unions[id(before.shots)]
                node.absorb(before.node)
            self.nodes[key] = ListedNode(node, shots, listing.file)


def _current(listings: list[TreeListing]) -> Iterator[TreeListing]:
    """Newest first, each with the shots that were not listed again later."""
    seen: set[tuple[str, int]] = set()
    for listing in reversed(listings):
        if shots := tuple(shot for shot in listing.shots if (listing.tree, shot) not in seen):
            seen.update((listing.tree, shot) for shot in shots)
            yield listing._replace(shots=shots)


def _age(known: Known) -> Any:
    return (known.at is not None, known.at or 0)
