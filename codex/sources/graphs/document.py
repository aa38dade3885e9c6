"""Reads knowledge graphs: bare, as artifacts, or anywhere in a tool's result."""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from codex.errors import InputError
from codex.sources.graphs import spellings
from codex.sources.graphs.merge import CONFLICTS, LINK_KEY, NODE_KEY, Graph, Item, merge
from codex.support.density import limit_json_values
from codex.support.text import read_text
from codex.support.versioned import (
    check_version,
)

MIME_TYPE = "application/vnd.knowledge-graph"
MIME_TYPES = (MIME_TYPE, "application/vnd.ant.knowledge-graph")
FORMAT_KEY = "codex_graph_format"
FORMAT_VERSION = 1

MAX_BYTES = 64 * 2**20
MAX_DEPTH = 50
MAX_ID_BYTES = 2000

_FENCED = re.compile(r"```\w* *(\n.*)```", re.DOTALL)
_WRAPPERS = (
    *("result", "artifacts", "content", "resource", "structuredContent"),
    *("graph", "data", "elements"),
)


def read_json(path: Path, file: str) -> Any:
    return parse_json(read_text(path, file, MAX_BYTES), file)


def parse_json(text: str, file: str | None = None) -> Any:
    if fenced := _FENCED.fullmatch(text.rstrip()):  # As copied from a model's answer.
        text = fenced[1]
    limit_json_values(text, file)
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"invalid JSON: {error.msg}" if text.strip() else "is empty"
        raise InputError(cause, file, error.lineno) from None
    except RecursionError:
        raise InputError(f"is nested more than {MAX_DEPTH} deep", file) from None
    except ValueError:
        raise InputError("holds a number with too many digits", file) from None
    if isinstance(value, dict):
        check_version(value.get(FORMAT_KEY, FORMAT_VERSION), FORMAT_VERSION, file)
    return value


def as_graph(value: object, file: str | None = None) -> Graph:
    """Every graph in `value`, checked, copied and merged into one."""
    graph = find_graph(value, file)
    if graph is None:
        cause = f"holds no graph: expected `nodes` and `links`, or an artifact of type {MIME_TYPE}"
        raise InputError(cause, file)
    return graph


def find_graph(value: object, file: str | None = None) -> Graph | None:
    """As `as_graph`, for a value that need not hold one."""
    try:
        graphs = [_checked(found) for found in _found(value, 0)]
    except InputError as error:
        raise InputError(error.cause, file) from None
    return merge(*graphs) if graphs else None


def title_of(value: object) -> str | None:
    title = value.get("title") if isinstance(value, dict) else None
    return _copied(title, 0) if isinstance(title, str) else None


def _found(value: object, depth: int) -> Iterator[dict[str, Any]]:
    if depth > MAX_DEPTH:
        raise InputError(f"is nested more than {MAX_DEPTH} deep")
    if isinstance(value, list):
        for item in value:
            yield from _found(item, depth + 1)
    elif not isinstance(value, dict):
        return
    elif _is_graph(value):
        yield value
    elif value.get("type") in MIME_TYPES or value.get("mimeType") in MIME_TYPES:
        content = value.get("content", value.get("text"))
        try:
            content = parse_json(content) if isinstance(content, str) else content
        except InputError as error:
            raise InputError(f"in an artifact's content, {error}") from None
        inside = list(_found(content, depth + 1))
        if not inside:
            raise InputError("an artifact's content has no `nodes` and `links`")
        yield from inside
    else:
        for key in _WRAPPERS:
            yield from _found(value.get(key), depth + 1)


def _is_graph(value: dict[str, Any]) -> bool:
    """A result that counts its `nodes`, or lists web `links`, is no graph."""
    if "nodes" in value:
        return isinstance(value["nodes"], list)
    if _node_list(value) != "nodes":
        return True
    links = value.get("links", value.get("edges"))
    first = links[0] if isinstance(links, list) and links else None
    return isinstance(first, dict) and {"source", "target"} <= first.keys()


