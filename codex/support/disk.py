"""Files that codex writes, and the folders that it ships."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[BinaryIO]:
    """Write `path` whole or not at all. An existing file keeps its permissions by default."""
    path = path.resolve()  # Write through a symlink, not over it.
    path.parent.mkdir(parents=True, exist_ok=True)
    if mode is None and path.exists():
        mode = path.stat().st_mode & 0o777
    # Hidden, so that no scan takes what a kill leaves behind for a source.
    aside = path.with_name(f".{os.urandom(6).hex()}.tmp")

    def create(name: str, flags: int) -> int:
        return os.open(name, flags, 0o666 if mode is None else mode)

    try:
        with open(aside, "xb", opener=create) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if mode is not None:
            aside.chmod(mode)
        aside.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, aside, str(aside)):
            error.filename = str(path)  # The name that the user knows.
        raise
    finally:
        with suppress(OSError):
            aside.unlink()


def replace_file(path: Path, content: bytes | str, mode: int | None = None) -> None:
    with replacing(path, mode) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def ignored_folder(path: Path) -> Path:
    """Make a folder that git ignores. One that already exists is left as its owner has it."""
    if not path.is_dir():
        replace_file(path / ".gitignore", "*\n")
    return path


def shipped(folder: str) -> Path:
    """`cypher` or `ontology`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    packaged = package / "shipped" / folder
    return packaged if packaged.is_dir() else package.parent / folder
