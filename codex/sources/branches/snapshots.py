"""A worktree's files as they are now, as a trial commit."""

import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from codex.settings import STATE_FOLDER
from codex.sources.branches.repository import Checkout, Repository

MAX_UNTRACKED = 5_000
MAX_COMPARED_BYTES = 16 * 2**20


class Status(NamedTuple):
    dirty: list[str]
    ignored: list[str]
    """Files, and folders with a final slash."""
    unjudged: list[str]


def status_of(repository: Repository, checkout: Checkout) -> Status:
    asked = ("status", "--porcelain", "-z", "--no-renames", "-uall", "--ignored=matching")
    listed = repository.git(
        *asked,
        *("--ignore-submodules=dirty", "--", repository.prefix or "."),
        folder=Path(checkout.worktree or ""),
    )
    tracked, untracked, ignored, unjudged = set(), set(), [], []
    for entry in filter(None, listed.split("\0")):
        code, path = entry[:2], entry[3:].removeprefix(repository.prefix)
        if code == "!!":
            ignored.append(path if entry[3:].startswith(repository.prefix) else "")
        elif code != "??":
            tracked.add(path)
        elif not path.endswith("/") and STATE_FOLDER not in path.split("/"):  # Nor a repository.
            untracked.add(path)
    if len(untracked) > MAX_UNTRACKED:
        unjudged.append(
            f"its {len(untracked):,} untracked files are left out, being more than "
            f"{MAX_UNTRACKED:,}: commit them, or have git ignore them"
        )
        untracked.clear()
    # In a rebase the tracked files are partly the base's, and lack the commits still to come.
    return Status(
        sorted(untracked if checkout.rebasing else tracked | untracked), ignored, unjudged
    )


def snapshot(repository: Repository, checkout: Checkout, dirty: list[str]) -> str:
    """The head itself, if nothing differs from it."""
    if not (checkout.worktree and (dirty or checkout.merging)):
        return checkout.head
    top = Path(checkout.worktree)
    index = {"GIT_INDEX_FILE": str(repository.scratch / uuid4().hex)}

    def run(*arguments: str, stdin: str = "") -> str:
        whole = ("-c", "core.sparseCheckout=false", "-c", "index.sparse=false", *arguments)
        return repository.git(*whole, folder=top, environment=index, stdin=stdin).strip()

    gone, present, huge = [], [], {}
    for path in (repository.prefix + path for path in dirty):
        found = _stat_of_file(top, path)
        if found is None:
            gone.append(path)
        elif found.st_size > MAX_COMPARED_BYTES:
            huge[path] = f"\0{found.st_size} {found.st_mtime_ns}"  # Stands for it, as binary.
        else:
            present.append(path)
    run("read-tree", checkout.head)
    for paths, *options in ((gone, "--force-remove"), (present, "--add", "--remove", "--replace")):
        if paths:
            run("update-index", *options, "-z", "--stdin", stdin="\0".join(paths) + "\0")
    for path, content in huge.items():
        blob = run("hash-object", "-w", "--stdin", stdin=content)
        run("update-index", "--add", "--replace", "--cacheinfo", "100644", blob, path)
    parents = [word for each in (checkout.head, checkout.merging) if each for word in ("-p", each)]
    return run("commit-tree", "--no-gpg-sign", "-m", "trial", *parents, run("write-tree"))


def _stat_of_file(top: Path, path: str) -> os.stat_result | None:
    """None unless git could hold what is there: a file, a link or a submodule."""
    with suppress(OSError):
        file = top / path
        found = file.lstat()
        is_file = stat.S_ISREG(found.st_mode) or stat.S_ISLNK(found.st_mode)
        if (is_file or os.path.lexists(file / ".git")) and file.parent.resolve() == file.parent:
            return found
    return None
