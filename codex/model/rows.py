"""Records as Neo4j holds them: flat properties, with JSON as text."""

import hashlib
import re
from typing import Any, NamedTuple

import msgspec

from codex.model.generated.vocabulary import COMPUTED_SLOTS, DERIVED_SLOTS, JSON_SLOTS
from codex.model.ids import class_of
from codex.model.records import RELATIONSHIP, Record

Properties = dict[str, Any]

_NOT_PROPERTIES = COMPUTED_SLOTS | DERIVED_SLOTS | {"type", "iri", "source", "relation", "target"}
_WORD = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_HAS_HUMP = re.compile(r"[A-Za-z\d][A-Z]").search
_canonical = msgspec.json.Encoder(order="sorted", enc_hook=str).encode


class Link(NamedTuple):
    """What tells one relationship from another."""

    source: str
    relation: str
    target: str
    label: str = ""


def to_properties(record: Record) -> Properties:
    properties = record.copy()
    for slot in _NOT_PROPERTIES.intersection(record):
        del properties[slot]
    for slot in JSON_SLOTS:
        if slot in properties:
            properties[slot] = _canonical(properties[slot]).decode()
    if not properties.get("evidence"):
        properties.pop("evidence", None)
    if "id" in record:
        entity_id, name = record["id"], record["name"]
        # A symbol's file has the words of its path.
        own = entity_id.partition("::")[2] if entity_id.startswith("symbol:") else entity_id
        text = own if entity_id.partition(":")[2] == name else f"{own} {name}"
        properties["words"] = " ".join(words(text))
    return properties


def entity_record(properties: Properties) -> Record:
    return _record({"type": class_of(properties["id"]), "id": properties["id"]}, properties)


def relationship_record(link: Link, properties: Properties) -> Record:
    ends = {"source": link.source, "relation": link.relation, "target": link.target}
    return _record({"type": RELATIONSHIP, **ends}, properties)


def row_hash(properties: Properties) -> bytes:
    return hashlib.blake2b(_canonical(properties), digest_size=10).digest()


def words(text: str) -> list[str]:
    """The distinct words of names and paths: Lucene finds no `header` in `parseHttpHeader`."""
    if _HAS_HUMP(text):
        text = f"{text} {split_at_humps(text)}"
    return list(dict.fromkeys(_WORD.findall(text.lower())))


def split_at_humps(text: str) -> str:
    return _HUMP.sub(" ", text) if _HAS_HUMP(text) else text


def json_slots_decoded(properties: Properties) -> Record:
    return {
        slot: msgspec.json.decode(value) if slot in JSON_SLOTS else value
        for slot, value in sorted(properties.items())
    }


def _record(head: Record, properties: Properties) -> Record:
    claimed = {slot: value for slot, value in properties.items() if slot not in _NOT_PROPERTIES}
    # Empty evidence is spelled out, or loading the record would add the document's own name.
    return {**head, "evidence": [], **json_slots_decoded(claimed)}
