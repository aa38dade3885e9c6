"""What a command is given: the workspace, opened no further than the command needs."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from codex.cli.progress import TerminalProgress

if TYPE_CHECKING:
    from codex.session import Session
    from codex.settings import Settings

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
sync_option = click.option(
    "--no-sync",
    "sync",
    flag_value=False,
    default=True,
    help="Answer from the graph as it is, without reading changed files.",
)


class Invocation:
    def __init__(self, directory: Path | None) -> None:
        self.directory = directory
        self.progress = TerminalProgress()

    @cached_property
    def settings(self) -> "Settings":
        from codex.settings import Settings

        return Settings.find(self.directory)

    @cached_property
    def session(self) -> "Session":
        from codex.session import Session

        return Session(self.settings, self.progress)

    def locate(self, path: Path | str) -> Path:
        """A path from the command line: from the current folder, or else from the workspace."""
        given = Path(path).expanduser()
        in_workspace = self.settings.root / given
        if in_workspace.exists() and (self.directory or not given.exists()):
            return in_workspace
        return given.absolute()

    def target(self, text: str) -> str:
        """An id as it is, and a path that exists from the current folder made absolute."""
        path, separator, symbol = text.partition("::")
        if self.directory or not os.path.exists(path):
            return text
        return os.path.abspath(path) + separator + symbol

    def close(self) -> None:
        if "session" in self.__dict__:
            self.session.close()
