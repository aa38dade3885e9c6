"""The files that differ from a git revision."""

from pathlib import Path

from codex.errors import UsageError
from codex.support.git import GitError, git, repository_of


def own_edits(root: Path, revision: str) -> list[str]:
    """What this checkout has changed since it parted from `revision`, committed or not."""
    _require(root, revision, "--since")
    try:
        start = git(root, "merge-base", revision, "HEAD", answers=[1]).strip()
    except GitError as error:
        raise UsageError(f"cannot compare with `{revision}`: {error}") from error
    if not start:
        cure = "if this clone is shallow, run `git fetch --unshallow`"
        raise UsageError(f"this checkout has no commit in common with `{revision}`; {cure}")
    return changed_since(root, start)


def changed_since(root: Path, revision: str) -> list[str]:
    """Paths from `root`. A rename gives both; a single revision is compared with the work tree."""
    _require(root, revision, "--diff")
    try:
        names = git(root, "diff", "--name-only", "--no-renames", "--relative", "-z", revision, "--")
        if ".." not in revision:
            names += git(root, "ls-files", "--others", "--exclude-standard", "-z")
    except GitError as error:
        raise UsageError(f"cannot compare with `{revision}`: {error}") from error
    paths = set(names.encode(errors="replace").decode().split("\0"))
    return sorted(path for path in paths if path and path[-1] != "/")  # Not a nested worktree.


def _require(root: Path, revision: str, option: str) -> None:
    if not revision or revision.startswith("-"):
        raise UsageError(f"`{revision}` is not a git revision")
    if repository_of(root) is None:
        raise UsageError(f"{option} needs git, and {root} is not in a git repository")
