"""Entities of the graph as a `{nodes, links}` document."""

from collections.abc import Iterable
from typing import Any

from codex.database.reader import Reader
from codex.model.generated.vocabulary import PRIVATE_SLOTS, RELATIONS
from codex.model.ids import class_of
from codex.session import Session
from codex.sources.graphs.loader import IMPACT_STEP, graphs_folder, node_id
from codex.sources.graphs.merge import Graph, Item
from codex.support.answer import Answer

_BOOKKEEPING = ("iri", "project", "embedding_model", "hash", "evidence")
_MAX_TEXT = 300


def subgraph(
    session: Session, ids: Iterable[str], *, neighbours: int = 0, sync: bool = True
) -> Answer[Graph]:
    """The entities with these ids, up to `neighbours` next to them, and every link among them.

    A node has `id`, `name`, `entityType` (its class) and the properties that are not private. A
    link has `source`, `target`, `label` (its type), `confidence` and `evidence`.
    """
    wanted = list(dict.fromkeys(ids))
    own_files = f"{graphs_folder(session.settings)}/"
    return session.answer(lambda reader: _read(reader, wanted, neighbours, own_files), sync=sync)


def with_own_ids(graph: Graph) -> Graph:
    """Give the nodes of named graphs their own ids back, so that they merge with the originals."""
    return graph | {
        "nodes": [node | {"id": node_id(node["id"])} for node in graph["nodes"]],
        "links": [
            link | {end: node_id(link[end]) for end in ("source", "target")}
            for link in graph["links"]
        ],
    }


def _read(reader: Reader, ids: list[str], neighbours: int, own_files: str) -> Graph:
    if neighbours > 0:
        near = [
            row["id"] for row in reader.rows("graphs/neighbours", ids=ids, limit=neighbours + 1)
        ]
        if len(near) > neighbours:
            reader.warn(f"there are more neighbours than the {neighbours:,} shown")
        ids = ids + near[:neighbours]
    nodes = [_node(row["entity"]) for row in reader.rows("graphs/nodes", ids=ids)]
    if missing := sorted(set(ids) - {node["id"] for node in nodes}):
        more = f" and {len(missing) - 5:,} more" if len(missing) > 5 else ""
        reader.warn(f"the graph has no {', '.join(missing[:5])}{more}")
    rows = reader.rows("graphs/links", ids=ids, relations=[*sorted(RELATIONS), IMPACT_STEP])
    return {"nodes": nodes, "links": [_link(row, own_files) for row in rows]}


def _node(entity: dict[str, Any]) -> Item:
    kind = class_of(entity["id"]) or ""
    hidden = (*_BOOKKEEPING, *PRIVATE_SLOTS.get(kind, ()))
    fields = {key: entity[key] for key in sorted(entity) if key not in hidden}
    if len(text := fields.get("text") or "") > _MAX_TEXT:
        fields["text"] = f"{text[:_MAX_TEXT]}…"
    if kind == "GraphNode":
        kind = fields.pop("kind", None) or kind
    return _given({"id": entity["id"], "name": entity["name"], "entityType": kind, **fields})


def _link(row: dict[str, Any], own_files: str) -> Item:
    """A named graph's file is where its link is kept, not evidence for it."""
    evidence = [item for item in row["evidence"] or () if not item.startswith(own_files)]
    return _given({**row, "evidence": evidence})


def _given(item: Item) -> Item:
    return {key: value for key, value in item.items() if value is not None}
