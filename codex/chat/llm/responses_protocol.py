"""OpenAI's Responses API, where alone its current models both reason and call tools."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import httpx2
import msgspec

from codex.chat.llm.config import ModelEndpoint
from codex.chat.llm.messages import Message, Reply, Tool, ToolCall, binding
from codex.chat.llm.openai_protocol import client_for

_STOPS: dict[str, Literal["length", "refusal"]] = {"content_filter": "refusal"}


def stream(
    endpoint: ModelEndpoint,
    key: str,
    http: httpx2.Client,
    messages: Sequence[Message],
    system: str,
    tools: Sequence[Tool],
) -> Iterator[str | Reply]:
    bound = binding("responses", endpoint.url, endpoint.name)
    options: dict[str, Any] = {
        "input": [item for message in messages for item in _items(message, bound)],
        "max_output_tokens": endpoint.table.max_tokens,
        "store": False,  # The reasoning then comes encrypted, for us to send back.
        "extra_body": endpoint.parameters,
    }
    if system:
        options["instructions"] = system
    if tools:
        # Strict mode would make every optional argument required.
        options["tools"] = [
            {"type": "function", "strict": False, **msgspec.structs.asdict(tool)} for tool in tools
        ]

    text, items, response = "", [], None
    client = client_for(endpoint, key, http)
    with client.responses.create(model=endpoint.name, stream=True, **options) as events:
        for event in events:
            if event.type == "response.output_text.delta" or event.type == "response.refusal.delta":
                text += event.delta
                yield event.delta
            elif event.type == "response.output_item.done":
                items.append(event.item.to_dict(warnings=False))
            elif event.type == "response.completed" or event.type == "response.incomplete":
                response = event.response
            elif event.type == "response.failed":
                raise ValueError(getattr(event.response.error, "message", "the response failed"))
            elif event.type == "error":
                raise ValueError(event.message)
    if response is None:
        raise ValueError("the stream ended early")
    calls = tuple(
        ToolCall(str(item["call_id"]), str(item["name"]), str(item["arguments"]))
        for item in items
        if item["type"] == "function_call"
    )
    kept = tuple(item for item in items if item["type"] != "reasoning" or _can_go_back(item))
    whole = len(kept) == len(items) and bool(text or calls)
    message = Message("assistant", text, calls, blocks=kept if whole else (), bound_to=bound)
    if cut := response.incomplete_details:
        yield Reply(message, _STOPS.get(cut.reason or "", "length"))
    else:
        yield Reply(message, "tools" if calls else "end")


def _can_go_back(reasoning: dict[str, Any]) -> bool:
    """An item with only an id refers to something that was not stored."""
    return bool(reasoning.get("encrypted_content") or reasoning.get("content"))


def _items(message: Message, bound: str) -> Iterator[dict[str, Any]]:
    if message.blocks and message.bound_to == bound:
        yield from message.blocks
        return
    for result in message.results:
        output = f"Error: {result.text}" if result.is_error else result.text
        yield {"type": "function_call_output", "call_id": result.call_id, "output": output}
    if message.text:
        yield {"role": message.role, "content": message.text}
    for call in message.calls:
        arguments = json.dumps(call.parsed() or {}, ensure_ascii=False)
        yield {
            "type": "function_call",
            "call_id": call.id,
            "name": call.name,
            "arguments": arguments,
        }
