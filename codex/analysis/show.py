"""One entity, its neighbours, and the evidence for each."""

from dataclasses import dataclass
from typing import Any

from codex.analysis.targets import require
from codex.database.reader import Reader
from codex.errors import UsageError
from codex.model.rows import entity_record, json_slots_decoded
from codex.session import Session
from codex.support.answer import Answer

DEFAULT_LIMIT = 200

_LIFTED = ("id", "type", "name", "evidence")


@dataclass(frozen=True)
class Neighbour:
    id: str
    name: str
    relation: str
    outgoing: bool
    confidence: float
    created_by: str | None
    evidence: list[str]
    properties: dict[str, Any]
    """The relationship's other properties."""


@dataclass(frozen=True)
class Details:
    id: str
    type: str
    name: str
    labels: list[str]
    properties: dict[str, Any]
    evidence: list[str]
    relationships: list[Neighbour]


def show(
    session: Session, target: str, *, limit: int = DEFAULT_LIMIT, sync: bool = True
) -> Answer[Details]:
    """`limit` is on the relationships of each type and direction."""
    if limit < 0:
        raise UsageError("the limit cannot be negative")

    def ask(reader: Reader) -> Details:
        entity = require(reader, session.settings, target)
        (row,) = reader.rows("entities/show", id=entity, limit=limit)
        neighbours = []
        for group in row["groups"]:
            neighbours += [_neighbour(group, end) for end in group["ends"]]
            if group["count"] > limit:
                reader.warn(f"showing {limit} of {group['count']:,} {group['relation']} links")
        record = entity_record(row["properties"])
        return Details(
            **{slot: record[slot] for slot in _LIFTED},
            labels=sorted(row["labels"]),
            properties={slot: value for slot, value in record.items() if slot not in _LIFTED},
            relationships=neighbours,
        )

    return session.answer(ask, sync=sync)


def _neighbour(group: dict[str, Any], end: dict[str, Any]) -> Neighbour:
    link = json_slots_decoded(end["link"])
    return Neighbour(
        id=end["id"],
        name=end["name"],
        relation=group["relation"],
        outgoing=group["outgoing"],
        confidence=link.pop("confidence", 1.0),
        created_by=link.pop("created_by", None),
        evidence=link.pop("evidence", []),
        properties=link,
    )
