"""Choosing the server's ports."""

import os
import random
import socket
from collections.abc import Iterable

from codex.database.local.home import HOST
from codex.database.local.record import Record
from codex.errors import DatabaseError

# Below the range that systems hand to outgoing connections, so that a stopped server's ports stay
# free, and away from a user's own Neo4j.
_PORTS = range(17000, 32000)


def choose_ports(last: Record | None) -> Record:
    """The ports of the last start where they are still free, so that saved addresses hold."""
    kept = (last.bolt_port, last.http_port) if last else (0, 0)
    others = (port for port in random.sample(_PORTS, 100) if port not in kept)
    bolt = kept[0] if is_free(kept[0]) else _first_free(others)
    http = kept[1] if is_free(kept[1]) and kept[1] != bolt else _first_free(others)
    return Record(bolt, http)


def is_free(port: int) -> bool:
    if port not in range(1024, 2**16):
        return False
    try:
        with socket.socket() as trial:
            if os.name == "posix":  # As Java does: a connection that is closing is no obstacle.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((HOST, port))
    except OSError:
        return False
    return True


def _first_free(ports: Iterable[int]) -> int:
    for port in filter(is_free, ports):
        return port
    raise DatabaseError(
        f"no port on {HOST} can be opened for the local Neo4j. If a sandbox forbids it, "
        "run `codex db start` outside the sandbox, or set NEO4J_URI."
    )
