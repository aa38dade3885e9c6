"""Runs git, only ever to read."""

import os
import subprocess
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

# A repository's own configuration can name programs to run, and can reshape a log.
_COMMAND = (
    *("git", "--no-optional-locks", "-c", "core.fsmonitor=false"),
    *("-c", "safe.bareRepository=explicit"),  # A clone's files can pose as one, with a config.
    *("-c", "log.showSignature=false", "-c", "log.showRoot=true", "-c", "log.follow=false"),
)
# In a hook these describe the hook's repository, which may be a superproject or another worktree.
# They are `git rev-parse --local-env-vars`, less the user's `-c` settings, which git too passes on.
_REPOSITORY_VARIABLES = frozenset(
    f"GIT_{name}"
    for name in (
        *("DIR", "COMMON_DIR", "WORK_TREE", "IMPLICIT_WORK_TREE", "INDEX_FILE", "CONFIG"),
        *("OBJECT_DIRECTORY", "ALTERNATE_OBJECT_DIRECTORIES", "GRAFT_FILE", "SHALLOW_FILE"),
        *("NO_REPLACE_OBJECTS", "REPLACE_REF_BASE", "PREFIX", "INTERNAL_SUPER_PREFIX"),
    )
)


class GitError(Exception):
    """Git is missing, or would not answer. The message is its reason."""


def git(
    folder: Path,
    *arguments: str,
    environment: Mapping[str, str] | None = None,
    stdin: str = "",
    answers: Iterable[int] = (),
) -> str:
    """`answers` are the exit codes besides 0 that are no failure."""
    inherited = {name: os.environ[name] for name in os.environ.keys() - _REPOSITORY_VARIABLES}
    environment = {**inherited, "GIT_NO_LAZY_FETCH": "1", **(environment or {})}
    command, given = [*_COMMAND, *arguments], os.fsencode(stdin)
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, input=given, capture_output=True
        )
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from error
    if done.returncode not in (0, *answers):
        reason = done.stderr.decode(errors="replace").partition("\n")[0]
        raise GitError(reason.removeprefix("fatal: ") + _cure(done.stderr))
    return os.fsdecode(done.stdout)


def _cure(complaint: bytes) -> str:
    if b"promisor" not in complaint and b"lazy fetching" not in complaint:
        return ""
    return (
        ". This is a partial clone, and codex never fetches what it lacks: run "
        "`git fetch --refetch --no-filter`, or clone with --filter=blob:none or no filter"
    )


def repository_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def git_folder(folder: Path) -> Path | None:
    """Where git keeps the HEAD and the index of the checkout around `folder`."""
    if not (top := repository_of(folder)):
        return None
    found = top / ".git"
    if found.is_file():
        found = top / os.fsdecode(found.read_bytes()).removeprefix("gitdir:").strip()
    return found.resolve() if os.path.lexists(found / "HEAD") else None


def common_folder(folder: Path) -> Path | None:
    """The folder that all worktrees of the repository share. It runs no command."""
    own = git_folder(folder)
    if own and (pointer := own / "commondir").is_file():
        return (own / os.fsdecode(pointer.read_bytes()).strip()).resolve()
    return own


def is_in_linked_worktree(folder: Path) -> bool:
    own = git_folder(folder)
    return own is not None and (own / "commondir").is_file()


def worktree_tops(common: Path) -> list[Path]:
    """The folders of a repository's worktrees, the first one first. It runs no command."""
    tops = [common.parent] if common.name == ".git" else []
    for pointer in sorted(common.glob("worktrees/*/gitdir")):
        with suppress(OSError):
            link = pointer.parent / os.fsdecode(pointer.read_bytes()).strip()
            if link.is_file():
                tops.append(link.resolve().parent)
    return tops


def path_in_repository(folder: Path) -> str:
    """What goes before a path from `folder` to make it one from the repository's root."""
    return "".join(f"{name}/" for name in folder.relative_to(repository_of(folder) or folder).parts)
