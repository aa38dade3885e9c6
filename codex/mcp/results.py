"""Answers as tool results: structured, bounded, and with any graph attached."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, ParamSpec

import msgspec
from mcp.types import (
    CallToolResult,
    ContentBlock,
    EmbeddedResource,
    TextContent,
    TextResourceContents,
)

from codex.errors import CodexError
from codex.sources.graphs.document import MIME_TYPE
from codex.support.answer import Answer, envelope

P = ParamSpec("P")

MAX_CHARACTERS = 20_000
MAX_GRAPH_CHARACTERS = 200_000
_FIRST_ITEM_LIMIT = 512
_CHARACTERS_PER_ITEM = 200


def result(
    answer: Answer[Any], graph: Answer[Any] | None = None, running: Sequence[object] = ()
) -> CallToolResult:
    """The command's JSON envelope, both as structured content and as text.

    The `running` tasks among the data are never cut: they are whom a change collides with.
    """
    kept = {task["id"]: task for task in msgspec.to_builtins(running, enc_hook=str)}
    data, cuts = bounded(msgspec.to_builtins(answer.data, enc_hook=str), kept=kept)
    warnings = list(dict.fromkeys([*answer.warnings, *(graph.warnings if graph else ())]))
    warnings, more_cuts = bounded(warnings, MAX_CHARACTERS // 8, "warnings")
    attached: list[ContentBlock] = []
    if graph and graph.data["nodes"]:
        if len(text := _json(graph.data)) > MAX_GRAPH_CHARACTERS:
            cuts.append("the graph was too large to attach: ask a narrower question")
        else:
            contents = TextResourceContents(uri="codex://result", mime_type=MIME_TYPE, text=text)
            attached.append(EmbeddedResource(type="resource", resource=contents))
    document = envelope(Answer(data, (*cuts, *warnings, *more_cuts), answer.complete and not cuts))
    content = [TextContent(type="text", text=_json(document)), *attached]
    return CallToolResult(content=content, structured_content=document)


def explaining(tool: Callable[P, CallToolResult]) -> Callable[P, CallToolResult]:
    """Give the model the cause and cure of a failure, which the SDK would hide."""

    @wraps(tool)
    def run(*args: P.args, **kwargs: P.kwargs) -> CallToolResult:
        try:
            return tool(*args, **kwargs)
        except (CodexError, OSError) as error:
            message = str(error)[:MAX_CHARACTERS]
            code = error.code if isinstance(error, CodexError) else "io_error"
            return CallToolResult(
                content=[TextContent(type="text", text=message)],
                structured_content={"success": False, "error": message, "code": code},
                is_error=True,
            )

    return run


def bounded(
    value: Any,
    limit: int = MAX_CHARACTERS,
    name: str = "data",
    kept: Mapping[str, Any] | None = None,
) -> tuple[Any, list[str]]:
    """Shorten lists and texts alike until the value fits. Also gives what was cut.

    The items in `kept`, by id, stay whole and do not count towards the limit.
    """
    kept = kept or {}
    limit += sum(len(_json(item)) + 1 for item in kept.values())
    cuts: dict[str, str] = {}
    shortened, items = value, _FIRST_ITEM_LIMIT
    while len(_json(shortened)) > limit:
        if not items:
            return None, [f"`{name}` is too large to return: ask a narrower question"]
        cuts = {}
        shortened = _shorten(value, items, name, cuts, kept)
        items = items * 3 // 4
    return shortened, list(cuts.values())[:10]


def _shorten(
    value: Any, items: int, name: str, cuts: dict[str, str], kept: Mapping[str, Any]
) -> Any:
    if _is_kept(value, kept):
        return value
    if isinstance(value, dict):
        return {key: _shorten(item, items, key, cuts, kept) for key, item in value.items()}
    if isinstance(value, list | tuple):
        later = [item for item in value[items:] if _is_kept(item, kept)]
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
