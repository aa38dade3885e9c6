"""The edge of a workspace's repository, which what git tracks crosses only with the user's yes."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from codex.errors import InputError
from codex.settings import approvals
from codex.support.git import GitError, git, git_folder, repository_of
from codex.support.stamps import UNSETTLED, Stamp, stamp_now

CONFIG_FILE = "codex.toml"
STATE_FOLDER = ".codex-graph"


class Request(NamedTuple):
    """Something that a workspace's file asks for."""

    origin: Path
    action: str
    """All that is allowed by a yes, worded to follow "asks to"."""


class UntrustedError(InputError):
    code = "untrusted"

    def __init__(self, request: Request, root: Path) -> None:
        cause = f"asks to {request.action}. That was not done. To allow it, run `codex trust`"
        file = os.path.relpath(request.origin, root).encode(errors="replace").decode()
        super().__init__(cause, file)
        self.request = request


class Boundary:
    """Remembers what git said, so it lasts for one command. Git is asked only about crossings."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._tracked: dict[Path, bool] = {}

    @cached_property
    def state_folder(self) -> Path:
        """Tracked state could be a link or a forgery, so then a folder of the user's serves."""
        folder = self._root / STATE_FOLDER
        if not os.path.lexists(folder):
            return folder
        try:
            foreign = _git_tracks(folder)
        except GitError:
            foreign = folder.is_symlink() or any(self._links_under(folder))
        return approvals.spare_state_folder(self._root) if foreign else folder

    def came_with_clone(self, path: Path) -> bool:
        """Whether git tracks the file, or a link on the way to it."""
        return any(map(self._is_tracked, (*_links_to(path, set()), _real(path))))

    def request_to_name(self, folder: str) -> Request | None:
        """What a setting asks for, if git tracks it and its folder lies outside."""
        path, config = Path(os.path.normpath(self._root / folder)), self._root / CONFIG_FILE
        if self._is_outside(path) and self.came_with_clone(config):
            return Request(config, f"read and write in {str(_real(path))!r}")
        return None

    def requests(self, name: str, *, within: bool = False) -> list[Request]:
        """What the links ask for on the way to `name`, a path from the root, or `within` it."""
        path = self._root / name
        links = [*_links_to(path, set())]
        if within:
            seen = set(links)
            for link in self._links_under(path):
                links += _links_to(link, seen)
        return [request for link in links if (request := self.request_of(link))]

    def request_of(self, link: Path) -> Request | None:
        """What one link asks for, if git tracks it and it leads outside."""
        link, target = _real(link.parent) / link.name, _real(link)
        if self._is_outside(link) or not (self._is_outside(target) and self._is_tracked(link)):
            return None
        name = os.path.relpath(link, self._root)
        return Request(link, f"read and write {str(target)!r} through the link {name!r}")

    def allows(self, request: Request, *, inherit: bool = True) -> bool:
        """`inherit` is for what codex did unasked before it had `codex trust`."""
        if approvals.is_approved(self._root, request.action):
            return True
        if inherit and self.predates_trust(request.origin):
            with suppress(OSError):  # So that it outlasts later edits to the file.
                approvals.approve(self._root, request.action)
            return True
        return False

    def require(self, *requests: Request) -> None:
        for request in requests:
            if not self.allows(request):
                raise UntrustedError(request, self._root)

    def predates_trust(self, path: Path) -> bool:
        """Whether a file is unchanged since a codex that never asked synced it here."""
        try:
            steps = [*_links_to(path, set()), _real(path)]
            changes = [step.lstat().st_ctime_ns for step in steps if not self._is_outside(step)]
            return bool(changes) and max(changes) <= self.last_unguarded_sync()
        except OSError:
            return False

    def last_unguarded_sync(self) -> int:
        return approvals.last_unguarded_sync(self._root, self.state_folder)

    @cached_property
    def _top(self) -> Path:
        return repository_of(self._root) or self._root

    def _is_outside(self, path: Path) -> bool:
        """Git's own folder is no part of the clone, and holds programs that git runs."""
        if not path.is_relative_to(self._top):
            return True
        return any(part.lower() == ".git" for part in path.relative_to(self._top).parts)

    def _is_tracked(self, path: Path) -> bool:
        if path not in self._tracked:
            try:
                self._tracked[path] = _git_tracks(path)
            except GitError:
                self._tracked[path] = True  # Nothing shows that it is the user's own.
        return self._tracked[path]

    def _links_under(self, folder: Path) -> Iterator[Path]:
        pending, seen = [folder], set()
        while pending:
            folder = _real(pending.pop())
            if folder in seen or self._is_outside(folder):
                continue
            seen.add(folder)
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    if entry.is_symlink():
                        yield Path(entry.path)
                    if entry.is_symlink() or entry.is_dir():
                        pending.append(Path(entry.path))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _links_to(path: Path, seen: set[Path]) -> Iterator[Path]:
    """Every link that opening `path` would follow, each by its real place."""
    pending = [path]
    while pending:
        path = pending.pop()
        for step in (*reversed(path.parents), path):
            if os.path.islink(step) and (link := _real(step.parent) / step.name) not in seen:
                seen.add(link)
                yield link
                pending.append(link.parent / os.readlink(link))


def _git_tracks(path: Path) -> bool:
    """Asks the nearest repository, which may be a submodule. Some disks ignore case."""
    top = repository_of(path.parent)
    if top is None:
        return False
    own = git_folder(top)
    stamp = stamp_now(str(own / "index")) if own else None
    ask = _index_holds if stamp and stamp != UNSETTLED else _index_holds.__wrapped__
    return ask(top, path, stamp)


@lru_cache(maxsize=64)
def _index_holds(top: Path, path: Path, stamp_of_the_index: Stamp) -> bool:
    return bool(git(top, "ls-files", "-z", "--", f":(literal,icase){path.relative_to(top)}"))
