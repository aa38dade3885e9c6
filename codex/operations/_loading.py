"""`load` and `unload`: a feed from anywhere becomes a copy in `data/loaded/`, and so a source."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from filelock import FileLock

from codex.errors import UsageError
from codex.session import Session
from codex.sources.feeds.loaded import LoadedFeeds
from codex.sources.feeds.options import FeedOptions
from codex.sources.feeds.spool import handing_over
from codex.sources.feeds.staging import StagedFeeds
from codex.support.answer import Answer
from codex.support.disk import ignored_folder
from codex.sync.ownership import may_write, not_the_owner
from codex.sync.report import SyncReport

__all__ = ["load", "unload"]


def load(
    session: Session,
    inputs: Iterable[Path | str | IO[bytes]],
    *,
    name: str | None = None,
    prefix: str | None = None,
    root: str | None = None,
    provider: str | None = None,
) -> Answer[SyncReport]:
    """Keep a copy of each file or binary stream, and sync. If one is invalid, none is kept.

    A copy is replaced by the next load from the same path, or under the same `name`. Stream
    events are added to those of their provider.
    """
    inputs = list(inputs)
    if name is not None and len(inputs) > 1:
        raise UsageError("a name is for one feed: load them one at a time")
    with _exclusively(session) as staging, ExitStack() as spools:
        staged = StagedFeeds(LoadedFeeds(session.settings), staging, spools, session.progress)
        for given in inputs:
            staged.receive(given, name, FeedOptions(prefix, root, provider))
        _require_ownership(session)
        with handing_over(staged.store()):
            answer = session.sync()
    return replace(answer, warnings=(*staged.warnings, *answer.warnings))


def unload(session: Session, source: Path | str) -> Answer[SyncReport]:
    """Remove a copy, given its name, the path that it was loaded from, or a stream's provider."""
    with _exclusively(session):
        loaded = LoadedFeeds(session.settings)
        names = loaded.find(str(source))
        _require_ownership(session)
        for name in names:
            loaded.remove(name)
        return session.sync()


def _require_ownership(session: Session) -> None:
    if not may_write(session.settings, state := session.project.state()):
        raise not_the_owner(state)


@contextmanager
def _exclusively(session: Session) -> Iterator[Path]:
    """Gives an empty folder for the inputs, which only the holder of the lock uses."""
    state_folder = ignored_folder(session.settings.state_folder)
    lock, staging = FileLock(state_folder / "load.lock"), state_folder / "loading"
    with session.progress.task("Waiting for another load to end"):
        lock.acquire()
    try:
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        lock.release()
