"""One streaming interface to language models. `connect` is the way in."""

from codex.llm.client import Model, connect
from codex.llm.errors import ModelError, NoModelError
from codex.llm.messages import Message, Reply, Tool, ToolCall, ToolResult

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
