"""The resident process. It serves one command at a time, so no two share a folder or a stream."""

import gc
import importlib
import os
import signal
import socket
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from codex.cli import app
from codex.cli.resident import wire
from codex.cli.resident.caller import standing_in
from codex.support.disk import shipped

_IDLE_SECONDS = 900
_CONNECTED_SECONDS = 60  # An open connection keeps Neo4j from stopping when it is idle.
_MOST_BYTES = 400 * 10**6
_MOST_PROCESSES = 6
_WAITING_CALLERS = 128
_ALWAYS_NEEDED = ("codex.analysis.checks", "codex.analysis.impact", "codex.model.generated.structs")


class Installation:
    """The files of codex and of its plugins, and the set of installed packages."""

    def __init__(self, since_ns: int) -> None:
        self._since_ns = since_ns
        self._modules = 0
        self._files: list[str] = []

    def has_changed(self) -> bool:
        if self._modules != len(sys.modules):
            self._modules, self._files = len(sys.modules), [*self._files, *self._more_files()]
        try:
            return max(os.stat(file).st_ctime_ns for file in self._files) > self._since_ns
        except OSError:
            return True

    def _more_files(self) -> set[str]:
        """Installing or upgrading a package changes the folder around it, which stands for it."""
        libraries = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
        folders = tuple(each for each in sys.path if each.endswith("-packages"))
        files = {
            file
            for name, module in list(sys.modules.items())
            if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
            if name.startswith("codex.") or not file.startswith(libraries + folders)
        }
        files.update(folders, map(str, shipped("cypher").rglob("*")))
        return set(filter(os.path.exists, files.difference(self._files)))


class _Resident:
    def __init__(self, address: Path, began_ns: int) -> None:
        self._installation = Installation(began_ns)
        self._address = address
        self._circumstances = wire.circumstances()
        app.prepare_program()
        from codex.database.connection import Connection

        self._connection = Connection()
        for module in _ALWAYS_NEEDED:
            importlib.import_module(module)
        gc.freeze()

    def serve(self) -> None:
        if wire.address(self._circumstances, int(self._address.stem[-1])) != str(self._address):
            return  # It is not the codex that started it.
        _make_room(self._address)
        with socket.create_server(
            str(self._address), family=socket.AF_UNIX, backlog=_WAITING_CALLERS
        ) as listener:
            try:
                for connection in self._callers(listener):
                    with connection:
                        if not self._answer(connection):
                            return
            finally:
                self._address.unlink(missing_ok=True)

    def _callers(self, listener: socket.socket) -> Iterator[socket.socket]:
        """Ends when there is no use for this process, or it has grown too large."""
        listener.settimeout(1)
        idle_seconds = 0
        while idle_seconds < _IDLE_SECONDS and self._address.exists():
            try:
                yield listener.accept()[0]
            except TimeoutError:
                idle_seconds += 1
                if idle_seconds == 1:
                    gc.collect()
                    os.utime(self._address)
                if self._connection.lost_its_server():
                    return
                if idle_seconds == _CONNECTED_SECONDS:
                    self._connection.close()
            else:
                idle_seconds = 0
                if psutil.Process().memory_info().rss > _MOST_BYTES:
                    return

    def _answer(self, connection: socket.socket) -> bool:
        """False when this process must make way for a new one."""
        try:
            connection.settimeout(5)
            wire.send(connection, wire.READY)
            _, request = wire.receive(connection)
            connection.settimeout(None)
        except OSError:  # It had waited long enough, and is answering by itself.
            return True
        if request["circumstances"] != self._circumstances or self._installation.has_changed():
            return False
        from codex.sync.memory import asked_at

        with standing_in(connection, request), asked_at(request["asked_ns"]):
            code = app.run_guarded(request["arguments"], request["program"], self._connection)
        with suppress(OSError):
            wire.send(connection, wire.EXIT, code)
            connection.shutdown(socket.SHUT_RDWR)
        # What an interruption or a bug left half done must not reach the next caller.
        return code not in (app.INTERRUPTED, app.BUG)


def _make_room(address: Path) -> None:
    """A process ends when its socket is gone, so those that were used longest ago do."""
    address.unlink(missing_ok=True)
    with suppress(OSError):
        others = sorted(address.parent.glob("*.socket"), key=os.path.getmtime, reverse=True)
        for other in others[_MOST_PROCESSES - 1 :]:
            other.unlink()


def main(address: str, began_ns: str) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    with suppress(Timeout), FileLock(Path(address).with_suffix(".lock"), timeout=2):
        _Resident(Path(address), int(began_ns)).serve()


if __name__ == "__main__":
    main(*sys.argv[1:])
