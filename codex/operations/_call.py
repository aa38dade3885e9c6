"""What an operation is given: the workspace, opened no further than it needs."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from codex.errors import CodexError
from codex.support.progress import SILENT, Progress

if TYPE_CHECKING:
    from codex.database.connection import Connection
    from codex.session import Session
    from codex.settings import Settings


class Call:
    """One use of an operation. It reads `codex.toml` once, when it first needs it."""

    def __init__(
        self,
        directory: Path | None = None,
        progress: Progress = SILENT,
        connection: Connection | None = None,
    ) -> None:
        """`connection` is that of a resident process, and stays open."""
        self._connection = connection
        self.directory = directory
        self.progress = progress
        self._opened: Session | None = None

    @classmethod
    def within(cls, opened: Session) -> Call:
        """For a notebook or a server, which keeps its connection while `codex.toml` is edited."""
        call = cls(opened.settings.root, opened.progress)
        call._opened = opened
        return call

    @cached_property
    def settings(self) -> Settings:
        from codex.settings import Settings

        return self.session.settings if self._opened else Settings.find(self.directory)

    @cached_property
    def session(self) -> Session:
        from codex.session import Session

        if self._opened:
            return self._opened.refreshed()
        if self._connection:
            self._connection.progress = self.progress
        return Session(self.settings, self.progress, self._connection)

    def renew_claims(self) -> None:
        """For a command or a tool call, which shows that an agent lives. A page that is left
        open does not."""
        from codex.sources.branches.claims import ClaimStore

        with suppress(CodexError, OSError):  # The operation itself names what is wrong.
            store = ClaimStore(self.settings)
            store.renew(store.holder())

    def close(self) -> None:
        if "session" in vars(self) and not (self._opened or self._connection):
            self.session.close()
