"""One sync at a time in a checkout, with a ledger that is known to open."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from codex.errors import CodexError
from codex.settings import STATE_FOLDER, Settings
from codex.support.disk import ignored_folder
from codex.support.progress import Progress
from codex.sync.ledger import Ledger
from codex.sync.worktrees import borrow_ledger

T = TypeVar("T")


class StateFolderError(CodexError):
    code = "io_error"

    def __init__(self, cause: object) -> None:
        super().__init__(
            f"cannot write {STATE_FOLDER}/ in the workspace: {cause}. "
            "Free some space or make it writable, or answer with --no-sync"
        )


def ledger_path(settings: Settings) -> Path:
    return settings.state_folder / "ledger.sqlite"


def with_ledger(settings: Settings, progress: Progress, work: Callable[[Ledger], T]) -> T:
    """Do `work` under the lock. A damaged ledger, or another version's, is made afresh."""
    path = ledger_path(settings)
    settings.boundary.last_unguarded_sync()  # Noted now, since this sync covers its traces.
    with _locked(settings, progress):
        if not path.exists():
            borrow_ledger(settings, path)
        try:
            try:
                with closing(Ledger(path)) as ledger:
                    return work(ledger)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF in _FAULTS_OF_THE_DISK:
                    raise
            path.unlink(missing_ok=True)
            with closing(Ledger(path)) as ledger:
                return work(ledger)
        except sqlite3.OperationalError as error:
            raise StateFolderError(error) from error


_FAULTS_OF_THE_DISK = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)


@contextmanager
def _locked(settings: Settings, progress: Progress) -> Iterator[None]:
    try:
        lock = FileLock(ignored_folder(settings.state_folder) / "sync.lock")
        with progress.task("Waiting for another sync to end"):
            lock.acquire()
    except OSError as error:
        raise StateFolderError(error.strerror) from error
    try:
        yield
    finally:
        lock.release()
