"""Folds what a sync left dirty, and compares it with what Neo4j is known to hold."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import Any, TypeVar

import msgspec

from codex.model.records import Record
from codex.model.rows import Link, Properties, row_hash, to_properties
from codex.sources.base import BaseLoader
from codex.sync.fold import Claim, Origin, fold_entity, fold_relationship
from codex.sync.ledger import Ledger, SourceState

K = TypeVar("K")

_decode = msgspec.json.Decoder().decode

_DIRTY_ENTITIES = """
    SELECT dirty.id, written.hash,
        CASE WHEN claim.id IS NOT NULL THEN true
        ELSE EXISTS (SELECT 1 FROM link_claims WHERE target = dirty.id AND batch NOT IN held)
            OR EXISTS (SELECT 1 FROM link_claims WHERE source = dirty.id AND batch NOT IN held) END,
        claim.batch, claim.rowid, claim.data
    FROM dirty_entities AS dirty
    LEFT JOIN entities AS written USING (id)
    LEFT JOIN entity_claims AS claim ON claim.id = dirty.id AND claim.batch NOT IN held
    ORDER BY dirty.id
"""
_DIRTY_LINKS = """
    SELECT dirty.source, dirty.relation, dirty.target, dirty.label, written.hash,
        claim.batch, claim.rowid, claim.data
    FROM dirty_links AS dirty
    LEFT JOIN links AS written USING (source, relation, target, label)
    LEFT JOIN link_claims AS claim INDEXED BY link_claims_by_link
        ON (claim.source, claim.relation, claim.target, claim.label)
         = (dirty.source, dirty.relation, dirty.target, dirty.label) AND claim.batch NOT IN held
    ORDER BY dirty.source, dirty.relation, dirty.target, dirty.label
"""
_SAVED_TOGETHER = 2_000


Folded = tuple[K, Record | None, bytes | None]
"""A key, its record unless nothing claims or mentions it any longer, and its written hash."""
Change = tuple[K, Properties | None, bool]
"""A key, its properties unless it is removed, and whether it is new."""


class Diff:
    def __init__(self, ledger: Ledger, loaders: Mapping[str, BaseLoader]) -> None:
        self._db = ledger.db
        self._ledger = ledger
        self._precedences = {name: loader.precedence for name, loader in loaders.items()}
        self._origins: dict[int, Origin] = {}

    def size(self) -> int:
        """How many entities and relationships there are to look at."""
        counts = "SELECT (SELECT count(*) FROM dirty_entities) + (SELECT count(*) FROM dirty_links)"
        return int(self._db.execute(counts).fetchone()[0])

    def folded_entities(self) -> Iterator[Folded[str]]:
        rows = self._db.execute(_DIRTY_ENTITIES)
        for (entity_id, written, alive), group in groupby(rows, itemgetter(0, 1, 2)):
            record = fold_entity(entity_id, self._claims(group)) if alive else None
            yield entity_id, record, written

    def folded_relationships(self) -> Iterator[Folded[Link]]:
        rows = self._db.execute(_DIRTY_LINKS)
        for head, group in groupby(rows, itemgetter(0, 1, 2, 3, 4)):
            claims = self._claims(group)
            yield Link._make(head[:4]), fold_relationship(claims) if claims else None, head[4]

    def entity_changes(self) -> Iterator[Change[str]]:
        return self._changes(self.folded_entities(), "entities", ("id",))

    def relationship_changes(self) -> Iterator[Change[Link]]:
        return self._changes(self.folded_relationships(), "links", Link._fields)

    def _changes(
        self, folded: Iterable[Folded[K]], table: str, columns: tuple[str, ...]
    ) -> Iterator[Change[K]]:
        """Gives each difference, and records it in the ledger as written."""
        forget = f"DELETE FROM {table} WHERE {' AND '.join(f'{name} = ?' for name in columns)}"
        hashes: list[tuple[object, ...]] = []
        for key, record, written in folded:
            key_columns = key if isinstance(key, tuple) else (key,)
            if record is not None:
                properties = to_properties(record)
                if (current := row_hash(properties)) != written:
                    hashes.append((*key_columns, bytearray(current)))
                    yield key, properties, written is None
            elif written is not None:
                self._db.execute(forget, key_columns)
                yield key, None, False
            if len(hashes) >= _SAVED_TOGETHER:
                self._ledger.put(table, hashes)
                hashes.clear()
        self._ledger.put(table, hashes)

    def _claims(self, rows: Iterable[tuple[Any, ...]]) -> list[Claim]:
        return [
            Claim(self._origins.get(row[-3]) or self._origin(row[-3]), row[-2], _decode(row[-1]))
            for row in rows
            if row[-1] is not None
        ]

    @cached_property
    def _sources(self) -> dict[int, SourceState]:
        states = self._ledger.sources.values()
        batches = chain(map(attrgetter("parsed"), states), map(attrgetter("linked"), states))
        return dict(zip(batches, chain(states, states), strict=True))

    def _origin(self, batch: int) -> Origin:
        state = self._sources[batch]
        precedence = self._precedences.get(state.loader, 0)
        origin = Origin(-precedence, state.name, state.loader, batch == state.linked)
        return self._origins.setdefault(batch, origin)
