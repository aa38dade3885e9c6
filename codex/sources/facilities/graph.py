"""A facility's knowledge as records: one for each entity and relationship, with all ends."""

import hashlib
import re
from collections.abc import Iterator

from codex.model.generated import make
from codex.model.generated.vocabulary import Relation
from codex.model.ids import MAX_ID_BYTES
from codex.model.records import Record
from codex.sources.facilities.config import Config
from codex.sources.facilities.facts import Kind, Known, Visit
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.survey import Place, parent_of
from codex.support.dates import timestamp

_SLOTS: dict[Kind, tuple[str, ...]] = {
    "environment": ("python_version", "python_path", "os_name", "os_version", "kernel", "notes"),
    "tool": ("available", "path", "version", "notes"),
    "package": ("name", "available", "version", "notes"),
    "tree": ("server", "signal_count", "notes"),
    "path": ("entry_type", "size_bytes", "symlink_target", "purpose", "notes"),
}
_KEPT_AS_METADATA = ("category", "module_system", "path_type", "files")
_HOST_PATH_OR_VERSION = re.compile(r"\w\w\.\w|\d\.\d|(?<!\w)[/~]\w")


def records(knowledge: Knowledge) -> Iterator[Record]:
    return _Graph(knowledge).records()


def thing_id(facility: str, kind: str, key: str) -> str:
    whole = f"{kind}:{facility}#{key}" if key else f"{kind}:{facility}"
    if len(whole) <= MAX_ID_BYTES // 4 or len(encoded := whole.encode()) <= MAX_ID_BYTES:
        return whole
    start = encoded[: MAX_ID_BYTES - 20].decode(errors="ignore")
    return f"{start}~{hashlib.sha256(encoded).hexdigest()[:16]}"


def produced(knowledge: Knowledge, visit: Visit) -> list[str]:
    """The ids of what an exploration observed, less what has since been retracted."""
    keys = {(fact.kind, fact.key) for step in visit.steps for fact in step.facts}
    keys |= {("path", step.root) for step in visit.steps if step.root}
    return sorted(
        thing_id(knowledge.config.id, kind, key)
        for kind, key in keys
        if kind in _SLOTS
        and key in (knowledge.survey.places if kind == "path" else knowledge.things[kind])
    )