def _node_list(graph: dict[str, Any]) -> str:
    """Another key than `nodes` counts only beside links, and only if it lists objects."""
    key = "nodes" if "nodes" in graph else spellings.key_for(graph, *spellings.NODE_LISTS)
    if key is None or key == "nodes" or not isinstance(graph[key], list):
        return "nodes"
    linked = any(spellings.holds_links(graph.get(each)) for each in spellings.link_lists(graph))
    listed = all(
        isinstance(item, dict) and "id" in spellings.usual_node(item) for item in graph[key]
    )
    return key if linked and listed else "nodes"


def _checked(given: dict[str, Any]) -> Graph:
    graph: Graph = _copied(given, 0)
    listed = list(_taken(graph, _node_list(graph)))
    has_ids = any("id" in node for _, node in listed)
    nodes = [_node(node if has_ids else spellings.usual_node(node), at) for at, node in listed]
    known = {node["id"] for node in nodes}
    links, places = [], range(len(nodes))
    for where, item in [each for key in spellings.link_lists(graph) for each in _taken(graph, key)]:
        link = spellings.usual_link(item)
        for end in ("source", "target"):
            if isinstance(link.get(end), dict):  # A force layout puts the node itself there.
                node = _node(link[end], f"the {end} of {where}")
                nodes += [] if node["id"] in known else [node]
                link[end] = node["id"]
            elif not has_ids and str(link.get(end)) not in known and link.get(end) in places:
                link[end] = nodes[int(link[end])]["id"]  # D3 counts nodes that have no id.
            link[end] = _id(link.get(end), end, where)
        label = link.pop("label", None)
        if label not in (None, ""):
            link["label"] = _id(label, "label", where)
        links.append(_tidied(link, LINK_KEY, where))
    return {"nodes": nodes, "links": links, **_tidied(graph, ("nodes", "links"), "the graph")}


def _taken(graph: Graph, key: str) -> Iterator[tuple[str, Item]]:
    items = graph.pop(key, None)
    if not isinstance(items, list | None):
        raise InputError(f"`{key}` must be a list")
    for number, item in enumerate(items or (), 1):
        where = f"item {number} of `{key}`"
        if not isinstance(item, dict):
            raise InputError(f"{where} must be an object")
        yield where, item


def _node(node: Item, where: str) -> Item:
    return _tidied(node | {"id": _id(node.get("id"), "id", where)}, NODE_KEY, where)


def _id(value: object, field: str, where: str) -> str:
    """5594 and "5594" are one id."""
    if value in (None, ""):
        raise InputError(f"{where} has no `{field}`")
    if isinstance(value, bool | list | dict):
        raise InputError(f"the `{field}` of {where} must be text or a number")
    if len(str(value).encode()) > MAX_ID_BYTES:
        raise InputError(f"the `{field}` of {where} is longer than {MAX_ID_BYTES:,} bytes")
    return str(value)


def _tidied(item: Item, identity: tuple[str, ...], where: str) -> Item:
    evidence = item.pop("evidence", None)
    if evidence is not None:
        given = evidence if isinstance(evidence, list) else [evidence]
        item["evidence"] = [each for each in given if each not in (None, "")]
    conflicts = item.get(CONFLICTS, [])
    reserved = (*identity, "evidence", CONFLICTS)
    if not isinstance(conflicts, list) or not all(_is_conflict(c, reserved) for c in conflicts):
        raise InputError(f"`{CONFLICTS}` in {where} is not codex's list of `field` and `others`")
    return item


def _is_conflict(value: object, reserved: tuple[str, ...]) -> bool:
    match value:
        case {"field": [first, *_] as path, "others": list()} if first not in reserved:
            return len(path) <= MAX_DEPTH and all(isinstance(key, str) for key in path)
    return False


def _copied(value: object, depth: int) -> Any:
    """A copy in which equal JSON has one spelling, and all of which can be written as UTF-8."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, float):
        whole = value.is_integer() and abs(value) < 2**53
        return int(value) if whole else value if math.isfinite(value) else None
    if value is None or isinstance(value, int):
        return value
    if depth > MAX_DEPTH:
        raise InputError(f"is nested more than {MAX_DEPTH} deep")
    if isinstance(value, dict):
        return {_copied(str(key), 0): _copied(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_copied(item, depth + 1) for item in value]
    raise InputError(f"holds a {type(value).__name__}, which is not JSON")
