"""Tells from stats alone that a worktree and the refs are as they were, so git need not run."""

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from codex.settings import STATE_FOLDER
from codex.support.stamps import is_settled

_NOT_WORK = frozenset({".git", STATE_FOLDER})


class FilesStamp(NamedTuple):
    names: str = ""
    times: str = ""
    """Changes with any file. Empty if one changed too near the moment of looking, or after."""


def folders_under(top: str, skipped: Collection[str] = ()) -> list[str]:
    """`top` and the folders in it, from `top` and with a final slash. Not other repositories."""
    found = [""]
    for folder in found:
        for entry in _entries(top + folder):
            if entry.is_dir(follow_symlinks=False) and entry.name not in _NOT_WORK:
                inner = f"{folder}{entry.name}/"
                is_seen = inner not in skipped and os.access(entry, os.R_OK | os.X_OK)
                if is_seen and not os.path.lexists(f"{top}{inner}.git"):
                    found.append(inner)
    return found


def files_stamp(
    top: str, folders: Iterable[str], ignored: Collection[str], since_ns: int
) -> FilesStamp:
    names, times = [], []
    try:
        for folder in folders:
            names.append(f"/{folder}")
            opened = os.open(top + folder, os.O_RDONLY | os.O_DIRECTORY)  # Spares a walk per file.
            try:
                times.append(os.fstat(opened).st_ctime_ns)
                for entry in list(os.scandir(opened)):
                    if entry.is_dir(follow_symlinks=False):
                        names.append(f"{entry.name}/")
                        continue
                    names.append(name := entry.name)
                    if folder + name not in ignored:
                        times.append(entry.stat(follow_symlinks=False).st_ctime_ns)
            finally:
                os.close(opened)
    except OSError:
        return FilesStamp()
    return FilesStamp(_stamp(names, [], since_ns), _stamp([], times, since_ns))


def refs_stamp(common: Path, since_ns: int) -> str:
    """Git replaces a ref, an index or HEAD by renaming, which shows on the folder around it."""
    watched = [f"{common}/{name}" for name in ("", "reftable", "worktrees", "info/exclude")]
    for kind in ("heads", "remotes"):
        top = f"{common}/refs/{kind}/"
        watched += (top + folder for folder in folders_under(top))
    watched += (entry.path for entry in _entries(f"{common}/worktrees"))
    return paths_stamp([*watched, f"{common}/config"], since_ns)


def paths_stamp(watched: Iterable[str], since_ns: int) -> str:
    present = [path for path in watched if os.path.exists(path)]
    try:
        return _stamp(present, [os.stat(path).st_ctime_ns for path in present], since_ns)
    except OSError:
        return ""


def _stamp(names: list[str], times: list[int], since_ns: int) -> str:
    newest = max(times, default=0)
    if not is_settled(newest, newest, since_ns):
        return ""
    return hashlib.sha256(os.fsencode("\0".join(names)) + repr(times).encode()).hexdigest()[:24]


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return iter(list(entries))
    except OSError:
        return iter(())
