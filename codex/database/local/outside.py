"""The server that `NEO4J_URI` names, as far as it can be known without signing in."""

import os
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from codex.database import local as localdb
from codex.database.local.home import USERNAME
from codex.errors import UsageError

_BOLT_PORT = 7687
_CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Outside:
    uri: str  # Without any password that was written into it.
    host: str
    port: int
    username: str

    def obstacle(self) -> str | None:
        """Why its port takes no connection, with the cure. None if it does."""
        try:
            socket.create_connection((self.host, self.port), _CONNECT_SECONDS).close()
        except (socket.gaierror, UnicodeError):
            return f"no host is called {self.host}. Check the spelling, and your network or VPN"
        except ConnectionRefusedError:
            return f"nothing listens on port {self.port}. Start that server, or correct the port"
        except OSError as error:
            return f"{error.strerror or error}. Check your network, VPN and firewall"
        return None


def outside_uri() -> str | None:
    uri = os.environ.get("NEO4J_URI", "").strip()
    return uri if uri and not localdb.is_local(uri) else None


def outside_server() -> Outside | None:
    if not (uri := outside_uri()):
        return None
    try:
        parts = urlsplit(uri)
        host, port = parts.hostname, parts.port or _BOLT_PORT
    except ValueError:
        host = None
    if not host or parts.scheme.partition("+")[0] not in ("bolt", "neo4j"):
        raise UsageError("NEO4J_URI must look like bolt://host:7687 or neo4j+s://host")
    shown = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    return Outside(shown, host, port, os.environ.get("NEO4J_USERNAME") or USERNAME)
