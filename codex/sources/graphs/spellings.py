"""The keys under which other programs write the parts of a graph."""

from typing import Any

from codex.sources.graphs.merge import Item

NODE_LISTS = ("nodes", "vertices", "entities")
LINK_LISTS = ("links", "edges")
OTHER_LINK_LISTS = ("relationships", "relations", "rels", "connections", "arcs", "triples")
"""These may hold anything, so they count only when every item has two ends."""

_IDS = ("id", "key", "identity", "elementid", "nodeid", "name")
_LABELS = (
    *("label", "type", "relation", "relationship", "predicate", "relationtype"),
    *("relationshiptype", "edgetype", "linktype", "rel", "interaction", "kind", "name"),
)
_ENDS = (
    ("source", "target"),
    ("from", "to"),
    ("sourceid", "targetid"),
    ("fromid", "toid"),
    ("fromnode", "tonode"),
    ("startnode", "endnode"),
    ("start", "end"),
    ("src", "dst"),
    ("subject", "object"),
    ("head", "tail"),
)


def key_for(item: Item, *spellings: str) -> str | None:
    """The item's key for the first spelling that has a value, in any case and with any `_`."""
    if item.get(spellings[0]) not in (None, ""):
        return spellings[0]
    keys = {_plain(key): key for key in sorted(item, key=str) if item[key] not in (None, "")}
    return next((keys[each] for each in spellings if each in keys), None)


def holds_links(value: object) -> bool:
    if not (isinstance(value, list) and value):
        return False
    return all(isinstance(item, dict) and _ends(_unwrapped(item)) for item in value)


def link_lists(graph: Item) -> list[str]:
    others = (key for key in graph if _plain(key) in (*LINK_LISTS, *OTHER_LINK_LISTS))
    return [*LINK_LISTS, *(k for k in others if k not in LINK_LISTS and holds_links(graph[k]))]


def usual_node(node: Item) -> Item:
    node = node if "id" in node else _unwrapped(node)
    key = None if "id" in node else key_for(node, *_IDS)
    return node | {"id": node[key]} if key else node


def usual_link(link: Item) -> Item:
    """With `source`, `target` and `label`. The field that gave the label stays as well."""
    link = _unwrapped(link)
    if ends := _ends(link):
        link["source"], link["target"] = link.pop(ends[0]), link.pop(ends[1])
    if link.get("label") in (None, ""):
        texts = {key: value for key, value in link.items() if isinstance(value, str)}
        if (key := key_for(texts, *_LABELS)) and len(link[key]) <= 200:
            link["label"] = link[key]
    return link


def _ends(link: Item) -> tuple[str, str] | None:
    for one, other in _ENDS:
        if (source := key_for(link, one)) and (target := key_for(link, other)):
            return source, target
    return None


def _unwrapped(item: Item) -> Item:
    """Cytoscape keeps an element's fields in `data`."""
    inner: Any = item.get("data")
    if "source" in item or not isinstance(inner, dict) or _ends(item):
        return item
    return {key: value for key, value in item.items() if key != "data"} | inner


def _plain(key: object) -> str:
    return str(key).lower().replace("_", "")
