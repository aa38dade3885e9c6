"""Where resident processes listen, and the messages that pass between one and a command."""

import _socket
import marshal
import os
import stat
import sys
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

READY, REQUEST, STDOUT, STDERR, STDIN, EXIT = range(6)

# What a process reads once, and so cannot take from each caller.
_FIXED_VARIABLES = (
    *("HOME", "LANG", "LC_", "XDG_", "PYTHON", "NEO4J_", "SSL_", "TMPDIR", "HF_"),
    *("CODEX_GRAPH_HOME", "CODEX_GRAPH_CACHE", "CODEX_GRAPH_NEO4J_"),
)


def private_folder() -> str:
    """Only this user can enter it, which is what keeps other users from the sockets in it."""
    base = os.environ.get("XDG_RUNTIME_DIR") or os.environ.get("TMPDIR") or "/tmp"
    folder = f"{base}/codex-graph-{os.getuid()}"
    if not os.path.lexists(folder):
        os.makedirs(folder, 0o700, exist_ok=True)
    found = os.lstat(folder)
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise PermissionError(f"{folder} is not private")
    return folder


def circumstances() -> str:
    """All that a command and its resident process must share. A sandbox gets one of its own."""
    import resource

    variables = sorted(each for each in os.environ.items() if each[0].startswith(_FIXED_VARIABLES))
    limits = [resource.getrlimit(each) for each in (resource.RLIMIT_AS, resource.RLIMIT_FSIZE)]
    links = (f"/proc/self/ns/{kind}" for kind in ("mnt", "net", "pid", "user", "uts"))
    namespaces = [os.readlink(link) for link in links if os.path.islink(link)]
    code = (sys.prefix, sys.version, os.path.abspath(__file__))
    return repr((code, variables, limits, namespaces, os.getgid(), sorted(os.getgroups())))


def address(shared: str, slot: int) -> str:
    return f"{private_folder()}/{zlib.crc32(os.fsencode(shared)):08x}-{slot}.socket"


def send(line: _socket.socket, kind: int, content: "Any" = None) -> None:
    message = marshal.dumps((kind, content))
    line.sendall(len(message).to_bytes(4) + message)


def receive(line: _socket.socket) -> "tuple[int, Any]":
    """Raises `ConnectionError` when the other side is gone."""
    kind, content = marshal.loads(_read(line, int.from_bytes(_read(line, 4))))
    return kind, content


def _read(line: _socket.socket, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        if not (piece := line.recv(min(size - len(data), 2**20))):
            raise ConnectionError
        data += piece
    return data
