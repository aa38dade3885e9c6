"""Named graphs as a source."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from codex.model.generated import make
from codex.model.generated.vocabulary import PRIVATE_CLASSES, RELATIONS
from codex.model.ids import class_of
from codex.model.records import Record
from codex.settings import Settings
from codex.sources.base import BaseLoader, Notice, Parsed, Source
from codex.sources.graphs.document import as_graph, read_json, title_of
from codex.sources.graphs.merge import LINK_KEY, Graph, Item, as_text
from codex.sources.graphs.spellings import holds_links, key_for
from codex.sources.listing import Listing

IMPACT_STEP = "AFFECTS"
"""The label of a step of an impact answer that is no stored relationship."""
PAGE_NOTE = "saved from the page"

_NODE_PREFIX = "node:"
_UNMISTAKABLE = re.compile(
    r"node:|plan:\d+$|(plan|agent):.*:|(file|artifact|symbol):.*[./:]|.*#", re.DOTALL
)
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


def entity_id(node_id: str, name: object = None) -> str:
    """A node's id in Neo4j: its own when that is one of ours."""
    return node_id if _is_ours(node_id, name) else _NODE_PREFIX + node_id


def entity_ids(graph: Graph) -> dict[str, str]:
    """`entity_id` of every node, and of every end of a link."""
    ends = {link[end] for link in graph["links"] for end in ("source", "target")}
    names = dict.fromkeys(ends) | {node["id"]: _name(node) for node in graph["nodes"]}
    return {own: entity_id(own, name) for own, name in names.items()}


def node_id(entity_id: str) -> str:
    """The id that a named graph has for an entity."""
    own = entity_id.removeprefix(_NODE_PREFIX)
    return entity_id if class_of(own) and _UNMISTAKABLE.match(own) else own


def is_view(name: str, note: object) -> bool:
    """Whether a graph is the snapshot that the page takes of a view to pin it."""
    return name.startswith("view-") and str(note).startswith(PAGE_NOTE)


def private_ids(graph: Graph) -> list[str]:
    """The ids that are private themselves: the paths of facilities."""
    ids = {node["id"] for node in graph["nodes"]}
    ids |= {link[end] for link in graph["links"] for end in ("source", "target")}
    return sorted(each for each in ids if class_of(entity_id(each)) in PRIVATE_CLASSES)


def _is_ours(node_id: str, name: object) -> bool:
    """KEGG's `path:hsa04010` is no path of a facility, nor `plan:gold`, "Gold rate", a plan."""
    if not class_of(node_id):
        return False
    if _UNMISTAKABLE.match(node_id):
        return True
    said = " ".join(str(name or node_id).casefold().split())
    repeats_id = said in (node_id.casefold(), node_id.partition(":")[2].casefold())
    return repeats_id and not node_id.startswith(_NAMING_A_FACILITY)


def _without_copies(graph: Graph) -> Graph:
    """What a graph adds to the project. Copies from codex's own answers would only go stale."""
    typed = {n["id"] for n in graph["nodes"] if n.get("entityType", "") == class_of(n["id"])}
    links, copies = [], {own for own in typed if _UNMISTAKABLE.match(own)}
    for link in graph["links"]:
        ends = {link["source"], link["target"]}
        if ends <= typed and link.get("label") in (*RELATIONS, IMPACT_STEP):
            copies |= ends
        else:
            links.append(link)
    used = {link[end] for link in links for end in ("source", "target")}
    nodes = [node for node in graph["nodes"] if node["id"] not in copies]
    return {"nodes": nodes + [{"id": own} for own in sorted(copies & used)], "links": links}


class GraphLoader(BaseLoader):
    name = "graphs"
    version = 2
    precedence = 0

    def find(self, listing: Listing) -> Iterator[Source]:
        return map(Source.of, graph_files(self.settings, listing).values())

    def parse(self, source: Source) -> Iterator[Parsed]:
        document = read_json(self.settings.root / source.name, source.name)
        graph = as_graph(document, source.name)
        name = posixpath.basename(source.name)[: -len(".json")]
        if isinstance(document, dict) and is_view(name, document.get("note")):
            return
        for key in graph:
            if key not in ("nodes", "links") and holds_links(graph[key]):
                yield Notice(f"`{key}` is not read as links: if it holds some, call it `links`")
        # A saved answer's title is its question, which would put the path in a public export.
        title = None if private_ids(graph) else title_of(document)
        yield make.graph(f"graph:{name}", name=name, description=title)
        graph = _without_copies(graph)
        ids = entity_ids(graph)
        for node in graph["nodes"]:
            joined = ids[node["id"]]
            yield make.relationship(f"graph:{name}", "CONTAINS", joined)
            # A saved copy of a plan or file goes stale, so it claims nothing about the real one.
            if class_of(joined) == "GraphNode":
                yield _node(joined, node, source)
        for link in graph["links"]:
            yield _link(link, ids, source)


def _node(joined: str, node: Item, source: Source) -> Record:
    metadata = _metadata(node, ("id", "name"))
    text = metadata.get("description")
    return make.node(
        joined,
        name=_name(node),
        kind=_text(node.get("entityType") or node.get("type")),
        text=text if isinstance(text, str) else None,
        evidence=_evidence(node, source),
        metadata=metadata or None,
    )


def _name(node: Item) -> str | None:
    key = key_for(node, "name", "label", "title", "caption", "displayname")
    return _text(node[key]) if key else None


def _link(link: Item, ids: dict[str, str], source: Source) -> Record:
    confidence = link.get("confidence")
    return make.relationship(
        ids[link["source"]],
        "LINKED",
        ids[link["target"]],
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
