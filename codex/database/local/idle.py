"""The watch that stops an unused or doomed server: a small process that ends when that does."""

import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from codex.database.local import archive, probe
from codex.database.local.faults import free_bytes
from codex.database.local.home import RELEASES, Home
from codex.database.local.processes import end_server, has_ended
from codex.database.local.record import Record, is_server
from codex.errors import DatabaseError

_LOOK_SECONDS = 30
_HANDOVER_SECONDS = 5
_ARCHIVE_AFTER_SECONDS = 300
_LULL_SECONDS = 60
_LAST_BYTES = 10 * 10**6


class _Use:
    """Tells whether anyone has used the server since the last look."""

    def __init__(self, home: Home, record: Record) -> None:
        self._home = home
        self._record = record
        self._mark = 0
        self._last_transaction: int | None = None
        self._may_ask = True

    def seen(self) -> bool:
        marked = self._is_marked()
        return probe.has_clients(self._record) or self._has_worked() or marked

    def _is_marked(self) -> bool:
        before = self._mark
        with suppress(OSError):
            self._mark = self._home.used_mark.stat().st_mtime_ns
        return self._mark != before

    def _has_worked(self) -> bool:
        """Transactions are numbered, so a client that came and went between looks leaves a gap."""
        if not (self._may_ask and probe.is_listening(self._record)):
            return False
        try:
            rows = probe.ask(self._home, self._record, "SHOW TRANSACTIONS YIELD transactionId")
        except DatabaseError:  # Repeating a refused password would lock the account.
            self._may_ask = False
            return False
        if not rows:
            return False
        before = self._last_transaction
        self._last_transaction = max(int(name.rpartition("-")[2]) for (name,) in rows)
        return len(rows) > 1 or before != self._last_transaction - 1


def watch(home: Home, record: Record, idle_seconds: float) -> None:
    server = psutil.Process(record.pid)
    use = _Use(home, record)
    began = last_use = next_look = time.monotonic()
    archiving = threading.Thread(target=_archive, args=(home, server))
    while is_server(record.pid, home) and not has_ended(server, 0):
        if not home.data.exists() or free_bytes(home.data) < _LAST_BYTES:
            # Unable to write, Neo4j stays failed and cannot even shut down. What it acknowledged
            # is in its log, and the next start recovers or names the cause.
            server.kill()
        elif idle_seconds and (now := time.monotonic()) >= next_look:
            next_look = now + min(idle_seconds / 4, _LOOK_SECONDS)
            if use.seen() or (now - last_use >= idle_seconds and not _stop(home, record, use)):
                last_use = time.monotonic()
        is_due = not archiving.ident and time.monotonic() - began > _ARCHIVE_AFTER_SECONDS
        if is_due and _is_lull(home):
            archiving.start()
        time.sleep(1)


def _is_lull(home: Home) -> bool:
    try:
        return time.time() - home.used_mark.stat().st_mtime > _LULL_SECONDS
    except OSError:
        return False


def _archive(home: Home, server: psutil.Process) -> None:
    with suppress(psutil.Error):
        archive.refresh(home, server.exe(), lambda: is_server(server.pid, home))


def _stop(home: Home, record: Record, use: _Use) -> bool:
    """A command marks its use, then reads the record; this withdraws the record, then reads the
    mark. So either the command waits for a new server, or this one stays."""
    try:
        with FileLock(home.lock_file, blocking=False):
            before = Record.read(home)
            record._replace(ready=False).write(home)
            if use.seen():
                (before or record).write(home)
                return False
            print("Stopping Neo4j, which is idle.", flush=True)
            end_server(record.pid, home)
            return True
    except OSError:  # A command holds the lock, or the disk is full.
        return False


def main(root: str, version: str, pid: str, idle_seconds: str) -> None:
    home = Home(Path(root), next(each for each in RELEASES if each.version == version))
    # One watch to a server: two would take each other's questions for use.
    with suppress(Timeout, psutil.NoSuchProcess), FileLock(home.watch_lock, _HANDOVER_SECONDS):
        if (record := Record.read(home)) and record.pid == int(pid):
            watch(home, record, float(idle_seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
