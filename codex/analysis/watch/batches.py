"""Turns the file system's events into moments when the workspace has settled."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Event

import watchfiles

from codex.settings import STATE_FOLDER, Settings
from codex.sources.listing import Listing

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
    first = last = None
    for paths in _changed_paths(_folders(settings), stop, warn):
        now = time.monotonic()
        if any(path != own_file and _matters(path, settings.root) for path in paths):
            first, last = first or now, now
        settled = False
        if first and last:
            is_quiet = now - last >= settle and not (git_lock and git_lock.exists())
            settled = is_quiet or now - first >= settle + LONGEST_BATCH_SECONDS
        if settled:
            first = last = None
        yield settled


def _changed_paths(
    folders: list[Path], stop: Event, warn: Callable[[str], None]
) -> Iterator[list[Path]]:
    def changes(polling: bool | None) -> Iterator[list[Path]]:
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
            yield [Path(path) for _, path in batch]

    try:
        yield from changes(polling=None)
    except (OSError, RuntimeError) as error:
        warn(f"the system cannot report changes, so the files are polled: {error}")
        for number, paths in enumerate(changes(polling=True)):
            yield paths if number else folders  # Anything may have changed in between.


def _matters(path: Path, root: Path) -> bool:
    parts = Path(os.path.relpath(path, root)).parts
    if parts[:1] == (".git",):
        return len(parts) > 1 and parts[1] in _HISTORY
    return _NOISY_FOLDERS.isdisjoint(parts)


def _folders(settings: Settings) -> list[Path]:
    """The workspace, and those of its configured folders that lie outside it."""
    paths = settings.paths
    allowed = filter(Listing(settings).may_open, (paths.plans, paths.facilities, paths.data))
    named = ((settings.root / each).resolve() for each in allowed)
    outside = (each for each in named if each.is_dir() and not each.is_relative_to(settings.root))
    return [settings.root, *outside]


def _git_lock(root: Path) -> Path | None:
    """The file that exists while git rewrites the working tree."""
    repositories = (folder / ".git" for folder in (root, *root.parents))
    return next((each / "index.lock" for each in repositories if each.exists()), None)
