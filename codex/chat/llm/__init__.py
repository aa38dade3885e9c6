"""One streaming interface to language models. `connect` is the way in."""

from codex.chat.llm.client import Model, connect
from codex.chat.llm.errors import ModelError, NoModelError
from codex.chat.llm.messages import Message, Reply, Tool, ToolCall, ToolResult

__all__ = [
    "Message",
    "Model",
    "ModelError",
    "NoModelError",
    "Reply",
    "Tool",
    "ToolCall",
    "ToolResult",
    "connect",
]
