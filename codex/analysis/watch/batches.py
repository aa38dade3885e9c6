"""Turns the file system's events into moments when the workspace has settled."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Event

import watchfiles

from codex.settings import STATE_FOLDER, Settings
from codex.sources.branches.claims import ClaimStore
from codex.sources.listing import Listing
from codex.support.git import common_folder, git_folder, path_in_repository, worktree_tops

LONGEST_BATCH_SECONDS = 10.0
"""Beyond the settle time. A file that never stops changing cannot put the check off for ever."""

_TICK_MS = 50
_NOISY_FOLDERS = frozenset({STATE_FOLDER, *watchfiles.DefaultFilter.ignore_dirs} - {".git"})
# Commits and switches matter to the checks. The index does not, and asking git may rewrite it.
_HISTORY = ("HEAD", "packed-refs", "refs")


def ticks(
    settings: Settings,
    settle: float,
    own_file: Path | None,
    stop: Event,
    warn: Callable[[str], None],
) -> Iterator[bool]:
    """Many times a second, whether a batch has just settled. No change after the first is lost."""
    git_lock = _git_lock(settings.root)
    places = _Places(settings)
    first = last = None
    for paths in _changed_paths(places, stop, warn):
        now = time.monotonic()
        if any(path != own_file and places.matters(path) for path in paths):
            first, last = first or now, now
        settled = False
        if first and last:
            is_quiet = now - last >= settle and not (git_lock and git_lock.exists())
            settled = is_quiet or now - first >= settle + LONGEST_BATCH_SECONDS
        if settled:
            first = last = None
        yield settled


class _Places:
    """The workspace, its configured folders outside it, its other worktrees, and git's folder."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._git = common_folder(settings.root)
        self._claims = ClaimStore(settings).path
        self._roots: list[Path] = []

    def folders(self) -> list[Path]:
        """As they are now, and none inside another."""
        settings, paths = self._settings, self._settings.paths
        allowed = filter(Listing(settings).may_open, (paths.plans, paths.facilities, paths.data))
        named = ((settings.root / each).resolve() for each in allowed)
        outside = (each for each in named if not each.is_relative_to(settings.root))
        roots = {settings.root, *outside, *self._worktrees()}
        self._roots = sorted(roots, reverse=True)
        found = {each for each in (*roots, self._git) if each and each.is_dir()}
        return sorted(each for each in found if found.isdisjoint(each.parents))

    def matters(self, path: Path) -> bool:
        if path == self._claims:
            return True
        if self._git and path.is_relative_to(self._git):
            parts = path.relative_to(self._git).parts
            if self.is_about_worktrees(path):
                return len(parts) < 3 or parts[2] in (*_HISTORY, "gitdir")
            return bool(parts) and parts[0] in _HISTORY
        root = next((each for each in self._roots if path.is_relative_to(each)), None)
        return root is None or _NOISY_FOLDERS.isdisjoint(path.relative_to(root).parts)

    def is_about_worktrees(self, path: Path) -> bool:
        return self._git is not None and path.is_relative_to(self._git / "worktrees")

    def _worktrees(self) -> list[Path]:
        inner = path_in_repository(self._settings.root)
        return [top / inner for top in worktree_tops(self._git)] if self._git else []


def _changed_paths(
    places: _Places, stop: Event, warn: Callable[[str], None]
) -> Iterator[list[Path]]:
    """Starts again when a worktree comes or goes."""
    polling: bool | None = None
    missed: list[Path] = []
    while not stop.is_set() and (folders := places.folders()):
        try:
            for batch in watchfiles.watch(
                *folders,
                watch_filter=None,  # Its own filter would swallow the ticks along with the noise.
                debounce=_TICK_MS,
                step=_TICK_MS,
                rust_timeout=_TICK_MS,
                yield_on_timeout=True,
                stop_event=stop,
                force_polling=polling,
                ignore_permission_denied=True,
            ):
                paths = [Path(path) for _, path in batch]
                yield paths + missed
                missed = []
                if any(map(places.is_about_worktrees, paths)) and places.folders() != folders:
                    break
            else:
                return
        except (OSError, RuntimeError) as error:
            if places.folders() == folders:
                if polling:
                    raise
                warn(f"the system cannot report changes, so the files are polled: {error}")
                polling = True
        missed = folders  # Anything may have changed in between.


def _git_lock(root: Path) -> Path | None:
    """The file that exists while git rewrites the working tree."""
    own = git_folder(root)
    return own / "index.lock" if own else None
