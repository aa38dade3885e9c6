"""Native snapshots: `artifacts`, and the `links` between them."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import msgspec

from codex.model.records import Record
from codex.sources.base import Draft, Offer, Parsed
from codex.sources.feeds import native
from codex.sources.feeds.cursor import Cursor
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.native import End, Faults, FieldError, Translator
from codex.sources.feeds.placement import Placement
from codex.sources.feeds.replay import IDS, KnownIds, SnapshotPart
from codex.sources.feeds.spool import Spool, batches

_PART_SIZE = 2_000
_ROOT_KEYS = ("projectRoot", "workspaceRoot", "rootUri", "root", "project_root", "workspace_root")


def read(feed: Feed) -> Iterator[Parsed]:
    """Gives drafts, because the provider's stream events may withdraw what a snapshot says."""
    snapshot = _Snapshot(feed)
    with closing(Spool()) as parts:  # The provider and the date may come last in the file.
        for batch in batches(snapshot.records(), _PART_SIZE):
            parts.add([SnapshotPart.pack(batch)])
        provider = feed.provider(native.declared_provider(snapshot.header))
        for part in parts:
            yield Draft(SnapshotPart(provider, snapshot.created_at, part))
    for pairs in batches(snapshot.by_provider_id.items(), 10 * _PART_SIZE):
        yield Offer(IDS, msgspec.json.encode(KnownIds(provider, dict(pairs))).decode())
    yield from snapshot.translator.notices()


class _Snapshot:
    def __init__(self, feed: Feed) -> None:
        self.header: dict[str, Any] = {}
        self.created_at: str | None = None
        self.by_provider_id: dict[str, str] = {}
        self.translator = Translator(Placement(feed, self._declared_root))
        self._feed = feed
        self._faults = Faults(feed)
        self._entities: set[str] = set()

    def records(self) -> Iterator[Record]:
        links_came_first = False
        with self._feed.json() as cursor:
            for key in cursor.members():
                if key == "artifacts":
                    yield from self._artifacts(cursor)
                elif key == "links" and self._entities:
                    yield from self._links(cursor)
                else:
                    links_came_first |= key == "links"
                    self._note(key, cursor)
            cursor.finish()
        if links_came_first:
            with self._feed.json() as cursor:
                for key in cursor.members():
                    if key == "links":
                        yield from self._links(cursor)
                    else:
                        cursor.skip()
        self._faults.raise_any()
        if not self._entities:
            raise self._feed.fault("is empty: it has no artifacts", 1)

    def _note(self, key: str, cursor: Cursor) -> None:
        self.header[key] = value = _unless_array(cursor)
        if key in ("createdAt", "created_at"):
            try:
                self.created_at = native.moment(value)
            except ValueError as error:
                self._faults.add("$", cursor.line, FieldError((key, str(error))))

    def _artifacts(self, cursor: Cursor) -> Iterator[Record]:
        for index, given in enumerate(self._array("artifacts", cursor)):
            try:
                record = self.translator.artifact(given)
                self._remember(record.get("provider_id"), record["id"])
            except FieldError as error:
                self._faults.add(f"$.artifacts[{index}]", cursor.line, error)
                if isinstance(given, dict):  # Its links are not at fault too.
                    self.by_provider_id.setdefault(str(given.get("id")), "?")
                continue
            yield record

    def _remember(self, provider_id: str | None, entity_id: str) -> None:
        self._entities.add(entity_id)
        if provider_id and self.by_provider_id.setdefault(provider_id, entity_id) != entity_id:
            taken = f"{native.shown(provider_id)} is already the id of another artifact"
            raise FieldError(("id", taken))

    def _links(self, cursor: Cursor) -> Iterator[Record]:
        for index, given in enumerate(self._array("links", cursor)):
            try:
                record, source, target = self.translator.link(given)
            except FieldError as error:
                self._faults.add(f"$.links[{index}]", cursor.line, error)
                continue
            record["source"], record["target"] = self._resolve(source), self._resolve(target)
            if record["source"] and record["target"]:
                yield record
                continue
            for side, end in (("source", source), ("target", target)):
                if not record[side]:
                    keys = (side + k for k in ("Id", "Uri", "Path"))
                    key = next(k for k in keys if given.get(k) not in (None, ""))
                    name = native.shown(end.provider_id or given[key])
                    missing = FieldError((key, f"{name} is not among the snapshot's artifacts"))
                    self._faults.add(f"$.links[{index}]", cursor.line, missing)

    def _resolve(self, end: End) -> str | None:
        if found := self.by_provider_id.get(end.provider_id or ""):
            return found
        return end.entity_id if end.entity_id in self._entities else None

    def _array(self, key: str, cursor: Cursor) -> Iterator[Any]:
        if cursor.peek() == "[":
            return cursor.items()
        if cursor.value() is not None:
            self._faults.add("$", cursor.line, FieldError((key, "must be an array")))
        return iter(())

    def _declared_root(self) -> str | None:
        with self._feed.json() as cursor:
            header = {key: _unless_array(cursor) for key in cursor.members()}
        return native.declared(header, _ROOT_KEYS)


def _unless_array(cursor: Cursor) -> Any:
    if cursor.peek() != "[":
        return cursor.value()
    cursor.skip()
    return None
