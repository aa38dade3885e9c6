"""Sends changes to Neo4j in batches, while the caller works out the next ones."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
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
_REMEMBERED_ELEMENTS = 1_200_000  # About 250 MB. Beyond it, ends are found by IRI.

_Send = Callable[[str, list[Any]], None]


class Writer:
    """Takes every entity before any relationship."""

    def __init__(self, project: Project, token: str, advance: Advance) -> None:
        self._project = project
        self._token = token
        self._advance = advance
        self._pipeline = Pipeline()
        self._waiting: dict[tuple[_Send, str], list[Any]] = defaultdict(list)
        self._elements: dict[str, str] = {}
        self._doomed: list[str] = []
        self._linking = False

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
        self._pipeline.submit(partial(self._send, *key, self._waiting.pop(key)))

    def _send(self, send: _Send, kind: str, rows: list[Any]) -> None:
        send(kind, rows)
        self._advance(len(rows))

    def _create_entities(self, kind: str, rows: list[Properties]) -> None:
        labels = LABELS_OF_CLASS[kind]
        if len(rows) < _WORTH_ITS_OWN_PLAN:
            (created,) = self._run("create_entities", rows=rows, labels=labels)
        else:
            query = _spelled_out(labels, set().union(*rows))
            (created,) = self._project.append(lambda tx: tx.run(query, {"rows": rows}), self._token)
        if len(self._elements) < _REMEMBERED_ELEMENTS:
            ids = (row["id"] for row in rows)
            self._elements.update(zip(ids, created["elements"], strict=True))

    def _replace_entities(self, kind: str, rows: list[Properties]) -> None:
        self._run("replace_entities", rows=rows, labels=LABELS_OF_CLASS[kind])

    def _delete_entities(self, _kind: str, iris: list[str]) -> None:
        self._run("delete_entities", rows=iris)

    def _create_relationships(self, relation: str, links: list[tuple[Link, Properties]]) -> None:
        self._project.append(partial(self._create, relation, links), self._token)

    def _replace_relationships(
        self, relation: str, links: list[tuple[Link, Properties | None]]
    ) -> None:
        def replace(transaction: Transaction) -> None:
            rows = [[self._iri(old.source), self._iri(old.target), old.label] for old, _ in links]
            transaction.rows("internal/store/delete_relationships", rows=rows, relation=relation)
            self._create(relation, [(link, new) for link, new in links if new], transaction)

        self._project.write(replace, self._token)

    def _create(
        self, relation: str, links: list[tuple[Link, Properties]], transaction: Transaction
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

    def _run(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        return self._project.write(
            lambda tx: tx.rows(f"internal/store/{query}", **parameters), self._token
        )

    def _iri(self, entity_id: str) -> str:
        return self._project.prefix + quote_id(entity_id)


def _spelled_out(labels: tuple[str, ...], slots: set[str]) -> str:
    """Both come from the ontology, never from a user."""
    properties = ", ".join(f"`{slot}`: row.`{slot}`" for slot in sorted(slots))
    return cypher("internal/store/create_many_entities").replace(
        "Entity {iri: row.iri}", f"{':'.join(labels)} {{{properties}}}"
    )
