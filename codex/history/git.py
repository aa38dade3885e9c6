"""Runs git, only ever to read."""

import os
import subprocess
from pathlib import Path

# A repository's own configuration can name programs to run, and can reshape a log.
_COMMAND = (
    *("git", "--no-optional-locks", "-c", "core.fsmonitor=false"),
    *("-c", "log.showSignature=false", "-c", "log.showRoot=true", "-c", "log.follow=false"),
)


class GitError(Exception):
    """Git is missing, or would not answer. The message is its reason."""


def git(folder: Path, *arguments: str) -> str:
    # In a hook, GIT_DIR would make git take `folder` for the top of the repository.
    environment = {name: value for name, value in os.environ.items() if name != "GIT_DIR"}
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
