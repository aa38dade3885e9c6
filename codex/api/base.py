"""What the workspace and its sub-objects share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO

from codex.disk import replacing
from codex.session import Session
from codex.settings import Settings

FilePath = str | PathLike[str]
Output = FilePath | IO[bytes]
Names = str | Iterable[str]


class Part:
    def __init__(self, session: Session) -> None:
        self._opened = session

    @property
    def _session(self) -> Session:
        """A notebook stays open while `codex.toml` is edited."""
        return self._opened.refreshed()

    @property
    def _settings(self) -> Settings:
        return self._session.settings


def several(names: Names) -> tuple[str, ...]:
    """One name is not a sequence of letters."""
    return (names,) if isinstance(names, str) else tuple(names)


def absolute(path: FilePath) -> Path:
    return Path(path).expanduser().absolute()


@contextmanager
def writing(output: Output) -> Iterator[IO[bytes]]:
    """A stream as it is, and a file whole or not at all."""
    if isinstance(output, str | PathLike):
        with replacing(absolute(output)) as stream:
            yield stream
    else:
        yield output
