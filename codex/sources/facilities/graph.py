"""A facility's knowledge as records: one for each entity and relationship, with all ends."""

from collections.abc import Iterator

from codex.model.generated import make
from codex.model.generated.vocabulary import Relation
from codex.model.records import Record
from codex.model.records import place as line_in
from codex.sources.facilities.config import Config
from codex.sources.facilities.facts import Entry, Kind, Known, Visit
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.signal_graph import SignalGraph
from codex.sources.facilities.survey import Place, parent_of
from codex.sources.facilities.values import names_a_place
from codex.sources.signals.names import is_top, node_key, resolve, signal_id, thing_id
from codex.sources.signals.reading import unfollowed_link
from codex.support.dates import timestamp

_SLOTS: dict[Kind, tuple[str, ...]] = {
    "environment": ("python_version", "python_path", "os_name", "os_version", "kernel", "notes"),
    "tool": ("available", "path", "version", "notes"),
    "package": ("name", "available", "version", "notes"),
    "tree": ("server", "signal_count", "shot_count", "first_shot", "last_shot", "notes"),
    "path": ("entry_type", "size_bytes", "symlink_target", "purpose", "notes"),
}
_KEPT_AS_METADATA = ("category", "module", "module_system", "path_type", "files")


def records(knowledge: Knowledge) -> Iterator[Record]:
    return _Graph(knowledge).records()


def produced(knowledge: Knowledge, visit: Visit) -> list[str]:
    """The ids of what an exploration observed, less what has since been retracted."""
    keys = {(fact.kind, fact.key) for step in visit.steps for fact in step.facts}
    keys |= {("path", step.root) for step in visit.steps if step.root}
    present = {
        "path": knowledge.survey.places,
        "tree": {*knowledge.things["tree"], *knowledge.script_trees},
    }
    ids = {
        thing_id(knowledge.config.id, kind, key)
        for kind, key in keys
        if kind in _SLOTS and key in present.get(kind, knowledge.things[kind])
    }
    reported = (key for kind, key in keys if kind == "signal" and key in knowledge.things[kind])
    signals = (resolve(key, knowledge.signals) for key in reported)
    return sorted(ids | {signal_id(knowledge.config.id, k) for k in signals if not is_top(k)})


class _Graph:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._name = knowledge.config.id
        self._facility = f"facility:{self._name}"
        self._things: dict[Kind, dict[str, Known]] = {
            kind: dict(knowledge.things[kind]) for kind in _SLOTS if kind != "path"
        }
        self._signals = SignalGraph(knowledge)
        self._private: set[str] = set()
        """The ids of what only scripts name. A name in someone's home may be unpublished."""

    def records(self) -> Iterator[Record]:
        yield from self._paths()  # First, since scripts name more trees, packages and signals.
        yield self._facility_record()
        for record in self._described():
            if record.get("private"):
                self._private.add(record.get("id", ""))
            elif record.get("source") in self._private or record.get("target") in self._private:
                record["private"] = True
            yield record

    def _described(self) -> Iterator[Record]:
        for kind, things in self._things.items():
            for key, known in sorted(things.items()):
                yield from self._thing(kind, key, known)
        for tree, signal in self._signals.records():
            yield signal
            owner = self._id("tree", tree) if tree in self._things["tree"] else self._facility
            yield _link(owner, "CONTAINS", signal["id"], signal["evidence"])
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
            blind_spots=self._signals.blind_spots() or None,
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
            top = self._knowledge.signals.nodes.get(node_key(key, ""))
            slots["tags"] = list(top.node.tags) or None if top else None
            slots["shots"] = self._knowledge.listed_shots(key) or None
            slots["private"] = key not in self._knowledge.things["tree"] or None
            yield make.tree(own_id, tree_name=key, **slots)
        elif kind == "tool":
            yield make.tool(own_id, tool_name=key, discovered_at=at, **slots)
        elif kind == "package":
            slots["private"] = not known.fields.get("available") or None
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
            if entry.uses is not None:
                yield from self._uses(own_id, entry, listing.file)
        for path in sorted(survey.places.keys() - listed):
            if not survey.places[path].is_only_excluded:
                yield from self._place(path, survey.places[path])

    def _uses(self, script: str, entry: Entry, listing: str) -> Iterator[Record]:
        reading = self._signals.read(entry, listing)
        lines: dict[tuple[Kind, str], list[int]] = {use: [] for use in entry.uses or ()}
        lines |= {("tree", tree): numbers for tree, numbers in reading.trees.items()}
        lines |= {("signal", key): numbers for key, numbers in reading.signals.items()}
        for (kind, name), numbers in lines.items():
            if kind != "signal":
                self._things[kind].setdefault(name, Known(evidence=(listing,)))
            evidence = [line_in(entry.path, number) for number in sorted(set(numbers))]
            yield _link(script, "USES", self._id(kind, name), evidence or [listing])
        if reading.unfollowed:
            yield unfollowed_link(script, entry.path, self._name, reading)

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
        slots["text"] = slots.get("purpose")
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
        withdrawn = self._knowledge.script_trees - self._things["tree"].keys()
        absent = {self._id("tree", tree) for tree in withdrawn}
        places = self._knowledge.survey.places
        for root in {step.root for step in visit.steps} & places.keys():
            if root and places[root].is_only_excluded:
                absent.add(self._id("path", root))
        for target in sorted(set(produced(self._knowledge, visit)) - absent):
            yield _link(own_id, "PRODUCED", target, evidence)

    def _id(self, kind: str, key: str) -> str:
        return thing_id(self._name, kind, key)


def _public_description(config: Config) -> str | None:
    """One that names a host, a path or a version is only in `text`, which is private."""
    description = config.slots.get("description") or ""
    return None if names_a_place(description, config.hosts) else description or None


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
