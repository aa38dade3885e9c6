"""Makes this process stand in for one caller: its folder, environment, streams and Ctrl-C."""

import io
import os
import queue
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from codex.cli.resident import wire


class _Stream(io.RawIOBase):
    def __init__(self, line: "_Line", kind: int, is_terminal: bool) -> None:
        self._line, self._kind, self._is_terminal = line, kind, is_terminal
        self._input: io.BytesIO | None = None

    def isatty(self) -> bool:
        return self._is_terminal

    def readable(self) -> bool:
        return self._kind == wire.STDIN

    def writable(self) -> bool:
        return self._kind != wire.STDIN

    def readinto(self, buffer: Any) -> int:
        if self._input is None:
            self._line.send(wire.STDIN, None)
            self._input = io.BytesIO(self._line.inputs.get())
        return self._input.readinto(buffer)

    def write(self, data: Any) -> int:
        self._line.send(self._kind, bytes(data))
        return len(data)


class _Line:
    """Interrupts the command when its caller is interrupted or killed."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._sending = threading.Lock()
        self.inputs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.is_running = True
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, kind: int, content: object) -> None:
        with self._sending, suppress(OSError):
            wire.send(self._connection, kind, content)

    def _listen(self) -> None:
        with suppress(OSError):
            self.inputs.put(wire.receive(self._connection)[1])
            wire.receive(self._connection)
        if self.is_running:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


@contextmanager
def standing_in(connection: socket.socket, request: dict[str, Any]) -> Iterator[None]:
    own_folder, own_streams = os.getcwd(), (sys.stdin, sys.stdout, sys.stderr)
    os.chdir(request["folder"])
    os.umask(request["umask"])
    if os.environ != request["environment"]:
        os.environ.clear()
        os.environ.update(request["environment"])
        time.tzset()
    line = _Line(connection)
    kinds = (wire.STDIN, wire.STDOUT, wire.STDERR)
    streams = []
    for kind, (encoding, is_terminal) in zip(kinds, request["streams"], strict=True):
        raw = _Stream(line, kind, is_terminal)
        buffer = io.BufferedReader(raw) if raw.readable() else io.BufferedWriter(raw)
        streams.append(io.TextIOWrapper(buffer, encoding, "backslashreplace", line_buffering=True))
    sys.stdin, sys.stdout, sys.stderr = streams
    try:
        yield
    finally:
        line.is_running = False
        for stream in streams[1:]:
            stream.flush()
        sys.stdin, sys.stdout, sys.stderr = own_streams
        os.chdir(own_folder)
