"""The last commit of every file, cached by HEAD."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from codex.support.disk import ignored_folder, replace_file
from codex.support.git import GitError, git


class Commit(msgspec.Struct, frozen=True, array_like=True):
    name: str
    time: int
    """When it was written, which a rebase or a cherry-pick does not change."""
    order: int
    """Greater than that of any ancestor. Times cannot order commits made within one second."""
    has_parent: bool


class Log(msgspec.Struct, frozen=True):
    head: str = ""
    length: int = 0
    files: dict[str, tuple[Commit, str]] = {}
    """By path from the workspace root: the last commit, and the id of the content that it gave."""
    version: Literal[2] = 2


def read_log(root: Path, head: str, cache: Path | None) -> Log:
    """Read only the commits that `cache` lacks."""
    known = _cached(cache)
    if known.head == head:
        return known
    log = _extended(root, known if _leads_straight(root, known.head, head) else Log(), head)
    if cache:
        with suppress(OSError):  # A read-only workspace only loses time.
            ignored_folder(cache.parent)
            replace_file(cache, msgspec.json.encode(log))
    return log


def _cached(cache: Path | None) -> Log:
    try:
        return msgspec.json.decode(cache.read_bytes(), type=Log) if cache else Log()
    except (OSError, msgspec.DecodeError):
        return Log()


def _leads_straight(root: Path, old: str, new: str) -> bool:
    """A merge can bring commits that belong in the midst of the known order."""
    if not old.isalnum():
        return False
    try:
        git(root, "merge-base", "--is-ancestor", old, new)
        return not git(root, "rev-list", "--merges", "-1", f"{old}..{new}", "--")
    except GitError:
        return False


def _extended(root: Path, known: Log, head: str) -> Log:
    output = git(
        root,
        *("log", "--reverse", "--date-order", "--format=%H %at %P", "--encoding=UTF-8", "-z"),
        *("--raw", "--no-abbrev", "--no-renames", "--relative"),
        *(f"{known.head}..{head}" if known.head else head, "--"),
    )
    files, length = dict(known.files), known.length
    fields = iter(output.split("\0"))
    for field in fields:
        match field.split():
            case [name, time, *parents] if not name.startswith(":"):
                length += 1
                commit = Commit(name, int(time), length, bool(parents))
            case [_, _, _, content, _]:  # A changed file's modes, contents and status.
                path = next(fields).encode(errors="replace").decode()
                files[path] = (commit, content)
    return Log(head, length, files)
