"""The Neo4j server that codex fetches, starts and stops by itself.

Every command asks for the server, so finding one that already runs imports almost nothing.
"""

from dataclasses import dataclass, field

from codex.database.local.home import DATABASE, HOST, USERNAME, Home
from codex.database.local.record import Record, is_server
from codex.support.progress import SILENT, Progress

__all__ = ["DATABASE", "LocalServer", "ensure_running", "is_local", "running", "stop"]


@dataclass(frozen=True)
class LocalServer:
    uri: str
    http_uri: str
    username: str
    password: str = field(repr=False)
    pid: int


def ensure_running(progress: Progress = SILENT) -> LocalServer:
    """The local server, accepting sessions. It is fetched and started if need be."""
    home = Home.current()
    home.mark_used()  # Before looking: the idle watch withdraws the server, then reads this mark.
    if server := _running(home):
        return server

    from codex.database.local.lifecycle import start

    return _server(home, start(home, progress))


def running() -> LocalServer | None:
    """The local server, if it is up. Starts nothing."""
    return _running(Home.current())


def is_local(uri: str) -> bool:
    """Whether `uri` is this home's server: running there, or last there and the port is free."""
    from urllib.parse import urlsplit

    try:
        parts = urlsplit(uri.strip())
        if parts.scheme not in ("bolt", "neo4j") or parts.hostname not in (HOST, "localhost"):
            return False
        port = parts.port
    except ValueError:
        return False
    home = Home.current()
    if not (record := Record.read(home)) or record.bolt_port != port:
        return False
    if is_server(record.pid, home):
        return True

    from codex.database.local.ports import is_free

    return is_free(record.bolt_port)


def stop() -> bool:
    """Stop the local server, and say whether there was one."""
    from codex.database.local import lifecycle

    return lifecycle.stop(Home.current())


def _running(home: Home) -> LocalServer | None:
    record = Record.read(home)
    if record and record.ready and is_server(record.pid, home):
        return _server(home, record)
    return None


def _server(home: Home, record: Record) -> LocalServer:
    bolt, http = f"bolt://{HOST}:{record.bolt_port}", f"http://{HOST}:{record.http_port}"
    return LocalServer(bolt, http, USERNAME, home.password(), record.pid)
