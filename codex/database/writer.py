"""Sends changes to Neo4j in batches, while the caller works out the next ones."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from codex.database.connection import Transaction
from codex.database.pipeline import Pipeline
from codex.database.project import Project
from codex.database.queries import cypher
from codex.model.generated.vocabulary import LABELS_OF_CLASS
from codex.model.ids import class_of, quote_id
from codex.model.rows import Link, Properties
from codex.support.progress import Advance

BATCH_SIZE = 5_000
_WORTH_ITS_OWN_PLAN = 1_000
_SENT_TOGETHER = 500
_REMEMBERED_ELEMENTS = 1_200_000  # About 250 MB. Beyond it, ends are found by IRI.

_Send = Callable[[Transaction, str, list[Any]], None]
_Batch = Callable[[Transaction], None]


class Writer:
    """Takes every entity before any relationship. `size` is the most that it will be given."""

    def __init__(
        self, project: Project, token: str, advance: Advance, size: int | None = None
    ) -> None:
        self._project = project
        self._token = token
        self._advance = advance
        self._pipeline = Pipeline()
        self._waiting: dict[tuple[_Send, str], list[Any]] = defaultdict(list)
        self._elements: dict[str, str] = {}
        self._doomed: list[str] = []
        self._linking = False
        # After an ordinary edit, commits would cost more than the changes do.
        self._together: list[_Batch] | None = [] if size and size <= _SENT_TOGETHER else None

    def entity(self, entity_id: str, properties: Properties | None, is_new: bool) -> None:
        """Create, replace or, with no properties, delete an entity."""
        if properties is None:
            self._doomed.append(entity_id)
            return
        row = {**properties, "iri": self._iri(entity_id), "project": self._project.name}
        send = self._create_entities if is_new else self._replace_entities
        self._add(send, class_of(entity_id) or "", row)

    def relationship(self, link: Link, properties: Properties | None, is_new: bool) -> None:
        """Create, replace or, with no properties, delete a relationship."""
        if not self._linking:
            self._end_stage()
            self._linking = True
        # A claimed SIMILAR_TO takes the place of one that an analysis derived.
        creating = is_new and link.relation != "SIMILAR_TO"
        send = self._create_relationships if creating else self._replace_relationships
        self._add(send, link.relation, (link, properties))

    def flush(self) -> None:
        """Call it after the last change."""
        self._end_stage()
        # Last, so that no single transaction has to detach all the relationships of a hub.
        for entity_id in self._doomed:
            self._add(self._delete_entities, "", self._iri(entity_id))
        self._end_stage()

    def wait(self) -> None:
        if batches := self._together:
            self._project.write(lambda tx: [batch(tx) for batch in batches], self._token)
        self._pipeline.wait()

    def close(self) -> None:
        self._pipeline.close()

    def _add(self, send: _Send, kind: str, row: Any) -> None:
        rows = self._waiting[send, kind]
        rows.append(row)
        if len(rows) >= BATCH_SIZE:
            self._submit((send, kind))

    def _end_stage(self) -> None:
        for key in list(self._waiting):
            self._submit(key)
        self._pipeline.next_stage()

    def _submit(self, key: tuple[_Send, str]) -> None:
        (send, kind), rows = key, self._waiting.pop(key)
        locks_last = send == self._create_relationships or (
            send == self._create_entities and len(rows) >= _WORTH_ITS_OWN_PLAN
        )

        def batch(transaction: Transaction) -> None:
            send(transaction, kind, rows)

        def commit() -> None:
            (self._project.append if locks_last else self._project.write)(batch, self._token)
            self._advance(len(rows))

        if self._together is None:
            self._pipeline.submit(commit)
        else:
            self._together.append(batch)

    def _create_entities(self, transaction: Transaction, kind: str, rows: list[Properties]) -> None:
        labels = LABELS_OF_CLASS[kind]
        if len(rows) < _WORTH_ITS_OWN_PLAN:
            [made] = transaction.rows("internal/store/create_entities", rows=rows, labels=labels)
        else:
            [made] = transaction.run(_spelled_out(labels, set().union(*rows)), {"rows": rows})
        if len(self._elements) < _REMEMBERED_ELEMENTS:
            self._elements.update(zip((row["id"] for row in rows), made["elements"], strict=True))

    def _replace_entities(self, transaction: Transaction, kind: str, rows: list[Any]) -> None:
        transaction.rows("internal/store/replace_entities", rows=rows, labels=LABELS_OF_CLASS[kind])

    def _delete_entities(self, transaction: Transaction, _kind: str, iris: list[str]) -> None:
        transaction.rows("internal/store/delete_entities", rows=iris)

    def _replace_relationships(
        self, transaction: Transaction, relation: str, links: list[tuple[Link, Properties | None]]
    ) -> None:
        rows = [[self._iri(old.source), self._iri(old.target), old.label] for old, _ in links]
        transaction.rows("internal/store/delete_relationships", rows=rows, relation=relation)
        self._create_relationships(transaction, relation, [(x, new) for x, new in links if new])

    def _create_relationships(
        self, transaction: Transaction, relation: str, links: list[tuple[Link, Properties]]
    ) -> None:
        by_element, by_iri = [], []
        for link, properties in links:
            source, target = self._elements.get(link.source), self._elements.get(link.target)
            if source and target:
                by_element.append([source, target, properties])
            else:
                by_iri.append([self._iri(link.source), self._iri(link.target), properties])
        for query, rows in (
            ("create_relationships_by_element", by_element),
            ("create_relationships", by_iri),
        ):
            if rows:
                transaction.rows(f"internal/store/{query}", rows=rows, relation=relation)

    def _iri(self, entity_id: str) -> str:
        return self._project.prefix + quote_id(entity_id)


def _spelled_out(labels: tuple[str, ...], slots: set[str]) -> str:
    """Both come from the ontology, never from a user."""
    properties = ", ".join(f"`{slot}`: row.`{slot}`" for slot in sorted(slots))
    return cypher("internal/store/create_many_entities").replace(
        "Entity {iri: row.iri}", f"{':'.join(labels)} {{{properties}}}"
    )
