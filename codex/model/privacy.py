"""Leaves out what the ontology marks private."""

from codex.model.generated.vocabulary import PRIVATE_CLASSES, PRIVATE_SLOTS
from codex.model.ids import class_of
from codex.model.records import RELATIONSHIP, Record

_FREE_TEXT_OF_RELATIONSHIPS = ("metadata", "rationale")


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
    if not kinds.isdisjoint(PRIVATE_CLASSES):
        return None
    if record.keys().isdisjoint(hidden):
        return record
    return {slot: value for slot, value in record.items() if slot not in hidden}
