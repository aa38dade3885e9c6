"""Why the server cannot start, in words that name the cure."""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from codex.database.local.home import Home
from codex.errors import DatabaseError

MINIMUM_FREE_BYTES = 100 * 10**6
_TAIL_BYTES = 2**20
_NO_ROOM = "No space left on device|not enough space on the disk|quota exceeded"


@contextmanager
def writing_in(folder: Path, setting: str) -> Iterator[None]:
    """Explain a failure to write in `folder`, which `setting` can move."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise _full_disk(folder, setting) from None
        raise DatabaseError(
            f"cannot write in {folder}: {error.strerror or error}. "
            f"Make it a writable folder, or set {setting} to one."
        ) from None


def free_bytes(folder: Path) -> int:
    """The room on the disk that holds `folder`, or that will."""
    return shutil.disk_usage(nearest_existing(folder)).free


def nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if os.path.exists(each))


def require_room(home: Home) -> None:
    if free_bytes(home.folder) < MINIMUM_FREE_BYTES:
        raise _full_disk(home.folder, "CODEX_GRAPH_HOME")


def tail(log: Path) -> str:
    try:
        with log.open("rb") as stream:
            stream.seek(max(log.stat().st_size - _TAIL_BYTES, 0))
            # Neo4j writes an ACK character for its own launcher to see.
            return stream.read().decode(errors="replace").replace("\x06", "")
    except OSError:
        return ""


def lost_its_port(home: Home) -> bool:
    return "already in use" in tail(home.log)


def database_gave_up(home: Home) -> bool:
    return bool(re.search(r"^\S+ \S+ ERROR ", tail(home.debug_log) + tail(home.log), re.M))


def failed_start(home: Home) -> DatabaseError:
    """Make sense of what Java and Neo4j wrote during a start that failed."""
    output = "\n".join(map(tail, (home.debug_log, home.log, home.console)))
    if free_bytes(home.folder) < MINIMUM_FREE_BYTES or re.search(_NO_ROOM, output):
        return _full_disk(home.folder, "CODEX_GRAPH_HOME")
    cause = _cause(home, output)
    if re.search("AccessDenied|Permission denied|Read-only file system|not writable", cause):
        cure = f"Make all of {home.folder} writable, or set CODEX_GRAPH_HOME to a folder that is."
    elif re.search("memory|heap|page ?cache", cause, re.I):
        cure = "Set CODEX_GRAPH_NEO4J_HEAP and CODEX_GRAPH_NEO4J_PAGE_CACHE to sizes that fit."
    elif lost_its_port(home):
        cure = "Try again: each start chooses free ports."
    elif re.search("FileLockException|locked by another process", output):
        cure = "Another machine or container uses this home; give each its own CODEX_GRAPH_HOME."
    else:
        cure = f"Try again. If its data is damaged, {home.how_to_start_afresh()}"
    return DatabaseError(
        f"the local Neo4j did not start: {cause.strip().rstrip('.')[:300]}. {cure} "
        "`codex db logs` shows more."
    )


def _cause(home: Home, output: str) -> str:
    for pattern in (r"^Caused by: (.+)", r"^\S+ \S+ ERROR +(.+)"):
        if found := re.findall(pattern, output, re.M):
            return str(found[-1])
    said = [line for line in tail(home.console).splitlines() if line[:1].strip()]
    return "; ".join(said[-3:]) or "it ended without a word, as when it is killed"


def _full_disk(folder: Path, setting: str) -> DatabaseError:
    return DatabaseError(
        f"the disk that holds {folder} is full ({free_bytes(folder) // 10**6} MB free). "
        f"Free some space, or set {setting} to a folder on another disk."
    )
