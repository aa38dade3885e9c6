"""Sockets for codex's own servers."""

import socket

from codex.errors import UsageError

HOST = "127.0.0.1"


def listen(port: int | None, usual: int) -> socket.socket:
    """Listen on `port`. With none, on the `usual` one, or on any free one if that is taken."""
    try:
        return socket.create_server((HOST, usual if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((HOST, 0))
        cause = str(error.strerror).partition(" (")[0].lower()
        raise UsageError(f"cannot listen on port {port}: {cause}. Choose another") from None
