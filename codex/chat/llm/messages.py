"""A conversation, in the terms that all protocols share."""

import hashlib
import json
from typing import Any, Literal

import msgspec


class Tool(msgspec.Struct, frozen=True):
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema of an object."""


class ToolCall(msgspec.Struct, frozen=True):
    id: str
    name: str
    arguments: str
    """As the model wrote them, so not always JSON."""

    def parsed(self) -> dict[str, Any] | None:
        """The arguments, or None when they are not a JSON object."""
        try:
            value = json.loads(self.arguments.strip() or "{}")
        except (ValueError, RecursionError):
            return None
        return value if isinstance(value, dict) else None


class ToolResult(msgspec.Struct, frozen=True, omit_defaults=True):
    call_id: str
    text: str
    is_error: bool = False


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    """A turn. Every call of an assistant's turn needs its result in the user's next one."""

    role: Literal["user", "assistant"]
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    results: tuple[ToolResult, ...] = ()
    blocks: tuple[dict[str, Any], ...] = ()
    """The reasoning and signatures of a turn in the server's own form, to go back unchanged."""
    bound_to: str = ""
    """The `binding` under which alone the server takes the `blocks` back."""


class Reply(msgspec.Struct, frozen=True):
    message: Message
    stop: Literal["end", "tools", "length", "refusal"]
    tokens_read: int | None = None
    """How long the server found the request, if it said."""

    @property
    def text(self) -> str:
        return self.message.text


def binding(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]
