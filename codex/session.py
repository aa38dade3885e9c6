"""A workspace joined to its graph. Every question goes through `Session.answer`."""

import time
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import TypeVar

from codex.database.connection import Connection
from codex.database.project import Project, ProjectState
from codex.database.reader import Reader
from codex.errors import CodexError
from codex.settings import Settings
from codex.support.answer import Answer
from codex.support.progress import SILENT, Progress
from codex.sync import run
from codex.sync.notices import worth_saying
from codex.sync.report import SyncReport
from codex.sync.upgrade import upgraded

T = TypeVar("T")

_WAIT_FOR_WRITER_SECONDS = 10.0
_POLL_SECONDS = 0.05


class Session:
    """Opens nothing until it is asked something. Threads may share one."""

    def __init__(
        self, settings: Settings, progress: Progress = SILENT, connection: Connection | None = None
    ) -> None:
        self.settings = settings
        self.progress = progress
        self.project = Project(connection or Connection(progress), settings.project)
        self._synced_once: bool | None = None
        self._seen: ProjectState | None = None

    def refreshed(self) -> "Session":
        """The same project and connection, with `codex.toml` as it is now.

        A long-lived process needs this, or it and the terminal would undo each other's syncs.
        """
        session = copy(self)
        session.settings = replace(Settings.find(self.settings.root), project=self.settings.project)
        return session

    def syncing_once(self) -> "Session":
        """For an answer made of several questions: only the first looks at the files."""
        session = copy(self)
        session._synced_once = False
        return session

    def sync(self, *, rebuild: bool = False, take_over: bool = False) -> Answer[SyncReport]:
        """Bring the graph up to date with the files."""
        report, new, _ = run.sync(
            self.settings, self.project, self.progress, rebuild=rebuild, take_over=take_over
        )
        state = self.project.state()
        notices = worth_saying(state.notices, new, (), report)
        return Answer(report, (*state.unreadable, *notices), not state.unreadable)

    def answer(
        self, question: Callable[[Reader], T], *, sync: bool = True, symbols: bool = True
    ) -> Answer[T]:
        """Ask `question`, and again if the graph changed meanwhile: Neo4j gives no snapshot.

        One that needs no `symbols` does not wait for the first reading of many.
        """
        new: frozenset[str] = frozenset()
        seen = None
        if self._synced_once:
            sync, seen = True, self._seen
        elif sync:
            hurried = not symbols and self._synced_once is None
            _, new, seen = run.sync(
                self.settings, self.project, self.progress, if_changed=True, hurried=hurried
            )
            if self._synced_once is False:
                self._synced_once = True
        deadline = time.monotonic() + _WAIT_FOR_WRITER_SECONDS
        while True:
            before, seen = upgraded(self.project, seen or self._settled_state(deadline)), None
            reader, sessions = Reader(self.project, before), self.project.connection.sessions
            try:
                data = question(reader)
            except CodexError:
                # "No such entity" may be an effect of a write in progress.
                if self.project.state() == before or time.monotonic() > deadline:
                    raise
                continue
            # An answer made wholly of kept results cannot have been disturbed.
            after = before if sessions == self.project.connection.sessions else self.project.state()
            if after == before:
                reader.results.keep()
                reader.link_results.keep()
            steady = after.token == before.token and not (before.writing or after.writing)
            if steady or time.monotonic() > deadline:
                break
        self._seen = after if steady else None
        self._add_caveats(reader, steady, synced=sync)
        if symbols and before.waiting:
            reader.warn(
                f"the symbols of {before.waiting:,} files have not been read yet: run `codex sync` "
                "in the checkout that owns the project",
                incomplete=True,
            )
        reader.warnings += worth_saying(before.notices, new, reader.warnings, data)
        return Answer(data, tuple(dict.fromkeys(reader.warnings)), reader.complete)

    def close(self) -> None:
        self.project.connection.close()

    def _settled_state(self, deadline: float) -> ProjectState:
        while (state := self.project.state()).writing and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        return state

    def _add_caveats(self, reader: Reader, steady: bool, synced: bool) -> None:
        state = reader.state
        if not steady:
            reader.warn(
                "the graph is half written, by a sync that is running or was interrupted, so this "
                "answer may be incomplete: run `codex sync`",
                incomplete=True,
            )
        elif not state.token:
            reader.warn("this project has not been synced, so its graph is empty", incomplete=True)
        elif not synced and not run.is_current(self.settings, state):
            reader.warn(f"the graph is stale: the files differ from its sync at {state.synced_at}")
        for fault in state.unreadable:
            reader.warn(fault, incomplete=True)
