"""Plays a provider's events over its snapshots. Each file then claims what is left of its part."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from codex.model.records import RELATIONSHIP, Record
from codex.sources.base import Linked, Lookup, Notice
from codex.sources.feeds.native import End

EVENTS = "feed events of "
IDS = "feed ids"

Order = tuple[tuple[str, int | float], ...]
_LinkKey = tuple[str, str, str]


class ReplayStep(msgspec.Struct, array_like=True):
    """One event, with its paths already made ids."""

    order: Order
    sequence: str
    line: int
    subject: str
    removes: bool
    provider_id: str | None = None
    record: Record | None = None
    source: End | None = None
    target: End | None = None


class SnapshotPart(msgspec.Struct):
    provider: str
    created_at: str | None
    packed: bytes
    """Compressed, since a sync holds many drafts in memory and keeps them all in its ledger."""

    @staticmethod
    def pack(records: list[Record]) -> bytes:
        return zlib.compress(msgspec.json.encode(records), 1)

    def records(self) -> list[Record]:
        return msgspec.json.decode(zlib.decompress(self.packed), type=list[Record])


class StreamPart(msgspec.Struct):
    provider: str


class KnownIds(msgspec.Struct):
    provider: str
    entity_ids: dict[str, str]


# A large snapshot is linked in many parts, all with one lookup.
_REPLAYS: WeakKeyDictionary[Lookup, dict[str, "_Replay"]] = WeakKeyDictionary()


def link(source: str, draft: dict[str, Any], lookup: Lookup) -> Iterator[Linked]:
    provider, replays = draft["provider"], _REPLAYS.setdefault(lookup, {})
    if provider not in replays:
        replays[provider] = _Replay(provider, lookup)
    replay = replays[provider]
    if "packed" not in draft:
        yield from replay.claims_of(source)
        return
    part = msgspec.convert(draft, SnapshotPart)
    records = part.records()
    for record in filter(None, map(replay.left_of, records)) if replay.played else records:
        if part.created_at and record["type"] == RELATIONSHIP:
            record.setdefault("created_at", part.created_at)
        yield record


class _SnapshotIds:
    """The ids in snapshots, which are looked up only when a stream uses one that it never gave."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup

    def owners(self, provider_id: str) -> dict[str, str]:
        """What each provider that has this id means by it."""
        known = (each for each in self._known if provider_id in each.entity_ids)
        return {each.provider: each.entity_ids[provider_id] for each in known}

    @cached_property
    def _known(self) -> list[KnownIds]:
        return [msgspec.json.decode(each, type=KnownIds) for each in self._lookup.offered(IDS)]


