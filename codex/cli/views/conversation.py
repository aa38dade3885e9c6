"""`chat`, in a terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from codex.cli.output import (
    counted,
    harmless,
    print_answer,
    print_failure,
    print_warnings,
    style,
    table,
)
from codex.cli.presenting import Invocation, presents
from codex.errors import CodexError, NotFoundError, UsageError
from codex.operations import chat as saved
from codex.operations._declaration import About
from codex.operations._parameters import Names
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.chat.conversations import ConversationList
    from codex.chat.engine import Chat
    from codex.chat.events import Event
    from codex.settings import Settings

_COMMANDS = "/pin [NUMBER or NAME], /unpin, /new, /exit"


@presents("chat")
def chat(
    invocation: Invocation[None],
    message: str | None = None,
    *,
    resume: Annotated[
        str | None, About("Go on with a saved conversation, or with `last`.", "ID")
    ] = None,
    block: Annotated[Names, About("Go without these tools.", "SERVER[.TOOL]")] = (),
    budget: Annotated[int | None, About("For the pinned graph.", "TOKENS", least=1)] = None,
    listing: Annotated[bool, About("List the saved conversations.", flags=("--list",))] = False,
    show: Annotated[str | None, About("Print a saved conversation.", "ID")] = None,
    pin: Annotated[str | None, About("Pin the graph that a conversation gathered.", "ID")] = None,
    delete: Annotated[str | None, About("Delete a saved conversation.", "ID")] = None,
    approve: Annotated[bool, About("Review the addresses, programs and facilities.")] = False,
) -> None:
    """Talk to a model that has the pinned graph and codex's tools.

    With MESSAGE, or - for standard input, answer once. Without it, each line is a message.
    """
    call = invocation.call
    if sum(map(bool, (message or resume, listing, show, pin, delete, approve))) > 1:
        raise UsageError("--list, --show, --pin, --delete and --approve each go alone.")
    if listing:
        invocation.show(saved.list_conversations(call), _list_lines)
    elif show:
        invocation.show(saved.transcript(call, show), lambda it: _transcript_lines(it.events))
    elif pin:
        invocation.show(saved.pin_conversation(call, pin), lambda it: [f"Pinned {it.pinned}."])
    elif delete:
        invocation.show(saved.delete_conversation(call, delete), lambda _: ["Deleted."])
    elif approve:
        allowed = Answer({"approved": _review(call.settings, block)})
        invocation.show(allowed, lambda found: [f"Approved {len(found['approved'])}."])
    else:
        conversation = saved.conversation_id(call, resume) if resume else None
        _talk(invocation, message, conversation, tuple(block), budget)


def _talk(
    invocation: Invocation[None],
    message: str | None,
    conversation: str | None,
    blocked: tuple[str, ...],
    budget: int | None,
) -> None:
    from codex.chat.llm import connect
    from codex.chat.setup import OWN_SERVER, chat_table
    from codex.support.text import decode

    settings, as_json = invocation.call.settings, invocation.as_json
    if sys.stdin.isatty() and sys.stderr.isatty():
        # Few chats explore, and a no is not kept, so only --approve asks about facilities.
        _review(settings, (*blocked, OWN_SERVER))
    model = connect(settings)

    from codex.chat.engine import Chat

    own_server = None
    if OWN_SERVER not in (*blocked, *chat_table(settings).blocked):
        from codex.mcp.server import build_server

        own_server = build_server(invocation.call.session, for_chat=True)
    if message == "-" or (message is None and as_json):
        message = decode(sys.stdin.buffer.read(), "standard input")
    with Chat(settings, own_server) as chat:
        terminal = _Terminal(chat, conversation, blocked, budget)
        if message is None:
            terminal.converse(model.name)
        elif as_json:
            print_answer(chat.ask(message, conversation, blocked=blocked, budget=budget), True, str)
        else:
            terminal.send(message)


class _Terminal:
    """The answer goes to standard output, and all else to standard error."""

    def __init__(
        self, chat: Chat, conversation: str | None, blocked: tuple[str, ...], budget: int | None
    ) -> None:
        self._chat, self._conversation = chat, conversation
        self._blocked, self._budget = blocked, budget
        self._warned: set[str] = set()

    def converse(self, model: str) -> None:
        from codex.sources.graphs.pin import pinned

        if not sys.stdin.isatty():
            for line in sys.stdin:
                if not self._obey(line.strip()):
                    break
            return
        with suppress(ImportError):
            import readline  # noqa: F401  It gives `input` line editing.
        name = pinned(self._chat.settings)
        _aside(f"{model}, with {f'{name} pinned' if name else 'nothing pinned'}. {_COMMANDS}")
        while True:
            try:
                if not self._obey(input("> ").strip()):
                    return
            except EOFError:
                _aside("")
                return
            except KeyboardInterrupt:
                _aside("\nStopped. /exit or Ctrl-D leaves.")
            except CodexError as error:
                print_failure(str(error), error.code, as_json=False)

    def send(self, message: str) -> None:
        from codex.chat import events

        exchange = self._chat.send(
            message, self._conversation, blocked=self._blocked, budget=self._budget
        )
        line_is_open = False
        with closing(exchange):
            for event in exchange:
                if isinstance(event, events.Text):
                    typer.echo(harmless(event.text), nl=False)
                    line_is_open = not event.text.endswith("\n")
                    continue
                if line_is_open:
                    typer.echo()
                    line_is_open = False
                match event:
                    case events.Started():
                        self._conversation = event.conversation
                    case events.Failed():
                        raise event.as_error()
                    case events.ChatNotice() if event.message not in self._warned:
                        print_warnings([event.message])
                        self._warned.add(event.message)
                    case events.ToolCalled() | events.ToolReturned() | events.GraphMerged():
                        for line in _transcript_lines([event]):
                            _aside(line)
        if line_is_open:
            typer.echo()

    def _obey(self, line: str) -> bool:
        """False when the user is leaving."""
        from codex.chat.conversations import pin_conversation_graph
        from codex.sources.graphs.pin import pin, unpin

        settings = self._chat.settings
        word, _, rest = line.partition(" ")
        if word in ("/exit", "/quit"):
            return False
        if word == "/new":
            self._conversation = None
            _aside("This is a new conversation.")
        elif word == "/unpin":
            previous = unpin(settings).data.previous
            _aside(f"Unpinned {previous}." if previous else "No graph was pinned.")
        elif word == "/pin" and rest and not (rest.isdecimal() and self._conversation):
            _aside(f"Pinned {pin(settings, rest.strip()).data.pinned}.")
        elif word == "/pin":
            if self._conversation is None:
                raise NotFoundError("no tool has returned a graph yet; /pin NAME pins a saved one")
            done = pin_conversation_graph(settings, self._conversation, int(rest) if rest else None)
            _aside(f"Pinned {done.data.pinned}.")
        elif word.startswith("/") and word[1:].isalpha():
            _aside(f"The commands are {_COMMANDS}")
        elif line:
            self.send(line)
        return True


def _review(settings: Settings, blocked: Iterable[str]) -> list[str]:
    from codex.chat.llm.approval import approve
    from codex.chat.setup import awaiting_approval
    from codex.operations import visiting_tools

    allowed = []
    for action in awaiting_approval(settings, visiting_tools(), blocked):
        typer.echo(
            harmless(f"This workspace asks to {action}\nAllow it? [y/N] "), nl=False, err=True
        )
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            approve(settings, action)
            allowed.append(action)
    return allowed


def _aside(text: str) -> None:
    typer.echo(style(text, dim=True), err=True)


def _list_lines(found: ConversationList) -> Iterable[str]:
    rows = [(each.id, each.updated_at, each.title) for each in found.conversations]
    return table(rows, ("Id", "Updated", "First message")) if rows else ["No saved conversations."]


def _transcript_lines(saved: Iterable[Event]) -> Iterator[str]:
    from codex.chat import events

    for event in saved:
        match event:
            case events.Started():
                yield style(f"> {event.question}", bold=True)
            case events.Text():
                yield event.text
            case events.ToolCalled():
                yield f"[{event.name} {' '.join(event.arguments.split())[:200]}]"
            case events.ToolReturned(is_error=True):
                yield f"[{' '.join(event.text.split())[:200]}]"
            case events.GraphMerged():
                size = f"{counted(event.nodes, 'node')}, {counted(event.links, 'link')}"
                yield f"[graph {event.number}, ready to pin: {size}]"
            case events.ChatNotice() | events.Failed():
                yield f"[{event.message}]"
