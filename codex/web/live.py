"""What the server keeps between requests."""

import threading
from contextlib import ExitStack
from typing import TYPE_CHECKING
from weakref import WeakSet

from starlette.requests import Request

from codex.chat.llm.stopping import Stop
from codex.operations._call import Call
from codex.session import Session
from codex.settings import Settings
from codex.web.carried import CarriedWatch

if TYPE_CHECKING:
    from codex.chat.engine import Chat


class Live:
    """The session and the chat, with `codex.toml` as it is now."""

    def __init__(self, session: Session) -> None:
        self._first = session
        self._lock = threading.Lock()
        self._chat: Chat | None = None
        self._chats = ExitStack()
        self.answering: WeakSet[Stop] = WeakSet()
        self.carried = CarriedWatch()

    @staticmethod
    def of(request: Request) -> "Live":
        live: Live = request.app.state.live
        return live

    @property
    def settings(self) -> Settings:
        return self.call().settings

    def call(self) -> Call:
        return Call.within(self._first)

    def chat(self) -> "Chat":
        # The MCP SDK is slow to import, and a visit may never need it.
        from codex.chat.engine import Chat
        from codex.mcp.server import build_server

        session = self.call().session
        with self._lock:
            if self._chat is None or self._chat.settings != session.settings:
                # The one before may still be answering, so it stays open.
                chat = Chat(session.settings, build_server(session, for_chat=True))
                self._chat = self._chats.enter_context(chat)
            return self._chat

    def stop_answering(self) -> None:
        for stop in list(self.answering):
            stop.set()

    def close(self) -> None:
        self._chats.close()
