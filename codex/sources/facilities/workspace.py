"""Links the workspace's own files to the facilities' trees, packages and signals."""

from collections.abc import Iterable, Iterator
from typing import Any

from codex.model.generated import make
from codex.model.generated.vocabulary import Relation
from codex.model.records import Record, place
from codex.sources.base import Lookup
from codex.sources.facilities.scripts import language_of, uses
from codex.sources.signals.names import signal_id, thing_id, tree_of, unconfirmed
from codex.sources.signals.offers import FACILITIES, OfferedFacility
from codex.sources.signals.reading import Reading, read_at, unfollowed_link
from codex.sources.signals.references import Reference, mentions, references


def draft_of(path: str, text: str) -> list[Any] | None:
    language = language_of(path)
    found = [uses(path, text), references(language, text)] if language else [[], mentions(text)]
    return found if any(found) else None


def link_file(path: str, draft: list[Any], lookup: Lookup) -> Iterator[Record]:
    used, found = draft[0], [Reference(*each) for each in draft[1]]
    facilities = [OfferedFacility(name, lookup) for name in lookup.offered(FACILITIES)]
    opened = [name for kind, name, _ in used if kind == "tree"]
    relation: Relation = "USES" if language_of(path) else "REFERENCES"

    def link(target: str, lines: Iterable[int]) -> Record:
        evidence = [place(path, line) for line in lines]
        return make.relationship(f"file:{path}", relation, target, evidence=evidence)

    for facility in facilities:
        for kind, name, line in used:
            if facility.has(kind, name):
                yield link(thing_id(facility.name, kind, name), [line])
    for home, reading in _readings(facilities, found, opened):
        for key, lines in reading.signals.items():
            own_id = signal_id(home.name, key)
            evidence = [place(path, lines[0])]
            yield unconfirmed(home.name, key, evidence)  # A facility's own word outranks this.
            yield link(own_id, lines)
            if home.has_tree(tree := tree_of(key)):
                owner = thing_id(home.name, "tree", tree)
                yield make.relationship(owner, "CONTAINS", own_id, evidence=evidence)
        for tree, lines in reading.trees.items():
            if home.has_tree(tree):
                yield link(thing_id(home.name, "tree", tree), lines)
        if reading.unfollowed and home.name:
            yield unfollowed_link(f"file:{path}", path, home.name, reading)


def _readings(
    facilities: list[OfferedFacility], found: list[Reference], opened: list[str]
) -> Iterator[tuple[OfferedFacility, Reading]]:
    """A name belongs to each facility that has its tree, or else to the only one, or to none."""
    if not facilities or not found:
        return
    fallback = facilities[0] if len(facilities) == 1 else facilities[0].nowhere()
    by_opening = [each for each in facilities if any(map(each.has_tree, opened))]
    shares: dict[OfferedFacility, list[Reference]] = {}
    for reference in found:
        homes = [each for each in facilities if _knows(each, reference, opened)]
        if not homes and "::" not in reference.name.removeprefix("::"):
            homes = by_opening or (facilities if reference.certainty == "computed" else [])
        for home in homes or [fallback]:
            shares.setdefault(home, []).append(reference)
    for home, share in shares.items():
        yield home, read_at(home, share, opened)


def _knows(facility: OfferedFacility, reference: Reference, opened: list[str]) -> bool:
    if reference.certainty == "computed":
        return facility.has_tree(reference.name.removesuffix("::"))
    doubted = reference._replace(certainty="doubtful")
    reading = read_at(facility, [doubted], opened)
    return bool(reading.signals or reading.trees)