class _Replay:
    def __init__(self, provider: str, lookup: Lookup) -> None:
        self._provider = provider
        self._artifacts: dict[str, tuple[str, Record]] = {}
        self._links: dict[_LinkKey, tuple[str, Record]] = {}
        self._links_at: dict[str, set[_LinkKey]] = defaultdict(set)
        self._artifact_ids: dict[str, str | None] = {}
        self._link_ids: dict[str, _LinkKey] = {}
        self._fates: dict[str, str | None] = {}
        """Where each artifact that left its place is now, or None when it was removed."""
        self._arrivals: dict[str, list[str]] = defaultdict(list)
        self._removed_links: set[_LinkKey] = set()
        self._notices: dict[str, list[Notice]] = defaultdict(list)
        self._spent_link_ids: set[str] = set()
        self.played = self._play(lookup)

    def claims_of(self, file: str) -> Iterator[Linked]:
        claims = (*self._artifacts.values(), *self._links.values())
        yield from (record for claimant, record in claims if claimant == file)
        yield from self._notices[file]

    def left_of(self, record: Record) -> Record | None:
        """A record of the provider's snapshot, unless an event removed or replaced it."""
        if record["type"] != RELATIONSHIP:
            return (
                None if record["id"] in self._fates or record["id"] in self._artifacts else record
            )
        given = record["source"], record["relation"], record["target"]
        source, target = (self._fates.get(end, end) for end in given[::2])
        if not (source and target) or record.get("provider_id") in self._spent_link_ids:
            return None
        keys = (given, (source, record["relation"], target))
        if any(key in self._removed_links or key in self._links for key in keys):
            return None
        return record | {"source": source, "target": target}

    def _play(self, lookup: Lookup) -> bool:
        steps: dict[Order, tuple[str, ReplayStep]] = {}
        for offer in lookup.offered(EVENTS + self._provider):
            file, theirs = msgspec.json.decode(offer, type=tuple[str, list[ReplayStep]])
            for step in theirs:
                other_file, other = steps.setdefault(step.order, (file, step))
                if other is not step and msgspec.structs.replace(other, line=step.line) != step:
                    self._notice(file, step, f"is skipped: {other_file} has another with that id")
        snapshots = _SnapshotIds(lookup)
        for _, (file, step) in sorted(steps.items()):
            play = self._play_artifact if step.subject == "artifact" else self._play_link
            play(file, step, snapshots)
        return bool(steps)

    def _play_artifact(self, file: str, step: ReplayStep, snapshots: _SnapshotIds) -> None:
        name, record = step.provider_id, step.record
        before = self._artifact_ids.get(name or "")
        if name and name not in self._artifact_ids:
            before = snapshots.owners(name).get(self._provider)
        if not step.removes and record:
            if before and before != record["id"]:
                self._remove(before, moved_to=record["id"])
            self._artifacts[record["id"]] = file, record
        elif doomed := before or (record and record["id"]):
            self._remove(doomed)
        elif name and name not in self._artifact_ids:
            others = "".join(f"; `{other}` did" for other in snapshots.owners(name))
            self._notice(file, step, f"removes nothing: it never gave the id `{name}`{others}")
            return
        if name:
            self._artifact_ids[name] = record["id"] if record and not step.removes else None

    def _remove(self, entity_id: str, moved_to: str | None = None) -> None:
        self._artifacts.pop(entity_id, None)
        leaving = self._arrivals.pop(entity_id, []) + [entity_id] * (entity_id not in self._fates)
        self._fates.update(dict.fromkeys(leaving, moved_to))
        if moved_to:
            self._arrivals[moved_to] += leaving
        for key in sorted(self._links_at.pop(entity_id, ())):
            if (claim := self._links.pop(key, None)) and moved_to:
                ends = {e: moved_to for e in ("source", "target") if claim[1][e] == entity_id}
                self._add_link(claim[0], claim[1] | ends)

    def _play_link(self, file: str, step: ReplayStep, snapshots: _SnapshotIds) -> None:
        if step.provider_id:
            self._spent_link_ids.add(step.provider_id)
            key = self._link_ids.pop(step.provider_id, None)
            claim = self._links.get(key) if key else None
            if key and claim and claim[1].get("provider_id") == step.provider_id:
                self._remove_link(key)
        if not (step.record and step.source and step.target):
            return
        source, target = (self._resolve(end, snapshots) for end in (step.source, step.target))
        if source and target and step.removes:
            self._remove_link((source, step.record["relation"], target))
        elif source and target:
            self._add_link(file, step.record | {"source": source, "target": target})
        elif not step.removes:
            name = (step.target if source else step.source).provider_id
            self._notice(file, step, f"is left out: its link names `{name}`, which is no artifact")

    def _remove_link(self, key: _LinkKey) -> None:
        self._links.pop(key, None)
        self._removed_links.add(key)

    def _add_link(self, file: str, record: Record) -> None:
        key = record["source"], record["relation"], record["target"]
        self._links[key] = file, record
        self._links_at[key[0]].add(key)
        self._links_at[key[2]].add(key)
        if name := record.get("provider_id"):
            self._link_ids[name] = key

    def _resolve(self, end: End, snapshots: _SnapshotIds) -> str | None:
        """By the provider's own ids, then the link's path, then an id that only one feed has."""
        if end.provider_id is None or end.provider_id in self._artifact_ids:
            return self._artifact_ids.get(end.provider_id or "") or end.entity_id
        owners = snapshots.owners(end.provider_id)
        meanings = set(owners.values())
        sole = meanings.pop() if len(meanings) == 1 else None
        return owners.get(self._provider) or end.entity_id or sole

    def _notice(self, file: str, step: ReplayStep, message: str) -> None:
        text = f"event `{step.sequence}` of provider `{self._provider}` {message}"
        self._notices[file].append(Notice(text, step.line))
