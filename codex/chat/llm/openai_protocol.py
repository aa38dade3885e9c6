"""OpenAI's Chat Completions, which most other servers speak too."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal
from uuid import uuid4

import httpx2
import msgspec
import openai

from codex.chat.llm.config import ModelEndpoint
from codex.chat.llm.messages import Message, Reply, Tool, ToolCall

FAILURE: type[Exception] = openai.OpenAIError

_STOPS: dict[str, Literal["length", "refusal"]] = {"length": "length", "content_filter": "refusal"}


def stream(
    endpoint: ModelEndpoint,
    key: str,
    http: httpx2.Client,
    messages: Sequence[Message],
    system: str,
    tools: Sequence[Tool],
) -> Iterator[str | Reply]:
    client = openai.OpenAI(
        api_key=key, base_url=endpoint.url, http_client=http, timeout=http.timeout
    )
    # OpenAI's newer models refuse the old name, and other servers ignore the new one.
    limit = "max_completion_tokens" if endpoint.is_vendor else "max_tokens"
    options: dict[str, Any] = {
        "messages": _turns(system, messages),
        limit: endpoint.table.max_tokens,
    }
    if tools:
        options["tools"] = [
            {"type": "function", "function": msgspec.structs.asdict(tool)} for tool in tools
        ]
    if endpoint.table.temperature is not None:
        options["temperature"] = endpoint.table.temperature

    text, stop = "", None
    parts: dict[int, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    with client.chat.completions.create(model=endpoint.name, stream=True, **options) as chunks:
        for choice in (choice for chunk in chunks for choice in chunk.choices or ()):
            stop = choice.finish_reason or stop
            if not choice.delta:
                continue
            if piece := choice.delta.content or choice.delta.refusal:
                text += piece
                yield piece
            for call in choice.delta.tool_calls or ():
                part = parts[call.index if call.index is not None else len(parts)]
                part["id"] = call.id or part["id"]
                if call.function:
                    part["name"] = call.function.name or part["name"]
                    part["arguments"] += call.function.arguments or ""
    if stop is None:
        raise ValueError("the stream ended early")
    calls = tuple(
        ToolCall(part["id"] or f"call_{uuid4().hex[:16]}", part["name"], part["arguments"])
        for part in parts.values()
    )
    yield Reply(
        Message("assistant", text, calls), _STOPS.get(stop) or ("tools" if calls else "end")
    )


def _turns(system: str, messages: Sequence[Message]) -> list[dict[str, Any]]:
    turns: list[dict[str, Any]] = [{"role": "system", "content": system}] if system else []
    for message in messages:
        for result in message.results:
            content = f"Error: {result.text}" if result.is_error else result.text
            turns.append({"role": "tool", "tool_call_id": result.call_id, "content": content})
        if message.calls:
            calls = list(map(_call, message.calls))
            turns.append(
                {"role": "assistant", "content": message.text or None, "tool_calls": calls}
            )
        elif message.text and turns and turns[-1]["role"] == message.role:
            # Many chat templates refuse two turns in a row by one role.
            turns[-1]["content"] = f"{turns[-1]['content']}\n\n{message.text}"
        elif message.text:
            turns.append({"role": message.role, "content": message.text})
    return turns


def _call(call: ToolCall) -> dict[str, Any]:
    """Servers parse the arguments of earlier calls, so broken ones go back empty."""
    function = {"name": call.name, "arguments": json.dumps(call.parsed() or {}, ensure_ascii=False)}
    return {"id": call.id, "type": "function", "function": function}
