"""The files that differ from a git revision."""

from pathlib import Path
from typing import NamedTuple

from codex.errors import UsageError
from codex.support.git import GitError, git, repository_of


class Comparison(NamedTuple):
    paths: list[str]
    """From the workspace root. A rename gives both."""
    before: str
    after: str | None
    """A revision, or None for the work tree."""


def own_edits(root: Path, revision: str) -> Comparison:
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


def changed_since(root: Path, revision: str) -> Comparison:
    """A single revision is compared with the work tree."""
    _require(root, revision, "--diff")
    try:
        names = git(root, "diff", "--name-only", "--no-renames", "--relative", "-z", revision, "--")
        if ".." not in revision:
            names += git(root, "ls-files", "--others", "--exclude-standard", "-z")
        before, after = _ends(root, revision)
    except GitError as error:
        raise UsageError(f"cannot compare with `{revision}`: {error}") from error
    paths = set(names.encode(errors="replace").decode().split("\0"))
    files = sorted(path for path in paths if path and path[-1] != "/")  # Not a nested worktree.
    return Comparison(files, before, after)


def _ends(root: Path, revision: str) -> tuple[str, str | None]:
    if ".." not in revision and not revision.endswith("^!"):
        return revision, None
    ends = git(root, "rev-parse", "--revs-only", revision).split()
    before = next((each[1:] for each in ends if each[0] == "^"), ends[-1])
    return before, ends[0]


def _require(root: Path, revision: str, option: str) -> None:
    if not revision or revision.startswith("-"):
        raise UsageError(f"`{revision}` is not a git revision")
    if repository_of(root) is None:
        raise UsageError(f"{option} needs git, and {root} is not in a git repository")
