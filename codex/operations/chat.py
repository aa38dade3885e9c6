"""Saved conversations, and the links that a model proposes."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Annotated

from codex.errors import NotFoundError
from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import (
    FilePath,
)
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.chat.conversations import ConversationList, Transcript
    from codex.chat.enrich import Enrichment, Proposals
    from codex.sources.graphs.pin import Pin


@operation(method="chat.list")
def list_conversations(call: Call) -> Answer[ConversationList]:
    """The saved conversations, the latest first."""
    from codex.chat import conversations

    return conversations.list_conversations(call.settings)


@operation(method="chat.show")
def transcript(call: Call, conversation: str) -> Answer[Transcript]:
    """What was said and done in a conversation."""
    from codex.chat import conversations

    return conversations.transcript(call.settings, conversation_id(call, conversation))


@operation(method="chat.pin")
def pin_conversation(call: Call, conversation: str) -> Answer[Pin]:
    """Pin the graph that a conversation gathered."""
    from codex.chat.conversations import pin_conversation_graph

    return pin_conversation_graph(call.settings, conversation_id(call, conversation))


@operation(method="chat.delete")
def delete_conversation(call: Call, conversation: str) -> Answer[ConversationList]:
    """Delete a conversation. Graphs that were pinned from it stay."""
    from codex.chat import conversations

    return conversations.delete_conversation(call.settings, conversation_id(call, conversation))


def conversation_id(call: Call, conversation: str) -> str:
    if conversation != "last":
        return conversation
    for latest in list_conversations(call).data.conversations:
        return latest.id
    raise NotFoundError("there is no saved conversation")


@operation("enrich", method="enrich.propose")
def propose(
    call: Call,
    *paths: Annotated[FilePath, About("By default, the documents that changed.", "PATH")],
    limit: Annotated[int, About("Ask about at most N files.", "N", least=1)] = 20,
    again: Annotated[bool, About("Also ask about files that have not changed.")] = False,
    dry_run: Annotated[bool, About("Name the files that would be sent, and send none.")] = False,
) -> Answer[Enrichment]:
    """Ask a language model for links that no parser finds.

    This sends the text of the files to the configured model. What it proposes is checked and saved
    as a feed, so a rebuild needs no model.
    """
    from codex.chat import enrich

    named = [os.fspath(path) for path in paths]
    return enrich.propose(call.session, named, limit=limit, again=again, dry_run=dry_run)


@operation(method="enrich.list")
def proposals(call: Call) -> Answer[Proposals]:
    """The stored proposals."""
    from codex.chat import enrich

    return enrich.proposals(call.settings)


@operation(method="enrich.withdraw")
def withdraw(call: Call, *ids: str) -> Answer[Proposals]:
    """Remove proposals for good."""
    from codex.chat import enrich

    return enrich.withdraw(call.session, ids)


@operation(method="enrich.withdraw_all")
def withdraw_all(call: Call) -> Answer[Proposals]:
    """Remove every proposal. The next run asks about every file afresh."""
    from codex.chat import enrich

    return enrich.withdraw_all(call.session)
