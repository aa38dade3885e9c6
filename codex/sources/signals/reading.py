"""Decides what the references of one file lead to at one facility."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from codex.model.generated import make
from codex.model.records import Record, place
from codex.sources.signals.names import Index, is_top, resolve, tree_of
from codex.sources.signals.references import Reference

Lines = defaultdict[str, list[int]]


class Holdings(Index, Protocol):
    def has_tree(self, tree: str) -> bool: ...

    def is_reported(self, key: str) -> bool:
        """Whether findings describe this signal."""


@dataclass
class Reading:
    signals: Lines = field(default_factory=lambda: defaultdict(list))
    trees: Lines = field(default_factory=lambda: defaultdict(list))
    unfollowed: list[int] = field(default_factory=list)
    """The lines that read a signal whose name is only known when they run."""


def read_at(facility: Holdings, found: Iterable[Reference], opened: Collection[str]) -> Reading:
    reading = Reading()
    for name, line, certainty in found:
        if certainty == "computed":
            reading.unfollowed.append(line)
            if name:
                reading.trees[name.removesuffix("::")].append(line)
            continue
        key = resolve(name, facility, opened)
        tree = tree_of(key)
        if certainty == "sure" or facility.is_reported(key) or (tree and facility.has_tree(tree)):
            if not is_top(key):
                reading.signals[key].append(line)
            for each in {tree, tree_of(name)} - {""}:
                reading.trees[each].append(line)
    return reading


def unfollowed_link(script: str, path: str, facility: str, reading: Reading) -> Record:
    """Only for information: it lets an answer say which readers it may lack."""
    return make.relationship(
        script,
        "REFERENCES",
        f"facility:{facility}",
        kind="computed signal",
        confidence=0.3,
        evidence=[place(path, line) for line in sorted(set(reading.unfollowed))],
    )
