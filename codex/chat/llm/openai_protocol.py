"""OpenAI's Chat Completions, which most other servers speak."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal
from uuid import uuid4

import httpx2
import msgspec
import openai

from codex.chat.llm.config import ModelEndpoint
from codex.chat.llm.messages import Message, Reply, Tool, ToolCall, binding

FAILURE: type[Exception] = openai.OpenAIError

_STOPS: dict[str, Literal["length", "refusal"]] = {"length": "length", "content_filter": "refusal"}
# What DeepSeek, Gemini, OpenRouter and others add to a turn or a call, and need to see again.
_ECHOED = ("reasoning_content", "reasoning", "reasoning_details", "extra_content")


def client_for(endpoint: ModelEndpoint, key: str, http: httpx2.Client) -> openai.OpenAI:
    return openai.OpenAI(
        api_key=key, base_url=endpoint.url, http_client=http, timeout=http.timeout, max_retries=0
    )


def stream(
    endpoint: ModelEndpoint,
    key: str,
    http: httpx2.Client,
    messages: Sequence[Message],
    system: str,
    tools: Sequence[Tool],
) -> Iterator[str | Reply]:
    client = client_for(endpoint, key, http)
    bound = binding("chat", endpoint.url, endpoint.name)
    # OpenAI's newer models refuse the old name, and other servers ignore the new one.
    limit = "max_completion_tokens" if endpoint.is_vendor else "max_tokens"
    options: dict[str, Any] = {
        "messages": _turns(system, messages, bound),
        "extra_body": endpoint.parameters,
        limit: endpoint.table.max_tokens,
    }
    if tools:
        options["tools"] = [
            {"type": "function", "function": msgspec.structs.asdict(tool)} for tool in tools
        ]
    # DeepSeek wants the field on every turn of its own, even on one that was stopped.
    own = [turn for turn in options["messages"] if turn["role"] == "assistant"]
    if ".deepseek." in endpoint.url or any("reasoning_content" in turn for turn in own):
        for turn in own:
            turn.setdefault("reasoning_content", "")
    if endpoint.is_self_hosted:
        options["stream_options"] = {"include_usage": True}

    text, stop, tokens_read = "", None, None
    echo: dict[str, Any] = {}
    parts: dict[int, dict[str, Any]] = defaultdict(
        lambda: {"id": "", "name": "", "arguments": "", "echo": {}}
    )
    with client.chat.completions.create(model=endpoint.name, stream=True, **options) as chunks:
        for chunk in chunks:
            tokens_read = chunk.usage.prompt_tokens if chunk.usage else tokens_read
            for choice in chunk.choices or ():
                stop = choice.finish_reason or stop
                if not choice.delta:
                    continue
                _gather(echo, choice.delta)
                if piece := choice.delta.content or choice.delta.refusal:
                    text += piece
                    yield piece
                for call in choice.delta.tool_calls or ():
                    part = parts[call.index if call.index is not None else len(parts)]
                    part["id"] = call.id or part["id"]
                    _gather(part["echo"], call)
                    if call.function:
                        part["name"] = call.function.name or part["name"]
                        part["arguments"] += call.function.arguments or ""
    if stop is None:
        raise ValueError("the stream ended early")
    calls = tuple(
        ToolCall(part["id"] or f"call_{uuid4().hex[:16]}", part["name"], part["arguments"])
        for part in parts.values()
    )
    message = Message("assistant", text, calls)
    if any(blocks := (echo, *(part["echo"] for part in parts.values()))):
        message = Message("assistant", text, calls, blocks=blocks, bound_to=bound)
    yield Reply(message, _STOPS.get(stop) or ("tools" if calls else "end"), tokens_read)


def _gather(echo: dict[str, Any], delta: openai.BaseModel) -> None:
    """Text and lists come in pieces."""
    for field in _ECHOED:
        if (piece := getattr(delta, field, None)) is not None:
            joins = isinstance(piece, str | list) and type(echo.get(field)) is type(piece)
            echo[field] = echo[field] + piece if joins else piece


def _turns(system: str, messages: Sequence[Message], bound: str) -> list[dict[str, Any]]:
    turns: list[dict[str, Any]] = [{"role": "system", "content": system}] if system else []
    for message in messages:
        own = message.blocks if message.bound_to == bound else ()
        echo, *of_calls = own or [{}] * (1 + len(message.calls))
        for result in message.results:
            content = f"Error: {result.text}" if result.is_error else result.text
            turns.append({"role": "tool", "tool_call_id": result.call_id, "content": content})
        if message.calls:
            calls = [_call(call) | more for call, more in zip(message.calls, of_calls, strict=True)]
            turns.append(
                {"role": "assistant", "content": message.text or None, "tool_calls": calls, **echo}
            )
        elif message.text and turns and turns[-1]["role"] == message.role:
            # Many chat templates refuse two turns in a row by one role.
            turns[-1]["content"] = f"{turns[-1]['content']}\n\n{message.text}"
        elif message.text:
            turns.append({"role": message.role, "content": message.text, **echo})
    return turns


def _call(call: ToolCall) -> dict[str, Any]:
    """Servers parse the arguments of earlier calls, so broken ones go back empty."""
    function = {"name": call.name, "arguments": json.dumps(call.parsed() or {}, ensure_ascii=False)}
    return {"id": call.id, "type": "function", "function": function}
