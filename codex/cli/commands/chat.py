import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import click

from codex.answer import Answer
from codex.cli.invocation import Invocation, json_option
from codex.cli.output import (
    counted,
    harmless,
    print_answer,
    print_failure,
    print_warnings,
    style,
    table,
)
from codex.errors import CodexError, NotFoundError

if TYPE_CHECKING:
    from codex.chat.conversations import ConversationList
    from codex.chat.engine import Chat
    from codex.chat.events import Event
    from codex.settings import Settings

_COMMANDS = "/pin [NUMBER or NAME], /unpin, /new, /exit"


@click.command("chat")
@click.argument("message", required=False)
@click.option("--resume", metavar="ID", help="Go on with a saved conversation, or with `last`.")
@click.option("--block", multiple=True, metavar="SERVER[.TOOL]", help="Go without these tools.")
@click.option(
    "--budget", type=click.IntRange(min=1), metavar="TOKENS", help="For the pinned graph."
)
@click.option("--list", "list_", is_flag=True, help="List the saved conversations.")
@click.option("--show", metavar="ID", help="Print a saved conversation.")
@click.option("--pin", metavar="ID", help="Pin the graph that a conversation gathered.")
@click.option("--delete", metavar="ID", help="Delete a saved conversation.")
@click.option("--approve", is_flag=True, help="Review the addresses, programs and facilities.")
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    message: str | None,
    resume: str | None,
    block: tuple[str, ...],
    budget: int | None,
    list_: bool,
    show: str | None,
    pin: str | None,
    delete: str | None,
    approve: bool,
    as_json: bool,
) -> None:
    """Talk to a model that has the pinned graph and codex's tools.

    With MESSAGE, or - for standard input, answer once. Without it, each line is a message.
    """
    from codex.chat import conversations

    settings = invocation.settings
    if sum(map(bool, (message or resume, list_, show, pin, delete, approve))) > 1:
        raise click.UsageError("--list, --show, --pin, --delete and --approve each go alone.")
    if list_:
        print_answer(conversations.list_conversations(settings), as_json, _list_lines)
    elif show:
        saved = conversations.transcript(settings, _named(settings, show))
        print_answer(saved, as_json, lambda found: _transcript_lines(found.events))
    elif pin:
        pinned = conversations.pin_conversation_graph(settings, _named(settings, pin))
        print_answer(pinned, as_json, lambda found: [f"Pinned {found.pinned}."])
    elif delete:
        left = conversations.delete_conversation(settings, _named(settings, delete))
        print_answer(left, as_json, lambda _: ["Deleted."])
    elif approve:
        allowed = Answer({"approved": _review(settings, block)})
        print_answer(allowed, as_json, lambda found: [f"Approved {len(found['approved'])}."])
    else:
        conversation = _named(settings, resume) if resume else None
        _talk(invocation, message, conversation, block, budget, as_json)


def _talk(
    invocation: Invocation,
    message: str | None,
    conversation: str | None,
    blocked: tuple[str, ...],
    budget: int | None,
    as_json: bool,
) -> None:
    from codex.chat.setup import OWN_SERVER, chat_table
    from codex.llm import connect
    from codex.reading.text import decode

    settings = invocation.settings
    if sys.stdin.isatty() and sys.stderr.isatty():
        # Few chats explore, and a no is not kept, so only --approve asks about facilities.
        _review(settings, (*blocked, OWN_SERVER))
    model = connect(settings)

    from codex.chat.engine import Chat

    own_server = None
    if OWN_SERVER not in (*blocked, *chat_table(settings).blocked):
        from codex.mcp.server import build_server

        own_server = build_server(invocation.session)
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
        self, chat: "Chat", conversation: str | None, blocked: tuple[str, ...], budget: int | None
    ) -> None:
        self._chat, self._conversation = chat, conversation
        self._blocked, self._budget = blocked, budget
        self._warned: set[str] = set()

    def converse(self, model: str) -> None:
        from codex.context.pin import pinned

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
                    click.echo(harmless(event.text), nl=False)
                    line_is_open = not event.text.endswith("\n")
                    continue
                if line_is_open:
                    click.echo()
                    line_is_open = False
                match event:
                    case events.Started():
                        self._conversation = event.conversation
                    case events.Failed():
                        raise event.as_error()
                    case events.Notice() if event.message not in self._warned:
                        print_warnings([event.message])
                        self._warned.add(event.message)
                    case events.ToolCalled() | events.ToolReturned() | events.GraphMerged():
                        for line in _transcript_lines([event]):
                            _aside(line)
        if line_is_open:
            click.echo()

    def _obey(self, line: str) -> bool:
        """False when the user is leaving."""
        from codex.chat.conversations import pin_conversation_graph
        from codex.context.pin import pin, unpin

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


def _review(settings: "Settings", blocked: Iterable[str]) -> list[str]:
    from codex.chat.setup import awaiting_approval
    from codex.llm.approval import approve

    allowed = []
    for action in awaiting_approval(settings, blocked):
        click.echo(
            harmless(f"This workspace asks to {action}\nAllow it? [y/N] "), nl=False, err=True
        )
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            approve(settings, action)
            allowed.append(action)
    return allowed


def _named(settings: "Settings", conversation: str) -> str:
    from codex.chat.conversations import list_conversations

    if conversation != "last":
        return conversation
    if not (saved := list_conversations(settings).data.conversations):
        raise NotFoundError("there is no saved conversation")
    return saved[0].id


def _aside(text: str) -> None:
    click.echo(style(text, dim=True), err=True)


def _list_lines(found: "ConversationList") -> Iterable[str]:
    rows = [(each.id, each.updated_at, each.title) for each in found.conversations]
    return table(rows, ("Id", "Updated", "First message")) if rows else ["No saved conversations."]


def _transcript_lines(saved: Iterable["Event"]) -> Iterator[str]:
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
            case events.Notice() | events.Failed():
                yield f"[{event.message}]"
