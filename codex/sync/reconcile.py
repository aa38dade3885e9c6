"""Learns what Neo4j really holds: the one repair for a kill, a wiped database and a lost ledger."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from codex.database.download import stored_entities, stored_relationships
from codex.database.project import Project
from codex.errors import InputError
from codex.model.generated.vocabulary import LABELS_OF_CLASS
from codex.model.ids import class_of, id_from_iri
from codex.model.records import Record, split_place
from codex.model.rows import Properties, entity_record, relationship_record, row_hash
from codex.sync.claims import Claims
from codex.sync.ledger import Ledger
from codex.sync.scan import Scan

_DIFFERS = b""  # Equals no hash, so the row is written again.


def reconcile(project: Project, scan: Scan, ledger: Ledger, claims: Claims) -> None:
    """Replace the ledger's row hashes by those of the database, and have every row compared."""
    rescue = _Rescue(scan, ledger)

    def entities() -> Iterator[tuple[object, ...]]:
        for iri, labels, properties in stored_entities(project):
            entity_id = id_from_iri(iri) or ""
            rescue.consider(properties, partial(entity_record, properties))
            labelled = set(LABELS_OF_CLASS.get(class_of(entity_id) or "", ())) <= set(labels)
            yield entity_id, row_hash(properties) if labelled else _DIFFERS

    def links() -> Iterator[tuple[object, ...]]:
        for link, properties in stored_relationships(project):
            rescue.consider(properties, partial(relationship_record, link, properties))
            yield *link, row_hash(properties), _DIFFERS

    ledger.db.execute("DELETE FROM entities")
    ledger.db.execute("DELETE FROM links")
    ledger.db.executemany("REPLACE INTO entities VALUES (?, ?)", entities())
    ledger.db.executemany(
        "INSERT INTO links VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET hash = ?", links()
    )
    rescue.adopt(claims)
    claims.mark_all_dirty()


class _Rescue:
    """When the ledger is lost while a source is unreadable, its facts are only in Neo4j."""

    def __init__(self, scan: Scan, ledger: Ledger) -> None:
        self._ledger = ledger
        self._owners = {
            file: key
            for key, state in ledger.sources.items()
            if state.fault and not state.parsed and key in scan.sources
            for file in (state.name, *scan.sources[key].source.files)
        }
        self._records: dict[tuple[str, str], list[Record]] = defaultdict(list)

    def consider(self, properties: Properties, record: Callable[[], Record]) -> None:
        for item in properties.get("evidence", ()) if self._owners else ():
            if owner := self._owners.get(split_place(item)[0]):
                self._records[owner].append(record() | {"evidence": [item]})

    def adopt(self, claims: Claims) -> None:
        for key, records in self._records.items():
            state = self._ledger.sources[key]
            with suppress(InputError):  # Rows that someone edited by hand are not worth keeping.
                batch = claims.add_batch(state.name, records)
                self._ledger.save_sources([state._replace(parsed=batch)])
        claims.settle()
