"""The labelled files, and a project to measure in."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from uuid import uuid4

from codex.session import Session
from codex.settings import Settings


class Example(NamedTuple):
    section: str
    left: str
    right: str
    is_tuning: bool


def examples(file: str) -> list[Example]:
    found, section, position = [], "", 0
    for line in Path(__file__).with_name(file).read_text("utf-8").splitlines():
        if line.startswith("["):
            section, position = line.strip("[]"), 0
        elif line and not line.startswith("#"):
            left, right = line.split(" | ")
            found.append(Example(section, left, right, position % 2 == 0))
            position += 1
    return found


@contextmanager
def throwaway_session(tables: dict[str, object] | None = None) -> Iterator[Session]:
    with TemporaryDirectory() as folder:
        settings = Settings(Path(folder).resolve(), f"relevance-{uuid4().hex[:12]}", tables or {})
        session = Session(settings)
        try:
            yield session
        finally:
            session.project.drop()
            session.close()


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print()
