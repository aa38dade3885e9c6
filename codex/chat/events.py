"""What happens in a conversation. As JSON, each event has a `type`."""

import msgspec

from codex.errors import CodexError


class _Event(msgspec.Struct, frozen=True):
    pass


class Started(_Event, frozen=True, tag="started"):
    """The first event of an exchange."""

    conversation: str
    question: str
    pinned: str | None


class Text(_Event, frozen=True, tag="text"):
    """The next piece of the model's answer."""

    text: str


class ToolCalled(_Event, frozen=True, tag="tool_call"):
    id: str
    name: str
    arguments: str


class ToolReturned(_Event, frozen=True, tag="tool_result"):
    id: str
    text: str
    """What the model was told."""
    is_error: bool


class GraphMerged(_Event, frozen=True, tag="graph"):
    """A tool's graph, merged with the pinned one and those before it in the conversation."""

    number: int
    name: str
    """The named graph that it becomes when it is pinned."""
    title: str
    nodes: int
    links: int


class ChatNotice(_Event, frozen=True, tag="notice"):
    """Something that was left out or cut short. The exchange goes on."""

    message: str


class Failed(_Event, frozen=True, tag="error"):
    """The exchange ends without a whole answer."""

    message: str
    code: str

    def as_error(self) -> CodexError:
        error = CodexError(self.message)
        error.code = self.code
        return error


Notice = ChatNotice  # Its released name.
Event = Started | Text | ToolCalled | ToolReturned | GraphMerged | ChatNotice | Failed
