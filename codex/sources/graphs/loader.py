"""Named graphs as a source."""

import posixpath
from collections.abc import Iterator
from typing import Any

from codex.model.generated import make
from codex.model.generated.vocabulary import PRIVATE_CLASSES
from codex.model.ids import class_of
from codex.model.records import Record
from codex.settings import Settings
from codex.sources.base import BaseLoader, Parsed, Source
from codex.sources.graphs.document import as_graph, read_json, title_of
from codex.sources.graphs.merge import LINK_KEY, Graph, Item, as_text
from codex.sources.listing import Listing

_NODE_PREFIX = "node:"
_NAMING_A_FACILITY = ("path:", "tree:", "tool:", "package:", "exploration:")


def graphs_folder(settings: Settings) -> str:
    return posixpath.normpath(f"{settings.paths.data}/graphs")


def graph_files(settings: Settings, listing: Listing) -> dict[str, str]:
    """The path of each named graph."""
    folder = graphs_folder(settings)
    return {
        posixpath.basename(path)[: -len(".json")]: path
        for path in listing.under(folder)
        if posixpath.dirname(path) == folder and path.lower().endswith(".json")
    }


def entity_id(node_id: str) -> str:
    """A node's id in Neo4j: its own when that is one of ours."""
    return node_id if _is_ours(node_id) else _NODE_PREFIX + node_id


def node_id(entity_id: str) -> str:
    """The id that a named graph has for an entity."""
    own = entity_id.removeprefix(_NODE_PREFIX)
    return entity_id if _is_ours(own) else own


def private_ids(graph: Graph) -> list[str]:
    """The ids that are private themselves: the paths of facilities."""
    ids = {node["id"] for node in graph["nodes"]}
    ids |= {link[end] for link in graph["links"] for end in ("source", "target")}
    return sorted(each for each in ids if class_of(entity_id(each)) in PRIVATE_CLASSES)


def _is_ours(node_id: str) -> bool:
    """KEGG's `path:hsa04010` is no path of a facility."""
    return bool(class_of(node_id)) and (
        "#" in node_id or not node_id.startswith(_NAMING_A_FACILITY)
    )


class GraphLoader(BaseLoader):
    name = "graphs"
    precedence = 0

    def find(self, listing: Listing) -> Iterator[Source]:
        return map(Source.of, graph_files(self.settings, listing).values())

    def parse(self, source: Source) -> Iterator[Parsed]:
        document = read_json(self.settings.root / source.name, source.name)
        graph = as_graph(document, source.name)
        name = posixpath.basename(source.name)[: -len(".json")]
        # A saved answer's title is its question, which would put the path in a public export.
        title = None if private_ids(graph) else title_of(document)
        yield make.graph(f"graph:{name}", name=name, description=title)
        for node in graph["nodes"]:
            joined = entity_id(node["id"])
            yield make.relationship(f"graph:{name}", "CONTAINS", joined)
            # A saved copy of a plan or file goes stale, so it claims nothing about the real one.
            if class_of(joined) == "GraphNode":
                yield _node(joined, node, source)
        for link in graph["links"]:
            yield _link(link, source)


def _node(joined: str, node: Item, source: Source) -> Record:
    metadata = _metadata(node, ("id", "name"))
    text = metadata.get("description")
    return make.node(
        joined,
        name=_text(node.get("name")),
        kind=_text(node.get("entityType") or node.get("type")),
        text=text if isinstance(text, str) else None,
        evidence=_evidence(node, source),
        metadata=metadata or None,
    )


def _link(link: Item, source: Source) -> Record:
    confidence = link.get("confidence")
    return make.relationship(
        entity_id(link["source"]),
        "LINKED",
        entity_id(link["target"]),
        label=link.get("label"),
        confidence=_fraction(confidence),
        evidence=_evidence(link, source),
        metadata=_metadata(link, LINK_KEY) or None,
    )


def _metadata(item: Item, taken: tuple[str, ...]) -> Item:
    """The item's other fields, beside those of its own `metadata` where no name clashes."""
    fields = {key: value for key, value in item.items() if key not in (*taken, "evidence")}
    inner = fields.get("metadata")
    if isinstance(inner, dict) and fields.keys().isdisjoint(inner):
        del fields["metadata"]
        fields |= inner
    return fields


def _evidence(item: Item, source: Source) -> list[str]:
    return [source.name, *map(as_text, item.get("evidence", ()))]


def _fraction(value: Any) -> float | None:
    return float(value) if type(value) in (int, float) and 0 <= value <= 1 else None


def _text(value: object) -> str | None:
    return None if value in (None, "") else as_text(value)
