"""Which server to use."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from codex.database import local as localdb
from codex.database.local.home import Home
from codex.database.local.record import is_server
from codex.errors import DatabaseError, UsageError
from codex.support.progress import Progress


@dataclass(frozen=True)
class Endpoint:
    uri: str
    username: str
    password: str | None = field(repr=False)
    database: str | None
    """None stands for the user's home database."""
    local_pid: int | None = None
    """The process of the local server, if it is that."""
    home: Home | None = None

    def is_gone(self) -> bool:
        """Whether it is a local server that has since been stopped."""
        return bool(self.local_pid and self.home and not is_server(self.local_pid, self.home))


def find_endpoint(progress: Progress) -> Endpoint:
    """The server that `NEO4J_URI` names, or else the local one, started if need be."""
    uri = os.environ.get("NEO4J_URI", "").strip()
    if not uri:
        server = localdb.ensure_running(progress)
        return Endpoint(
            server.uri, server.username, server.password, "neo4j", server.pid, Home.current()
        )
    try:
        parts = urlsplit(uri)
    except ValueError as error:
        raise UsageError(f"NEO4J_URI is not a URI: {error}") from None
    if parts.password is not None:  # Refused here, because later messages repeat the URI.
        raise UsageError("NEO4J_URI holds a password: use NEO4J_USERNAME and NEO4J_PASSWORD")
    if parts.scheme.partition("+")[0] not in ("bolt", "neo4j"):
        raise DatabaseError(f"NEO4J_URI is `{uri}`: it must be like neo4j://host or bolt+s://host")
    # As after `codex db env`; it may have stopped for being idle.
    local = localdb.ensure_running(progress) if localdb.is_local(uri) else None
    return Endpoint(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD") or None,
        os.environ.get("NEO4J_DATABASE") or None,
        local.pid if local else None,
        Home.current() if local else None,
    )


def uses_local_server() -> bool:
    uri = os.environ.get("NEO4J_URI", "").strip()
    return not uri or localdb.is_local(uri)
