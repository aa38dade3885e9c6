"""The bytes of a branch's files, at its merge base and as they are now."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from codex.settings import Settings
from codex.sources.branches.snapshots import MAX_COMPARED_BYTES
from codex.sources.branches.work import Branch
from codex.support.git import git, path_in_repository

_MOST_FOLDERS_NAMED = 100


def files_now(
    settings: Settings, branch: Branch, paths: Iterable[str], most_bytes: int = MAX_COMPARED_BYTES
) -> dict[str, bytes]:
    """Those of `paths` that are plain files of at most `most_bytes`. Raises `GitError`."""
    wanted = set(paths)
    found = files_at(settings, branch.head, wanted.difference(branch.dirty), most_bytes)
    for path in wanted.intersection(branch.dirty):
        file = Path(branch.worktree or "", path_in_repository(settings.root), path)
        with suppress(OSError):
            if file.resolve() == file and file.is_file() and file.stat().st_size <= most_bytes:
                found[path] = file.read_bytes()
    return found


def files_at(
    settings: Settings, commit: str, paths: Iterable[str], most_bytes: int = MAX_COMPARED_BYTES
) -> dict[str, bytes]:
    """The same for a commit, such as a branch's `merge_base`."""
    wanted = set(paths)
    listed = blobs_in(settings, commit, {os.path.dirname(path) for path in wanted}, most_bytes)
    blobs = {path: blob for path, blob in listed.items() if path in wanted}
    if not blobs:
        return {}
    asked = "".join(f"{blob}\n" for blob in blobs.values())
    output = os.fsencode(git(settings.root, "cat-file", "--batch", stdin=asked))
    found, position = {}, 0
    for path in blobs:
        start = output.index(b"\n", position) + 1
        end = start + int(output[position:start].split()[2])
        found[path], position = output[start:end], end + 1
    return found


def blobs_in(
    settings: Settings, commit: str, folders: set[str], most_bytes: int = MAX_COMPARED_BYTES
) -> dict[str, str]:
    """The plain files that lie directly in `folders`, and perhaps others, with git's names."""
    if not folders:
        return {}
    named = [f":(literal){folder}/" if folder else "." for folder in sorted(folders)]
    chosen = named if len(named) <= _MOST_FOLDERS_NAMED else ["-r"]
    blobs = {}
    for entry in git(settings.root, "ls-tree", "-zl", commit, *chosen).split("\0")[:-1]:
        about, _, path = entry.partition("\t")
        mode, _, blob, size = about.split()
        if mode.startswith("100") and size.isdigit() and int(size) <= most_bytes:
            blobs[path] = blob
    return blobs
