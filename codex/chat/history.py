"""Keeps the pinned graph in a conversation's messages: the one that is pinned now, once."""

import hashlib
import re

import msgspec

from codex.chat.conversations import Conversation
from codex.chat.llm import Message
from codex.sources.graphs.text import Context

# Conversations saved by an earlier codex also hold notes on each change of pin.
_CARRIED = re.compile(
    r"\A(?:(?:\(The following replaces the graph that was pinned before\.\)\n)?"
    r"<pinned_graph .*?\n</pinned_graph>"
    r"|\(The user has (?:unpinned the graph above|again pinned this graph from above)[^\n]*\))\n\n",
    re.DOTALL,
)


def with_question(
    conversation: Conversation, question: str, pinned: Context
) -> tuple[list[Message], list[str]]:
    """The conversation's next `messages` and `pins`.

    While the pin is unchanged this only appends, so that the server's prompt cache stays valid.
    """
    pins = [hashlib.sha256(pinned.text.encode()).hexdigest()[:16]] if pinned.name else []
    messages = conversation.messages
    if conversation.pins != pins:
        if conversation.pins:
            messages = list(map(_without_graph, messages))
        if pinned.name:
            question = f"{pinned.text}\n\n{question}"
    return [*messages, Message("user", question)], pins


def _without_graph(message: Message) -> Message:
    if message.role != "user":
        return message
    return msgspec.structs.replace(message, text=_CARRIED.sub("", message.text))
