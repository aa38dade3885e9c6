"""Saved conversations, and the graphs that they gathered."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from codex.chat.events import Event, GraphMerged, Started, Text
from codex.chat.llm import Message
from codex.errors import CodexError, NotFoundError
from codex.settings import Settings
from codex.sources.graphs.document import FORMAT_KEY, as_graph, read_json
from codex.sources.graphs.document import FORMAT_VERSION as GRAPH_FORMAT
from codex.sources.graphs.files import graph_json, now, personal_folder
from codex.sources.graphs.merge import Graph, merge
from codex.sources.graphs.named import add_graph
from codex.sources.graphs.pin import Pin, pin
from codex.support.answer import Answer
from codex.support.disk import ignored_folder, replace_file
from codex.support.versioned import (
    read_versioned,
    write_versioned,
)

FORMAT_VERSION = 1

_ID = re.compile(r"[0-9a-f]{8}")
_FILE = "conversation.json"


class BusyError(CodexError):
    code = "busy"


class Conversation(msgspec.Struct):
    version: int
    id: str
    title: str
    updated_at: str
    events: list[Event] = []
    """What the user saw."""
    messages: list[Message] = []
    """What the model is sent. It is only appended to, until the pin changes."""
    pins: list[str] = []
    """A digest of each pinned text that the messages hold."""

    @classmethod
    def new(cls, question: str) -> "Conversation":
        return cls(FORMAT_VERSION, os.urandom(4).hex(), " ".join(question.split())[:80], now())

    @property
    def graphs(self) -> list[GraphMerged]:
        return [event for event in self.events if isinstance(event, GraphMerged)]

    def record(self, event: Event) -> None:
        if isinstance(event, Text) and self.events and isinstance(self.events[-1], Text):
            self.events[-1] = Text(self.events[-1].text + event.text)
        else:
            self.events.append(event)


@dataclass(frozen=True)
class ConversationSummary:
    id: str
    title: str
    updated_at: str


@dataclass(frozen=True)
class ConversationList:
    conversations: list[ConversationSummary]


@dataclass(frozen=True)
class Transcript(ConversationSummary):
    events: list[Event]


def list_conversations(settings: Settings) -> Answer[ConversationList]:
    """The latest first."""
    found, faults = [], []
    for path in _folder(settings).glob(f"*/{_FILE}"):
        try:
            saved = load(settings, path.parent.name)
        except CodexError as error:
            faults.append(str(error))
            continue
        summary = ConversationSummary(saved.id, saved.title, saved.updated_at)
        found.append((saved.updated_at, path.stat().st_mtime_ns, summary))
    found.sort(key=lambda entry: entry[:2], reverse=True)
    listed = ConversationList([entry[2] for entry in found])
    return Answer(listed, tuple(sorted(faults)), not faults)


def transcript(settings: Settings, conversation: str) -> Answer[Transcript]:
    saved = load(settings, conversation)
    return Answer(Transcript(saved.id, saved.title, saved.updated_at, saved.events))


def delete_conversation(settings: Settings, conversation: str) -> Answer[ConversationList]:
    """Graphs that were pinned from it stay. Gives the conversations that remain."""
    folder = _existing(settings, conversation).parent
    with held(settings, conversation):
        shutil.rmtree(folder)
    return list_conversations(settings)


def conversation_graph(settings: Settings, conversation: str, number: int) -> Graph:
    """The document behind a `GraphMerged` event."""
    path = _existing(settings, conversation).with_name(f"graph-{number:d}.json")
    if not path.is_file():
        raise NotFoundError(f"conversation {conversation} has no graph {number}")
    file = settings.relative(path)
    return as_graph(read_json(path, file), file)


def gather(settings: Settings, conversation: Conversation, graph: Graph) -> Graph:
    """Add a tool's graph to the earlier ones, which are kept apart from any pinned graph."""
    path, earlier = _place(settings, conversation, "gathered.json"), len(conversation.graphs)
    if path.is_file():
        file = settings.relative(path)
        graph = merge(graph, as_graph(read_json(path, file), file))
    elif earlier and not any(isinstance(e, Started) and e.pinned for e in conversation.events):
        graph = merge(graph, conversation_graph(settings, conversation.id, earlier))
    replace_file(path, graph_json(graph | {FORMAT_KEY: GRAPH_FORMAT}), 0o600)
    return {key: value for key, value in graph.items() if key != FORMAT_KEY}


def pin_conversation_graph(
    settings: Settings, conversation: str, number: int | None = None
) -> Answer[Pin]:
    """Keep one of a conversation's graphs, by default the last, as a named graph, and pin it."""
    graphs = load(settings, conversation).graphs
    chosen = [graph for graph in graphs if number in (None, graph.number)]
    if not chosen:
        raise NotFoundError(f"conversation {conversation} has no graph {number or 'yet'}")
    event = chosen[-1]
    graph = conversation_graph(settings, conversation, event.number)
    added = add_graph(settings, event.name, graph, title=event.title, note="pinned from chat")
    return Answer(pin(settings, event.name).data, added.warnings)


def load(settings: Settings, conversation: str) -> Conversation:
    path = _existing(settings, conversation)
    saved = read_versioned(path, settings.relative(path), Conversation, FORMAT_VERSION)
    saved.id = conversation  # The folder's name decides, so a copied folder is a copy.
    return saved


def save(settings: Settings, conversation: Conversation) -> None:
    conversation.updated_at = now()
    write_versioned(_place(settings, conversation, _FILE), conversation, FORMAT_VERSION, 0o600)


def save_graph(settings: Settings, conversation: Conversation, number: int, graph: Graph) -> None:
    replace_file(_place(settings, conversation, f"graph-{number}.json"), graph_json(graph), 0o600)


@contextmanager
def held(settings: Settings, conversation: str) -> Iterator[None]:
    """One exchange at a time. A web server may drive it from several threads."""
    path = ignored_folder(settings.state_folder) / "chat" / f"{_checked(conversation)}.lock"
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=1)  # One that was just stopped is still saving.
    except Timeout:
        raise BusyError(f"conversation {conversation} is still answering elsewhere") from None
    try:
        yield
    finally:
        lock.release()


def _place(settings: Settings, conversation: Conversation, name: str) -> Path:
    ignored_folder(personal_folder(settings))
    return _folder(settings) / conversation.id / name


def _existing(settings: Settings, conversation: str) -> Path:
    path = _folder(settings) / _checked(conversation) / _FILE
    if not path.is_file():
        raise NotFoundError(f"there is no conversation {conversation}. See `codex chat --list`")
    return path


def _checked(conversation: str) -> str:
    if not _ID.fullmatch(conversation):
        raise NotFoundError(f"`{conversation}` is no conversation's id. See `codex chat --list`")
    return conversation


def _folder(settings: Settings) -> Path:
    return personal_folder(settings) / "conversations"
