"""The `codex` program: it hands a question to a resident process, or else runs the command."""

import _socket
import io
import os
import sys
import time
import zlib

from codex.cli.resident import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

QUESTIONS = frozenset(
    ("branches", "brief", "callers", "check", "guard", "impact", "next", "search", "show")
) | {"status", "trace", "why"}
"""They change no source, so any sync that began after they did will do for them."""
_FORWARDED = QUESTIONS | {"claim", "done", "release", "sync"}

_SLOTS = 3
_PATIENCE_SECONDS = 2.0  # About what running the command here would cost.
_PIPE_CLOSED = 141


class AbsentError(Exception):
    """Nothing listens at the address, which is its argument."""


def main() -> "NoReturn":
    vacant = None
    try:
        if (code := forward(sys.argv[1:])) is not None:
            os._exit(code)
    except AbsentError as error:
        vacant = error.args[0]

    from codex.cli.app import run_as_program

    code = run_as_program()
    if vacant and code in (0, 1):
        start(vacant)
    sys.exit(code)


def forward(arguments: list[str]) -> int | None:
    """The exit code from a resident process. With None, the caller must run the command."""
    began_ns = time.monotonic_ns()
    directory, command = _split(arguments)
    switched_off = os.environ.get("CODEX_GRAPH_RESIDENT", "").lower() in ("0", "off", "no", "false")
    if switched_off or command not in _FORWARDED or sys.platform == "win32":
        return None
    if not (sys.stdout and sys.stderr):
        return None
    line = _socket.socket(_socket.AF_UNIX)
    try:
        shared = wire.circumstances()
        address = wire.address(shared, zlib.crc32(os.fsencode(_root(directory))) % _SLOTS)
        line.settimeout(_PATIENCE_SECONDS)
        try:
            line.connect(address)
        except (FileNotFoundError, ConnectionRefusedError):
            raise AbsentError(address) from None
        wire.receive(line)
        line.settimeout(None)
        asked_ns = began_ns if command in QUESTIONS else None
        wire.send(line, wire.REQUEST, _request(arguments, shared, asked_ns))
        return _relay(line)
    except OSError:
        return None
    finally:
        line.close()


def start(address: str) -> None:
    """Start a resident process, which holds none of the caller's pipes, folder or signals."""
    import contextlib
    import subprocess

    with contextlib.suppress(OSError):
        subprocess.Popen(
            [sys.executable, "-m", "codex.cli.resident.server", address, str(time.time_ns())],
            cwd=os.path.dirname(address),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )


def _split(arguments: list[str]) -> list[str]:
    """The folder that -C names, and the command."""
    words = [*arguments, "", "", ""]
    return words[1:3] if words[0] == "-C" else ["", words[0]]


def _root(directory: str) -> str:
    """Near enough to the workspace that its commands meet the process that knows it."""
    folder = start = os.path.abspath(directory)
    while not (directory or any(os.path.exists(f"{folder}/{x}") for x in (".git", "codex.toml"))):
        if folder == (folder := os.path.dirname(folder)):
            return start
    return folder


def _request(arguments: list[str], shared: str, asked_ns: int | None) -> "dict[str, Any]":
    umask = os.umask(0o077)
    os.umask(umask)
    program = os.path.basename(sys.argv[0])
    return {
        "circumstances": shared,
        "program": "python -m codex" if program == "__main__.py" else program,
        "arguments": arguments,
        "folder": os.getcwd(),
        "environment": dict(os.environ),
        "umask": umask,
        "asked_ns": asked_ns,
        "streams": [
            (stream.encoding, stream.isatty()) if stream else ("utf-8", False)
            for stream in (sys.stdin, sys.stdout, sys.stderr)
        ],
    }


def _relay(line: _socket.socket) -> int:
    """The answer is held back until it is whole, so that a second attempt repeats none of it."""
    held: list[tuple[int, bytes]] = []
    while True:
        try:
            kind, content = wire.receive(line)
        except KeyboardInterrupt:
            line.shutdown(_socket.SHUT_WR)
            continue
        if kind == wire.EXIT:
            return int(content) if _write(held) else _PIPE_CLOSED
        if kind == wire.STDIN:
            given = sys.stdin.buffer.read() if sys.stdin else b""
            sys.stdin = io.TextIOWrapper(io.BytesIO(given))
            wire.send(line, wire.STDIN, given)
        elif kind == wire.STDOUT or held:
            held.append((kind, content))
        else:
            _write([(kind, content)])


def _write(pieces: list[tuple[int, bytes]]) -> bool:
    try:
        for kind, content in pieces:
            stream = sys.stdout if kind == wire.STDOUT else sys.stderr
            stream.buffer.write(content)
            stream.flush()
    except BrokenPipeError:
        return False
    return True
