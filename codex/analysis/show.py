"""One entity, its neighbours, and the evidence for each."""

from dataclasses import dataclass, replace
from typing import Any

from codex.analysis.targets import find, not_found
from codex.database.reader import Reader
from codex.errors import CodexError, UsageError
from codex.model.ids import class_of
from codex.model.rows import entity_record, json_slots_decoded
from codex.session import Session
from codex.settings import Settings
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
    """The relationship's other properties. `through` is the glob or folder that a task claims."""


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
        entity = find(reader, session.settings, target)
        if entity is None:
            name = target.rpartition("/")[2] or target
            unrecorded = Details(target, "DirectoryEntry", name, [], {}, [], [])
            if (held := _with_explorer(session.settings, unrecorded)).properties:
                return held
            raise not_found(reader, target)
        (row,) = reader.rows("entities/show", id=entity, limit=limit)
        groups = row["groups"]
        if class_of(entity) == "File":
            groups += reader.rows("entities/claimed_through", id=entity, limit=limit)
        neighbours = []
        for group in groups:
            neighbours += [_neighbour(group, end) for end in group["ends"]]
            if group["count"] > limit:
                reader.warn(f"showing {limit} of {group['count']:,} {group['relation']} links")
        record = entity_record(row["properties"])
        details = Details(
            **{slot: record[slot] for slot in _LIFTED},
            labels=sorted(row["labels"]),
            properties={slot: value for slot, value in record.items() if slot not in _LIFTED},
            relationships=neighbours,
        )
        return _with_explorer(session.settings, details)

    return session.answer(ask, sync=sync)


def _with_explorer(settings: Settings, details: Details) -> Details:
    """Leases are no part of the graph, and a folder that one holds may not be either."""
    if class_of(details.id) != "DirectoryEntry":
        return details
    from codex.sources.facilities.exploring.records import FacilityRecords
    from codex.sources.facilities.survey import is_within

    facility, _, path = details.id.removeprefix("path:").partition("#")
    path = details.properties.get("path", path)
    try:
        leases = FacilityRecords.of(settings, facility).leases()
    except CodexError:  # The sync names a facility that cannot be read.
        return details
    unknown = details.properties.get("state", "unknown") == "unknown"
    for lease in leases:
        within = unknown and any(is_within(path, held) for held in lease.held)
        if not lease.expired and (within or path in lease.held):
            now = {"path": path, "state": "exploring", "explorer": lease.explorer}
            return replace(details, properties=details.properties | now)
    return details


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
