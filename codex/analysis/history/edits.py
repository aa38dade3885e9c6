"""Each file's last change: its last commit, or an edit that is not yet committed."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypedDict

from codex.analysis.history.log import Log, read_log
from codex.settings import Settings
from codex.support.git import GitError, git, repository_of

_CACHE = "history.json"
_PATHS_PER_COMMAND = 200


class Edit(TypedDict, total=False):
    time: int
    """In seconds since 1970."""
    in_git: bool
    """False when only the file system gives the time. Then nothing else is known."""
    order: int
    """Greater for a later change. All uncommitted edits share the greatest."""
    commit: str
    content: str
    """Git's id for the content, which committing does not change."""
    at_latest: bool
    """True when a shallow clone's history ends here, so the change may be older."""


@dataclass(frozen=True)
class _Repository:
    log: Log = field(default_factory=Log)
    shallow: bool = False
    prefix: str | None = None
    """The workspace's path in the repository, if git could be asked."""
    fault: str | None = None


class FileHistory:
    """Reads the history when it is first needed, and once."""

    def __init__(self, settings: Settings) -> None:
        self._root = settings.root
        self._cache = settings.state_folder / _CACHE
        self._status_fault: str | None = None

    @property
    def fault(self) -> str | None:
        """Why a repository that is there could not be read."""
        return self._repository.fault or self._status_fault

    def edits(self, paths: Iterable[str]) -> dict[str, Edit]:
        """By path from the workspace root. Files that do not exist are left out."""
        files = [path for path in paths if os.path.isfile(f"{self._root}/{path}")]
        try:
            uncommitted = self._uncommitted(files)
        except GitError as error:
            self._status_fault = str(error)
            return {path: Edit(time=self._saved(path), in_git=False) for path in files}
        return {path: self._edit(path, path in uncommitted) for path in files}

    def with_contents(self, edits: dict[str, Edit]) -> dict[str, Edit]:
        """Add `content` to uncommitted edits, which takes reading their files."""
        paths = [path for path, edit in edits.items() if edit["in_git"] and "commit" not in edit]
        contents: list[str] = []
        for start in range(0, len(paths), _PATHS_PER_COMMAND):
            batch = paths[start : start + _PATHS_PER_COMMAND]
            contents += git(self._root, "hash-object", "--", *batch).split()
        hashed = zip(paths, contents, strict=True)
        return edits | {path: edits[path] | Edit(content=content) for path, content in hashed}

    def has_tracked(self, path: str) -> bool:
        """Whether any commit holds the file, which may since have been deleted."""
        return path in self._repository.log.files

    def author(self) -> str | None:
        """The name that git would put on a commit."""
        try:
            return git(self._root, "config", "user.name").strip() or None
        except GitError:
            return None

    def _uncommitted(self, files: list[str]) -> set[str]:
        """Git is asked about a few files by name, which spares it the rest of a large tree."""
        if not files or (prefix := self._repository.prefix) is None:
            return set()
        options = ("--porcelain", "-z", "--no-renames", "-uall", "--ignore-submodules", "--")
        are_few = len(files) <= _PATHS_PER_COMMAND and all(map(_is_plain, files))
        named = files if are_few else ["."]
        listed = git(self._root, "--literal-pathspecs", "status", *options, *named)
        return {entry[len("XY ") + len(prefix) :] for entry in listed.split("\0")}

    def _saved(self, path: str) -> int:
        return int(os.path.getmtime(f"{self._root}/{path}"))

    def _edit(self, path: str, is_uncommitted: bool) -> Edit:
        repository = self._repository
        if is_uncommitted:
            return Edit(time=self._saved(path), in_git=True, order=repository.log.length + 1)
        if path not in repository.log.files:
            return Edit(time=self._saved(path), in_git=False)
        commit, content = repository.log.files[path]
        return Edit(
            time=commit.time,
            in_git=True,
            order=commit.order,
            commit=commit.name,
            content=content,
            at_latest=repository.shallow and not commit.has_parent,
        )

    @cached_property
    def _repository(self) -> _Repository:
        if not repository_of(self._root):
            return _Repository()
        try:
            return self._read()
        except GitError as error:
            return _Repository(fault=str(error))

    def _read(self) -> _Repository:
        facts = ("--is-shallow-repository", "--show-prefix", "--revs-only", "HEAD")
        is_shallow, prefix, head, *_ = git(self._root, "rev-parse", *facts).split("\n")
        shallow = is_shallow == "true"
        # Deepening a shallow clone changes its history and not its HEAD.
        log = read_log(self._root, head, None if shallow else self._cache) if head else Log()
        return _Repository(log, shallow, prefix)


def _is_plain(path: str) -> bool:
    """Git refuses a name that leads out of the repository."""
    return ".." not in path.split("/") and not os.path.isabs(path)
