"""A tool's result, as text for the model and a graph for the conversation."""

import json
from typing import Any, NamedTuple

from codex.errors import InputError
from codex.sources.graphs.document import MIME_TYPES, find_graph
from codex.sources.graphs.merge import Graph, as_text, merge
from codex.sources.graphs.text import render

MAX_CHARACTERS = 24_000
GRAPH_TOKENS = 4_000


class Outcome(NamedTuple):
    text: str
    is_error: bool = False
    graph: Graph | None = None
    faults: tuple[str, ...] = ()


def read_result(tool: str, result: dict[str, Any], *, ours: bool) -> Outcome:
    """`result` is as on the wire. Our own tools attach their graph, and say it in text too."""
    artifacts = result.get("artifacts")
    parts = [*result.get("content", ()), *(artifacts if isinstance(artifacts, list) else ())]
    structured = result.get("structuredContent")
    texts = [text for part in parts if (text := _text_of(part))]
    if structured and not texts:
        texts.append(as_text(structured))
    text = "\n".join(texts).encode(errors="replace").decode()
    if len(text) > MAX_CHARACTERS:
        text = f"{text[:MAX_CHARACTERS]}\n[Cut: {len(text) - MAX_CHARACTERS:,} more characters.]"
    if result.get("isError"):
        return Outcome(text, is_error=True)

    graphs, faults = [], []
    for part in parts if ours else (*parts, structured, *map(_json_in, texts)):
        try:
            graphs.append(find_graph(part))
        except InputError as error:
            faults.append(f"a graph from {tool} was not merged: {error}")
    graph = merge(*filter(None, graphs))
    if not (graph["nodes"] or graph["links"]):
        return Outcome(text, faults=tuple(dict.fromkeys(faults)))
    if not ours:
        text = f"{text}\n{render(tool, graph, GRAPH_TOKENS, tag='tool_graph').text}".lstrip()
    return Outcome(text, graph=graph, faults=tuple(dict.fromkeys(faults)))


def _text_of(part: Any) -> str | None:
    match part:
        case {"type": "text", "text": str(text)}:
            return text
        case {"resource": {"mimeType": kind}} | {"type": kind} if kind in MIME_TYPES:
            return None
        case {"resource": {"text": str(text)}} | {"content": str(text)}:
            return text
        case {"type": "resource_link", "uri": uri}:
            return f"[A link to {uri}]"
        case {"type": kind}:
            return f"[Content of type {kind} was left out.]"
    return None


def _json_in(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
