"""The Python API. Its methods are generated from the operations; here are the few that are not."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from codex.api import generated
from codex.api.result import Result, result
from codex.api.serving import Server
from codex.chat.llm import approval
from codex.errors import UsageError
from codex.operations import chat, setup
from codex.operations._call import Call
from codex.operations._parameters import FilePath, Names, absolute, several
from codex.session import Session
from codex.settings import MAX_PROJECT_LENGTH, Settings
from codex.settings.starter import Initialised
from codex.sources.facilities.exploring.sites import find_site

if TYPE_CHECKING:
    from mcp.server.mcpserver import MCPServer

    from codex.chat.engine import Answered


def open(path: FilePath | None = None, *, project: str | None = None) -> "Workspace":
    """The workspace in the folder `path`, or else the one around the current folder.

    `project` names its graph, in place of the environment and `codex.toml`. Nothing is read,
    started or connected to until it is needed.
    """
    settings = Settings.find(None if path is None else absolute(path))
    if project is not None:
        if not (project.isprintable() and 0 < len(project) <= MAX_PROJECT_LENGTH):
            raise UsageError(f"a project's name is 1 to {MAX_PROJECT_LENGTH} printable characters")
        settings = replace(settings, project=project)
    return Workspace(Session(settings))


def init(path: FilePath = ".", *, force: bool = False, agents: Names = ()) -> Result[Initialised]:
    """Write a commented `codex.toml` in the folder `path`, or else set up the tools `agents`."""
    return result(setup.init(Call(absolute(path)), force=force, agents=agents))


class Facility(generated.FacilityMethods):
    """One facility, as one explorer sees it. Nothing here needs the database."""

    def __init__(self, session: Session, facility: str, explorer: str | None) -> None:
        super().__init__(session)
        find_site(self._call().settings, facility)
        self.id = facility
        self.explorer = explorer

    def __repr__(self) -> str:
        return f"<Facility {self.id!r}>"


class Conversations(generated.ChatMethods):
    """A model that has the pinned graph and codex's tools. A conversation is an id, or `last`."""

    def ask(
        self,
        message: str,
        *,
        resume: str | None = None,
        block: Names = (),
        budget: int | None = None,
    ) -> "Result[Answered]":
        """Send a message and wait for the answer. `block` names servers or `server.tool`s."""
        from codex.chat.engine import Chat
        from codex.chat.setup import OWN_SERVER, chat_table
        from codex.mcp.server import build_server

        call, blocked = self._call(), several(block)
        conversation = chat.conversation_id(call, resume) if resume else None
        without_own = OWN_SERVER in (*blocked, *chat_table(call.settings).blocked)
        own = None if without_own else build_server(call.session, for_chat=True)
        with Chat(call.settings, own) as engine:
            return result(engine.ask(message, conversation, blocked=blocked, budget=budget))

    def awaiting_approval(self) -> Sequence[str]:
        """The addresses, programs and facilities that this user has not yet let the chat use."""
        from codex.chat.setup import awaiting_approval
        from codex.operations import visiting_tools

        return awaiting_approval(self._call().settings, visiting_tools())

    def approve(self, action: str) -> None:
        """Allow one of `awaiting_approval()` from now on."""
        settings = self._call().settings
        if not (action in self.awaiting_approval() or approval.is_approved(settings, action)):
            raise UsageError(f"nothing in this workspace asks to {action}")
        approval.approve(settings, action)


class Workspace(generated.WorkspaceMethods):
    """A folder and its graph, from `codex.open`. Threads may share one."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._servers: list[Server] = []
        self.root: Path = session.settings.root
        self.project: str = session.settings.project
        self.graphs = generated.GraphsMethods(session)
        self.projects = generated.ProjectsMethods(session)
        self.db = generated.DbMethods(session)
        self.enrich = generated.EnrichMethods(session)
        self.chat = Conversations(session)

    def facility(self, facility: str, *, explorer: str | None = None) -> Facility:
        """A facility to explore or read, as the person or model `explorer`."""
        explorer = explorer or os.environ.get("CODEX_GRAPH_EXPLORER") or None
        return Facility(self._opened, facility, explorer)

    def serve(self, *, port: int | None = None) -> Server:
        """Serve the web page in the background. Its `url` holds the secret token."""
        from codex.web import server

        self._servers.append(Server(server.WebServer(self._call().session, port)))
        return self._servers[-1]

    def mcp(self) -> "MCPServer":
        """codex's tools as the MCP SDK's server, for `run("stdio")` or a client in this process."""
        from codex.mcp.server import build_server

        return build_server(self._call().session)

    def serve_mcp(self, *, port: int | None = None) -> Server:
        """Serve the tools over HTTP in the background. A client sends `token` as its bearer."""
        from codex.mcp.http import HttpServer

        self._servers.append(Server(HttpServer(self.mcp(), port)))
        return self._servers[-1]

    def close(self) -> None:
        """Stop this workspace's servers and disconnect. A later question connects again."""
        while self._servers:
            self._servers.pop().stop()
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Workspace {self.project!r} at {str(self.root)!r}>"
