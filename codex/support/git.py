"""Runs git, only ever to read."""

import os
import subprocess
from pathlib import Path

# A repository's own configuration can name programs to run, and can reshape a log.
_COMMAND = (
    *("git", "--no-optional-locks", "-c", "core.fsmonitor=false"),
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


def git(folder: Path, *arguments: str) -> str:
    environment = {name: os.environ[name] for name in os.environ.keys() - _REPOSITORY_VARIABLES}
    environment["GIT_NO_LAZY_FETCH"] = "1"
    command = [*_COMMAND, *arguments]
    try:
        done = subprocess.run(command, cwd=folder, env=environment, input=b"", capture_output=True)
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from error
    if done.returncode:
        reason = done.stderr.decode(errors="replace").partition("\n")[0]
        raise GitError(reason.removeprefix("fatal: "))
    return os.fsdecode(done.stdout)


def repository_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def path_in_repository(folder: Path) -> str:
    """What goes before a path from `folder` to make it one from the repository's root."""
    return "".join(f"{name}/" for name in folder.relative_to(repository_of(folder) or folder).parts)
