"""`ws.chat` and `ws.enrich`: all that can send text to a language model."""

import os
from collections.abc import Sequence

from codex import enrich
from codex.api.base import FilePath, Names, Part, several
from codex.api.result import Result, result
from codex.chat import conversations
from codex.chat.conversations import ConversationList, Transcript
from codex.chat.engine import Answered
from codex.chat.engine import Chat as Engine
from codex.chat.setup import OWN_SERVER, awaiting_approval, chat_table
from codex.context.pin import Pin
from codex.enrich import Enrichment, Proposals
from codex.errors import NotFoundError, UsageError
from codex.llm import approval
from codex.mcp.server import build_server


class Chat(Part):
    """A model that has the pinned graph and codex's tools. A conversation is an id, or `last`."""

    def ask(
        self,
        message: str,
        *,
        resume: str | None = None,
        block: Names = (),
        budget: int | None = None,
    ) -> Result[Answered]:
        """Send a message and wait for the answer. `block` names servers or `server.tool`s."""
        session, blocked = self._session, several(block)
        conversation = self._named(resume) if resume else None
        without_own = OWN_SERVER in (*blocked, *chat_table(session.settings).blocked)
        with Engine(session.settings, None if without_own else build_server(session)) as engine:
            return result(engine.ask(message, conversation, blocked=blocked, budget=budget))

    def list(self) -> Result[ConversationList]:
        """The saved conversations, the latest first."""
        return result(conversations.list_conversations(self._settings))

    def show(self, conversation: str) -> Result[Transcript]:
        """What was said and done in a conversation."""
        return result(conversations.transcript(self._settings, self._named(conversation)))

    def pin(self, conversation: str) -> Result[Pin]:
        """Pin the graph that a conversation gathered."""
        named = self._named(conversation)
        return result(conversations.pin_conversation_graph(self._settings, named))

    def delete(self, conversation: str) -> Result[ConversationList]:
        """Delete a conversation. Graphs that were pinned from it stay."""
        return result(conversations.delete_conversation(self._settings, self._named(conversation)))

    def awaiting_approval(self) -> Sequence[str]:
        """The addresses, programs and facilities that this user has not yet let the chat use."""
        return awaiting_approval(self._settings)

    def approve(self, action: str) -> None:
        """Allow one of `awaiting_approval()` from now on."""
        settings = self._settings
        if not (action in awaiting_approval(settings) or approval.is_approved(settings, action)):
            raise UsageError(f"nothing in this workspace asks to {action}")
        approval.approve(settings, action)

    def _named(self, conversation: str) -> str:
        if conversation != "last":
            return conversation
        for latest in self.list().data.conversations:
            return latest.id
        raise NotFoundError("there is no saved conversation")


class Enrich(Part):
    """Links that a model proposes and no parser finds."""

    def propose(
        self,
        *paths: FilePath,
        limit: int = enrich.DEFAULT_LIMIT,
        again: bool = False,
        dry_run: bool = False,
    ) -> Result[Enrichment]:
        """Send the changed documents, or the files in `paths`, to the model, and keep its links."""
        named = [os.fspath(path) for path in paths]
        return result(
            enrich.propose(self._session, named, limit=limit, again=again, dry_run=dry_run)
        )

    def list(self) -> Result[Proposals]:
        """The stored proposals."""
        return result(enrich.proposals(self._settings))

    def withdraw(self, *ids: str) -> Result[Proposals]:
        """Remove proposals for good."""
        return result(enrich.withdraw(self._session, ids))

    def withdraw_all(self) -> Result[Proposals]:
        """Remove every proposal. The next run asks about every file afresh."""
        return result(enrich.withdraw_all(self._session))
