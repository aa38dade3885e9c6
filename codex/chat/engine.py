"""The chat that the terminal and the web page both drive."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

from codex.chat import conversations
from codex.chat.conversations import Conversation
from codex.chat.events import ChatNotice, Event, Failed, GraphMerged, Started, Text, ToolCalled
from codex.chat.exchange import Exchange
from codex.chat.llm import connect
from codex.chat.llm.stopping import Stop
from codex.chat.setup import chat_table
from codex.chat.toolbox import Toolbox
from codex.errors import CodexError, UsageError
from codex.settings import Settings
from codex.sources.graphs.text import context
from codex.support.answer import Answer

MAX_QUESTION_CHARACTERS = 200_000


@dataclass(frozen=True)
class Answered:
    conversation: str
    text: str
    pinned: str | None
    tool_calls: list[ToolCalled]
    graphs: list[GraphMerged]


class Chat:
    """Holds the connections to MCP servers. Threads may share one; close it when done.

    `own_server` is an SDK server with codex's own tools, from `codex.mcp.server.build_server`.
    """

    def __init__(self, settings: Settings, own_server: Any = None) -> None:
        self.settings = settings
        self._table = chat_table(settings)
        self._toolbox = Toolbox(settings, own_server)

    def send(
        self,
        question: str,
        conversation: str | None = None,
        *,
        blocked: Iterable[str] = (),
        budget: int | None = None,
        stop: Stop | None = None,
    ) -> Generator[Event, None, None]:
        """Ask, in a saved conversation or a new one. A failure is a last event, never raised.

        Closing the generator, or setting `stop` from another thread, ends the exchange and saves
        what there is. `blocked` names servers or `server.tool`s to go without, besides `[chat]`'s.
        """
        stop = stop or Stop()
        try:
            question = _checked(question)
            model = connect(self.settings)
            pinned = context(self.settings, budget)
            fresh = Conversation.new(question)
            with conversations.held(self.settings, conversation or fresh.id):
                saved = conversations.load(self.settings, conversation) if conversation else fresh
                exchange = Exchange(self.settings, model, self._toolbox, saved, pinned.data, stop)
                events = exchange.run(question, {*self._table.blocked, *blocked}, pinned.warnings)
                try:
                    for event in events:
                        saved.record(event)
                        if isinstance(event, Started | GraphMerged):
                            conversations.save(self.settings, saved)  # It can be pinned at once.
                        yield event
                finally:
                    stop.set()
                    events.close()
                    conversations.save(self.settings, saved)
        except CodexError as error:
            yield Failed(str(error), error.code)
        except OSError as error:
            yield Failed(f"the conversation cannot be saved: {error}", "io_error")

    def ask(
        self,
        question: str,
        conversation: str | None = None,
        *,
        blocked: Iterable[str] = (),
        budget: int | None = None,
    ) -> Answer[Answered]:
        """As `send`, but waits for the end, and raises a failure."""
        events = list(self.send(question, conversation, blocked=blocked, budget=budget))
        if isinstance(events[-1], Failed):
            raise events[-1].as_error()
        runs = groupby(events, lambda event: isinstance(event, Text))
        texts = ("".join(each.text for each in run if isinstance(each, Text)) for _, run in runs)
        started = events[0]
        assert isinstance(started, Started)
        answered = Answered(
            started.conversation,
            "\n\n".join(filter(None, texts)),
            started.pinned,
            [event for event in events if isinstance(event, ToolCalled)],
            [event for event in events if isinstance(event, GraphMerged)],
        )
        return Answer(
            answered, tuple(each.message for each in events if isinstance(each, ChatNotice))
        )

    def close(self) -> None:
        self._toolbox.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _checked(question: str) -> str:
    if not question.strip():
        raise UsageError("the message is empty")
    if len(question) > MAX_QUESTION_CHARACTERS:
        raise UsageError(f"the message is longer than {MAX_QUESTION_CHARACTERS:,} characters")
    return question.encode(errors="replace").decode()
