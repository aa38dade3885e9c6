"""Answers as tool results: structured, small enough for a model's context, and with any graph."""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial, wraps
from typing import Any, NamedTuple, ParamSpec

import msgspec
from mcp.types import CallToolResult, EmbeddedResource, TextContent, TextResourceContents

from codex.errors import CodexError
from codex.support.answer import Answer, envelope

P = ParamSpec("P")
_Form = Callable[[], tuple[Any, list[str]]]
"""Gives the data at one length, and what was cut for that."""

MAX_CHARACTERS = 20_000
MAX_GRAPH_CHARACTERS = 200_000
_FIRST_ITEM_LIMIT = 512
_CHARACTERS_PER_ITEM = 200
_MOST_WARNINGS = 10
_LONGEST_WARNING = 300
# For the protocol's own frame, and the warning that a graph was left out.
_RESERVED = 600
# What stays of each running task, when they do not all fit whole.
_SHORT_FORMS = (("id", "type", "name", "status", "depth"), ("id", "type", "status"), ("id",))
_GRAPH_LEFT_OUT = "the graph did not fit: call again with `with_graph` true to have it attached"


class Reply(NamedTuple):
    answer: Answer[Any]
    draw: Callable[[], Answer[Any]] | None = None
    running: Sequence[object] = ()
    """The running tasks among the data. None is cut: they are whom a change collides with."""
    indivisible: bool = False
    """A part of it would mislead, so only one of its two copies counts towards the limit."""


def result(reply: Reply, with_graph: bool | None = None, for_chat: bool = False) -> CallToolResult:
    """The command's JSON envelope, both as structured content and as text.

    By default a graph is attached if it fits. codex's own chat shows a model only the text, and
    always takes the graph.
    """
    size = _text_size if for_chat or reply.indivisible else _whole_size
    wanted = for_chat if with_graph is None else with_graph
    graph = reply.draw() if reply.draw and with_graph is not False else None
    attached = _attachment(graph.data) if graph and graph.data["nodes"] else None
    warnings = [*reply.answer.warnings, *(graph.warnings if graph else ())]
    if attached and wanted and len(_json(graph and graph.data)) > MAX_GRAPH_CHARACTERS:
        attached = None
        warnings.insert(0, "the graph was too large to attach: ask a narrower question")
    warnings = _few(list(dict.fromkeys(warnings)))

    @cache
    def attempt(form: _Form) -> tuple[int, dict[str, Any]]:
        data, cuts = form()
        document = envelope(Answer(data, (*cuts, *warnings), reply.answer.complete and not cuts))
        return MAX_CHARACTERS - _RESERVED - size(document), document

    whole, *shorter = _ever_shorter(reply)
    room, document = attempt(whole)
    if room < 0:
        longest = bisect_left(shorter, True, hi=len(shorter) - 1, key=lambda x: attempt(x)[0] >= 0)
        room, document = attempt(shorter[longest])
    if attached and not wanted and len(attached.model_dump_json()) > room:
        attached = None
        document["warnings"].append(_GRAPH_LEFT_OUT)
    text = TextContent(type="text", text=_json(document))
    content: list[Any] = [text, attached] if attached else [text]
    return CallToolResult(content=content, structured_content=document)


def explaining(tool: Callable[P, CallToolResult]) -> Callable[P, CallToolResult]:
    """Give the model the cause and cure of a failure, which the SDK would hide."""

    @wraps(tool)
    def run(*args: P.args, **kwargs: P.kwargs) -> CallToolResult:
        try:
            return tool(*args, **kwargs)
        except (CodexError, OSError) as error:
            message = str(error)[: MAX_CHARACTERS // 4]
            code = error.code if isinstance(error, CodexError) else "io_error"
            return CallToolResult(
                content=[TextContent(type="text", text=message)],
                structured_content={"success": False, "error": message, "code": code},
                is_error=True,
            )

    return run


def _text_size(document: Any) -> int:
    return len(_json(document))


def _whole_size(document: Any) -> int:
    """Clients differ in which of the two copies they show a model, and some show both."""
    return len(_json(_json(document))) + len(json.dumps(document, ensure_ascii=False))


def _attachment(graph: Any) -> EmbeddedResource:
    from codex.sources.graphs.document import MIME_TYPE

    contents = TextResourceContents(uri="codex://result", mime_type=MIME_TYPE, text=_json(graph))
    return EmbeddedResource(type="resource", resource=contents)


def _few(warnings: list[str]) -> list[str]:
    shown = [
        each if len(each) <= _LONGEST_WARNING else f"{each[:_LONGEST_WARNING]}…"
        for each in warnings[:_MOST_WARNINGS]
    ]
    more = len(warnings) - len(shown)
    return [*shown, f"{more:,} more warnings were cut"] if more else shown


def _ever_shorter(reply: Reply) -> Iterator[_Form]:
    """The data whole, then with lists and texts shortened alike."""
    data = msgspec.to_builtins(reply.answer.data, enc_hook=str)
    kept, notes = _running_tasks(reply)

    def shortened(items: int) -> tuple[Any, list[str]]:
        cuts: dict[str, str] = {}
        short = _shorten(data, items, "data", cuts, kept)
        return short, [*list(cuts.values())[:_MOST_WARNINGS], *notes]

    yield lambda: (data, [])
    items = _FIRST_ITEM_LIMIT
    while items:
        yield partial(shortened, items)
        items = items * 3 // 4
    if not kept:
        yield lambda: (None, ["`data` is too large to return: ask a narrower question"])


def _running_tasks(reply: Reply) -> tuple[dict[str, Any], list[str]]:
    """By id, in the longest form that leaves room for something else."""
    whole = msgspec.to_builtins(reply.running, enc_hook=str)
    tasks, notes = whole, []
    for keys in _SHORT_FORMS:
        if _whole_size(tasks) <= MAX_CHARACTERS * 2 // 3:
            break
        tasks = [{key: task[key] for key in keys if key in task} for task in whole]
        notes = [f"each running task was cut to its {', '.join(keys)}"]
    return {task["id"]: task for task in tasks}, notes


def _shorten(
    value: Any, items: int, name: str, cuts: dict[str, str], kept: Mapping[str, Any]
) -> Any:
    if _is_kept(value, kept):
        return kept[value["id"]]
    if isinstance(value, dict):
        return {key: _shorten(item, items, key, cuts, kept) for key, item in value.items()}
    if isinstance(value, list | tuple):
        later = [kept[item["id"]] for item in value[items:] if _is_kept(item, kept)]
        if len(value) > items + len(later):
            cut = f"`{name}` was cut to the first {items} of {len(value):,} items"
            cuts.setdefault(name, f"{cut}, and every running task" if later else cut)
        return [_shorten(item, items, name, cuts, kept) for item in value[:items]] + later
    if isinstance(value, str) and len(value) > (length := items * _CHARACTERS_PER_ITEM):
        cuts.setdefault(name, f"`{name}` was cut to {length:,} of {len(value):,} characters")
        return value[:length]
    return value


def _is_kept(value: Any, kept: Mapping[str, Any]) -> bool:
    return bool(kept) and isinstance(value, dict) and value.get("id") in kept


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
