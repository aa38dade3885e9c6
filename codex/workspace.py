"""The Python API. A method has its command's name, and its keywords are the command's options."""

import os
import threading
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self

from codex import loading, starter
from codex.analysis import checks, resolution
from codex.analysis.resolution.deciding import Verdict
from codex.api.base import FilePath, Names, Output, absolute, several, writing
from codex.api.database import Database, Projects
from codex.api.facility import Facility
from codex.api.graphs import Graphs
from codex.api.questions import Questions
from codex.api.result import Result, result
from codex.api.serving import Server
from codex.context.pin import Pin, pin, unpin
from codex.context.text import Context, context
from codex.convert import convert
from codex.doctor import Report as Diagnosis
from codex.doctor import examine
from codex.errors import UsageError
from codex.export import export_project
from codex.model.document import Written
from codex.session import Session
from codex.settings import MAX_PROJECT_LENGTH, Settings
from codex.sync.report import SyncReport

if TYPE_CHECKING:
    from mcp.server.mcpserver import MCPServer

    from codex.api.models import Chat, Enrich
    from codex.trust import Trust
    from codex.watch import Report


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


def init(path: FilePath = ".", *, force: bool = False) -> Result[starter.Started]:
    """Write a commented `codex.toml` in the folder `path`."""
    return result(starter.init(absolute(path), force=force))


class Workspace(Questions):
    """A folder and its graph, from `codex.open`. Threads may share one."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._servers: list[Server] = []
        self.root: Path = session.settings.root
        self.project: str = session.settings.project
        self.graphs = Graphs(session)
        self.projects = Projects(session)
        self.db = Database(session)

    @property
    def chat(self) -> "Chat":
        """Conversations with a model."""
        from codex.api.models import Chat

        return Chat(self._opened)

    @property
    def enrich(self) -> "Enrich":
        """Links that a model proposes."""
        from codex.api.models import Enrich

        return Enrich(self._opened)

    def facility(self, facility: str, *, explorer: str | None = None) -> Facility:
        """A facility to explore or read, as the person or model `explorer`."""
        explorer = explorer or os.environ.get("CODEX_GRAPH_EXPLORER") or None
        return Facility(self._opened, facility, explorer)

    def sync(self, *, rebuild: bool = False, take_over: bool = False) -> Result[SyncReport]:
        """Bring the graph up to date with the files. Every question does so too."""
        return result(self._session.sync(rebuild=rebuild, take_over=take_over))

    def load(
        self,
        *files: FilePath | IO[bytes],
        name: str | None = None,
        prefix: str | None = None,
        root: str | None = None,
        provider: str | None = None,
    ) -> Result[SyncReport]:
        """Add feeds or JSON-LD documents. Each is checked, then copied to `data/loaded/`."""
        given = [absolute(file) if isinstance(file, str | os.PathLike) else file for file in files]
        return result(
            loading.load(
                self._session, given, name=name, prefix=prefix, root=root, provider=provider
            )
        )

    def unload(self, source: FilePath) -> Result[SyncReport]:
        """Take out a loaded feed, by its name, its first path or a stream's provider."""
        return result(loading.unload(self._session, os.fspath(source)))

    def export_graph(
        self, output: Output, *, public: bool = False, sync: bool = True
    ) -> Result[Written]:
        """Write the project as JSON-LD. `public` leaves out facilities' hosts, paths, versions."""
        with writing(output) as stream:
            return result(export_project(self._session, stream, public=public, sync=sync))

    def convert(self, path: FilePath, output: Output) -> Result[Written]:
        """Write a file or folder as JSON-LD, with no database."""
        with writing(output) as stream:
            return result(convert(self._settings, absolute(path), stream))

    def ack(
        self,
        *findings: str,
        reason: str,
        by: str | None = None,
        types: Names = (),
        archived: bool = False,
        sync: bool = True,
    ) -> Result[checks.Recorded]:
        """Accept findings, each named by its fingerprint or by an id or path that it involves."""
        answer = checks.ack(
            self._session,
            findings,
            reason,
            by=by,
            types=several(types),
            archived=archived,
            sync=sync,
        )
        return result(answer)

    def unack(self, *fingerprints: str) -> Result[checks.Recorded]:
        """Withdraw the acks with these fingerprints."""
        return result(checks.withdraw_acks(self._settings, fingerprints))

    def baseline(
        self,
        *types: str,
        prune: bool = False,
        archived: bool = False,
        now: datetime | str | None = None,
        sync: bool = True,
    ) -> Result[checks.Recorded]:
        """Accept today's findings, or with `prune` only drop those that are fixed."""
        answer = checks.baseline(
            self._session, types, archived=archived, now=now, prune=prune, sync=sync
        )
        return result(answer)

    def decide(
        self, first: str, second: str, verdict: Verdict, *, note: str | None = None
    ) -> Result[resolution.Decision]:
        """Record a match of `resolve` as `accepted`, `rejected` or `forgotten`."""
        if verdict not in ("accepted", "rejected", "forgotten"):
            raise UsageError(f"the verdict is accepted, rejected or forgotten, not `{verdict}`")
        return result(resolution.decide(self._session, first, second, verdict, note=note))

    def pin(self, name: str) -> Result[Pin]:
        """Pin a named graph, so that every message to the model carries it."""
        return result(pin(self._settings, name))

    def unpin(self) -> Result[Pin]:
        """Stop sending the pinned graph to the model."""
        return result(unpin(self._settings))

    def context(self, *, budget: int | None = None) -> Result[Context]:
        """The pinned graph exactly as the model receives it, in at most `budget` tokens."""
        return result(context(self._settings, budget))

    def trust(self, *, revoke: bool = False, dry_run: bool = False) -> "Result[Trust]":
        """Allow this workspace's files to reach outside it, and show what that allows."""
        from codex.trust import trust

        return result(trust(self._settings, revoke=revoke, dry_run=dry_run))

    def doctor(self) -> Result[Diagnosis]:
        """Examine the workspace, Java, the disk and the database, and name each cure."""
        return result(examine(self.root))

    def watch(
        self,
        *checks: str,
        settle: float | None = None,
        file: FilePath | None = None,
        webhook: str | None = None,
        approve: bool = False,
        stop: threading.Event | None = None,
    ) -> "Generator[Result[Report], None, None]":
        """A report after each check, as files change, until it is closed or `stop` is set."""
        from codex.watch import watch, watch_settings

        options = watch_settings(
            self._settings,
            approve=approve,
            checks=checks or None,
            settle=settle,
            file=None if file is None else str(absolute(file)),
            webhook=webhook,
        )
        with closing(watch(self._session, options, stop)) as answers:
            yield from map(result, answers)

    def serve(self, *, port: int | None = None) -> Server:
        """Serve the web page in the background. Its `url` holds the secret token."""
        from codex.web import server

        self._servers.append(Server(server.Server(self._session, port)))
        return self._servers[-1]

    def mcp(self) -> "MCPServer":
        """codex's tools as the MCP SDK's server, for `run("stdio")` or a client in this process."""
        from codex.mcp.server import build_server

        return build_server(self._session)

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
