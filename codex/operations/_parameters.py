"""The parameters that several operations share, and their plain forms."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated, TypeVar

from codex.operations._declaration import About

Stream = TypeVar("Stream", bound=IO[bytes])

FilePath = str | os.PathLike[str]
Names = str | Iterable[str]

Sync = Annotated[
    bool,
    About(
        "Answer from the graph as it is, without reading changed files.",
        offered="locally",
    ),
]
Refs = Annotated[
    Names, About("Count these refs as branches too, such as 'origin/agent/*'.", "GLOB")
]
OUTPUT = About("Write to FILE, whole or not at all.", "FILE", ("-o", "--output"))
Output = Annotated[FilePath | IO[bytes], OUTPUT]
Public = Annotated[bool, About("Leave out facilities' hosts, paths and versions.")]
TARGET = About("An id such as agent:0042#003, or a workspace path.", "ID", path="target")


def several(names: Names) -> tuple[str, ...]:
    """One name is not a sequence of letters."""
    return (names,) if isinstance(names, str) else tuple(names)


def absolute(path: FilePath) -> Path:
    return Path(path).expanduser().absolute()


def readable(files: Iterable[FilePath | Stream]) -> list[Path | Stream]:
    return [absolute(file) if isinstance(file, str | os.PathLike) else file for file in files]


def as_text(path: FilePath | None) -> str | None:
    return None if path is None else os.fspath(path)


@contextmanager
def writing(output: FilePath | IO[bytes]) -> Iterator[IO[bytes]]:
    """A stream as it is, and a file whole or not at all."""
    from codex.support.disk import replacing

    if isinstance(output, str | os.PathLike):
        with replacing(absolute(output)) as stream:
            yield stream
    else:
        yield output
