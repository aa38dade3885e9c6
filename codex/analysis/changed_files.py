"""The files that differ from a git revision."""

from pathlib import Path

from codex.errors import UsageError
from codex.support.git import GitError, git, repository_of


def changed_since(root: Path, revision: str) -> list[str]:
    """Paths from `root`. A rename gives both; a single revision is compared with the work tree."""
    if not revision or revision.startswith("-"):
        raise UsageError(f"`{revision}` is not a git revision")
    if repository_of(root) is None:
        raise UsageError(f"--diff needs git, and {root} is not in a git repository")
    try:
        names = git(root, "diff", "--name-only", "--no-renames", "--relative", "-z", revision, "--")
        if ".." not in revision:
            names += git(root, "ls-files", "--others", "--exclude-standard", "-z")
    except GitError as error:
        raise UsageError(f"cannot compare with `{revision}`: {error}") from error
    return sorted(set(names.encode(errors="replace").decode().split("\0")) - {""})
