"""The Neo4j server that codex fetches, starts and stops by itself.

Every command asks for the server, so finding one that already runs imports almost nothing.
"""

from dataclasses import dataclass, field

from codex.localdb.home import DATABASE, HOST, USERNAME, Home
from codex.localdb.record import Record, is_server
from codex.progress import SILENT, Progress

__all__ = ["DATABASE", "Server", "ensure_running", "is_local", "running", "stop"]


@dataclass(frozen=True)
class Server:
    uri: str
    http_uri: str
    username: str
    password: str = field(repr=False)
    pid: int


def ensure_running(progress: Progress = SILENT) -> Server:
    """The local server, accepting sessions. It is fetched and started if need be."""
    home = Home.current()
    home.mark_used()  # Before looking: the idle watch withdraws the server, then reads this mark.
    if server := _running(home):
        return server

    from codex.localdb.lifecycle import start

    return _server(home, start(home, progress))


def running() -> Server | None:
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

    from codex.localdb.ports import is_free

    return is_free(record.bolt_port)


def stop() -> bool:
    """Stop the local server, and say whether there was one."""
    from codex.localdb import lifecycle

    return lifecycle.stop(Home.current())


def _running(home: Home) -> Server | None:
    record = Record.read(home)
    if record and record.ready and is_server(record.pid, home):
        return _server(home, record)
    return None


def _server(home: Home, record: Record) -> Server:
    bolt, http = f"bolt://{HOST}:{record.bolt_port}", f"http://{HOST}:{record.http_port}"
    return Server(bolt, http, USERNAME, home.password(), record.pid)