class _Graph:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._name = knowledge.config.id
        self._facility = f"facility:{self._name}"
        self._things = {kind: dict(knowledge.things[kind]) for kind in _SLOTS if kind != "path"}

    def records(self) -> Iterator[Record]:
        yield self._facility_record()
        yield from self._paths()  # First, since scripts name more trees and packages.
        for kind, things in self._things.items():
            for key, known in sorted(things.items()):
                yield from self._thing(kind, key, known)
        for visit in self._knowledge.visits:
            yield from self._visit(visit)

    def _facility_record(self) -> Record:
        knowledge, config = self._knowledge, self._knowledge.config
        learned = {
            key: known.fields.get("value") for key, known in knowledge.things["extra"].items()
        }
        if mdsplus := knowledge.fields("mdsplus"):
            learned["mdsplus"] = mdsplus
        return make.facility(
            self._facility,
            facility=self._name,
            evidence=[knowledge.site.source.name],
            name=config.slots.get("name") or self._name,
            description=_public_description(config),
            machine=config.slots.get("machine"),
            location=config.slots.get("location"),
            hostnames=config.slots.get("hostnames"),
            text=config.slots.get("description"),
            ssh_host=config.ssh_host,
            server=mdsplus.get("server"),
            excluded_directories=config.excluded_directories or None,
            notes=list(knowledge.things["note"]) or None,
            metadata=config.other_keys | ({"knowledge": learned} if learned else {}) or None,
        )

    def _thing(self, kind: Kind, key: str, known: Known) -> Iterator[Record]:
        own_id, evidence = self._id(kind, key), sorted(set(known.evidence))
        slots: Record = {"name": key or f"{self._name} environment"} | _slots(kind, known)
        slots |= {"facility": self._name, "evidence": evidence}
        at = timestamp(known.at) if known.at else None
        if kind == "tree":
            slots.setdefault("server", self._knowledge.fields("mdsplus").get("server"))
            slots |= _state(known.fields.get("state", "unknown"), known.fields.get("reason"), at)
            yield make.tree(own_id, tree_name=key, **slots)
        elif kind == "tool":
            yield make.tool(own_id, tool_name=key, discovered_at=at, **slots)
        elif kind == "package":
            yield make.package(own_id, discovered_at=at, **slots)
        else:
            yield make.environment(own_id, discovered_at=at, **slots)
        yield _link(self._facility, "CONTAINS", own_id, evidence)
        if (parent := known.fields.get("parent")) != key and parent in self._things["tree"]:
            yield _link(self._id("tree", str(parent)), "CONTAINS", own_id, evidence)

    def _paths(self) -> Iterator[Record]:
        survey = self._knowledge.survey
        listed: set[str] = set()
        stamps: dict[str, str] = {}
        for entry, listing in survey.files():
            own_id, evidence = self._id("path", entry.path), [listing.file]
            at = stamps.get(listing.file) or stamps.setdefault(listing.file, timestamp(listing.at))
            slots = _state("explored", None, at)
            if place := survey.places.get(entry.path):
                listed.add(entry.path)
                slots |= _slots("path", place)
                if "state" in place.fields:
                    slots |= _state(*survey.standing(entry.path), at)
            slots |= {"entry_type": entry.type, "size_bytes": entry.size}
            slots["symlink_target"] = entry.target
            yield self._path(own_id, entry.path, evidence, slots)
            yield _link(self._id("path", parent_of(entry.path)), "CONTAINS", own_id, evidence)
            for kind, name in entry.uses or ():
                self._things[kind].setdefault(name, Known(evidence=(listing.file,)))
                yield _link(own_id, "USES", self._id(kind, name), evidence)
        for path in sorted(survey.places.keys() - listed):
            if not survey.places[path].is_only_excluded:
                yield from self._place(path, survey.places[path])

    def _place(self, path: str, place: Place) -> Iterator[Record]:
        survey = self._knowledge.survey
        own_id, evidence = self._id("path", path), sorted(set(place.evidence))
        state = _state(*survey.standing(path), timestamp(place.at) if place.at else None)
        yield self._path(own_id, path, evidence, _slots("path", place) | state)
        parent = survey.places.get(parent_of(path))
        inside = parent is not None and not parent.is_only_excluded
        if inside:
            yield _link(self._id("path", parent_of(path)), "CONTAINS", own_id, evidence)
        if not inside or place.evidence[0].startswith(f"{self._knowledge.site.config_file}:"):
            yield _link(self._facility, "CONTAINS", own_id, evidence)

    def _path(self, own_id: str, path: str, evidence: list[str], slots: Record) -> Record:
        name = path.rpartition("/")[2] or path
        return make.path(
            own_id, facility=self._name, evidence=evidence, name=name, path=path, **slots
        )

    def _visit(self, visit: Visit) -> Iterator[Record]:
        own_id, evidence = self._id("exploration", visit.id), [self._knowledge.record_file(visit)]
        yield make.exploration(
            own_id,
            facility=self._name,
            evidence=evidence,
            name=visit.id,
            explorer=visit.explorer,
            path=visit.path,
            outcome=visit.outcome,
            state_reason=visit.reason,
            started_at=timestamp(visit.started_at),
            finished_at=timestamp(visit.finished_at),
            command_count=visit.commands,
        )
        yield _link(self._facility, "CONTAINS", own_id, evidence)
        for target in produced(self._knowledge, visit):
            yield _link(own_id, "PRODUCED", target, evidence)

    def _id(self, kind: str, key: str) -> str:
        return thing_id(self._name, kind, key)


def _public_description(config: Config) -> str | None:
    """One that names a host, a path or a version is only in `text`, which is private."""
    description = config.slots.get("description") or ""
    hosts = {config.ssh_host, *(config.slots.get("hostnames") or ())} - {None, config.id}
    if _HOST_PATH_OR_VERSION.search(description) or any(host in description for host in hosts):
        return None
    return description or None


def _slots(kind: Kind, known: Known) -> Record:
    fields = known.fields
    metadata = fields.get("more", {}) | {
        key: fields[key] for key in _KEPT_AS_METADATA if key in fields
    }
    slots = {slot: fields[slot] for slot in _SLOTS[kind] if slot in fields}
    return slots | ({"metadata": metadata} if metadata else {})


def _state(state: str, reason: str | None, at: str | None) -> Record:
    explored = state in ("explored", "partial")
    return {
        "state": state,
        "state_reason": reason,
        "explored": state == "explored",
        "explored_at": at if explored else None,
    }


def _link(source: str, relation: Relation, target: str, evidence: list[str]) -> Record:
    return make.relationship(
        source, relation, target, confidence=1.0, created_by="facility", evidence=evidence
    )
