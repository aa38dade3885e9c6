"""Sockets and tokens for codex's own servers."""

import hmac
import ipaddress
import socket
from collections.abc import Mapping
from urllib.parse import urlsplit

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


def bears_token(headers: Mapping[str, str], token: str) -> bool:
    given = headers.get("authorization", "")
    return hmac.compare_digest(given.encode(), f"Bearer {token}".encode())


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
