"""Leaves out what the ontology marks private."""

from collections.abc import Iterable, Iterator

from codex.model.generated.vocabulary import PRIVATE_CLASSES, PRIVATE_SLOTS
from codex.model.ids import class_of
from codex.model.records import RELATIONSHIP, Record

_FREE_TEXT_OF_RELATIONSHIPS = ("metadata", "rationale")


def public_records(records: Iterable[Record]) -> Iterator[Record]:
    """Also drops the links, whoever claims them, of an entity that is marked private."""
    marked = set()
    for record in records:
        if record["type"] != RELATIONSHIP and record.get("private"):
            marked.add(record["id"])
        elif marked.isdisjoint((record.get("source"), record.get("target"))):
            yield from filter(None, [public(record)])


def public(record: Record) -> Record | None:
    """The record without its private slots, or None when even its id is private.

    Such an id is dropped, not hashed: paths are easy to guess from their hashes.
    """
    hidden: tuple[str, ...]
    if record["type"] == RELATIONSHIP:
        kinds = {class_of(record["source"]), class_of(record["target"])}
        hidden = () if kinds.isdisjoint(PRIVATE_SLOTS) else _FREE_TEXT_OF_RELATIONSHIPS
    else:
        kinds = {record["type"]}
        hidden = PRIVATE_SLOTS.get(record["type"], ())
    if record.get("private") or not kinds.isdisjoint(PRIVATE_CLASSES):
        return None
    if record.keys().isdisjoint(hidden):
        return record
    return {slot: value for slot, value in record.items() if slot not in hidden}
