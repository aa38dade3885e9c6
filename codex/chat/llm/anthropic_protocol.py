"""Anthropic's Messages API."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import anthropic
import httpx2

from codex.chat.llm.config import ModelEndpoint
from codex.chat.llm.messages import Message, Reply, Tool, ToolCall, binding

FAILURE: type[Exception] = anthropic.AnthropicError

_STOPS: dict[str, Literal["length", "refusal"]] = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "refusal",
}
_FIELD_OF_DELTA = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}


def stream(
    endpoint: ModelEndpoint,
    key: str,
    http: httpx2.Client,
    messages: Sequence[Message],
    system: str,
    tools: Sequence[Tool],
) -> Iterator[str | Reply]:
    client = anthropic.Anthropic(
        api_key=key,
        base_url=endpoint.url,
        http_client=http,
        timeout=http.timeout,
        max_retries=0,
        open_telemetry=False,
    )
    options: dict[str, Any] = {}
    if system:
        options["system"] = system
    if tools:
        options["tools"] = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in tools
        ]
    setting = binding("anthropic", endpoint.url, endpoint.name, options)
    options["messages"] = _turns(messages, setting)
    options["extra_body"] = endpoint.parameters
    if endpoint.is_vendor:
        options["cache_control"] = {"type": "ephemeral"}

    blocks: dict[int, dict[str, Any]] = {}
    stop = None
    with client.messages.create(
        model=endpoint.name, max_tokens=endpoint.table.max_tokens, stream=True, **options
    ) as events:
        for event in events:
            if event.type == "content_block_start":
                blocks[event.index] = event.content_block.to_dict()
            elif event.type == "content_block_delta" and event.delta.type in _FIELD_OF_DELTA:
                field = _FIELD_OF_DELTA[event.delta.type]
                piece = getattr(event.delta, field)
                block = blocks.setdefault(event.index, {"type": "text"})
                block[field] = (block.get(field) or "") + piece
                if field == "text" and piece:
                    yield piece
            elif event.type == "message_delta":
                stop = event.delta.stop_reason or stop
    if stop is None:
        raise ValueError("the stream ended early")
    message = _message(list(blocks.values()), binding(setting, options["messages"]))
    yield Reply(message, _STOPS.get(stop) or ("tools" if message.calls else "end"))


def _message(blocks: list[dict[str, Any]], bound: str) -> Message:
    calls = []
    for block in blocks:
        if block["type"] == "tool_use":
            arguments = block.pop("partial_json", "") or json.dumps(block.get("input") or {})
            calls.append(ToolCall(block["id"], block["name"], arguments))
            block["input"] = calls[-1].parsed() or {}
    text = "".join(block.get("text", "") for block in blocks)
    if any(block["type"].endswith("thinking") for block in blocks):
        return Message("assistant", text, tuple(calls), blocks=tuple(blocks), bound_to=bound)
    return Message("assistant", text, tuple(calls))


def _turns(messages: Sequence[Message], setting: str) -> list[dict[str, Any]]:
    """Roles alternate, and no turn or text is empty.

    Thinking is signed together with the system text, the tools and every turn before it, and is
    refused once any of them has changed. Such a turn goes back without it.
    """
    turns: list[dict[str, Any]] = []
    for message in messages:
        valid = message.blocks and message.bound_to == binding(setting, turns)
        content = [
            block
            for block in (message.blocks if valid else _blocks(message))
            if block["type"] != "text" or block["text"].strip()
        ]
        if turns and turns[-1]["role"] == message.role:
            turns[-1]["content"] += content
        elif content:
            turns.append({"role": message.role, "content": content})
    return turns


def _blocks(message: Message) -> Iterator[dict[str, Any]]:
    for result in message.results:
        yield {
            "type": "tool_result",
            "tool_use_id": result.call_id,
            "content": result.text or "(empty)",
            "is_error": result.is_error,
        }
    yield {"type": "text", "text": message.text}
    for call in message.calls:
        yield {"type": "tool_use", "id": call.id, "name": call.name, "input": call.parsed() or {}}
