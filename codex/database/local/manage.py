"""What `codex db` does. `NEO4J_URI` names a server that codex uses but does not manage."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlencode

from codex.database import local as localdb
from codex.database.local.faults import tail
from codex.database.local.home import DATABASE, USERNAME, Home
from codex.database.local.outside import Outside, outside_server, outside_uri
from codex.database.local.processes import find_server
from codex.errors import DatabaseError
from codex.support.answer import Answer
from codex.support.progress import SILENT, Progress


@dataclass(frozen=True)
class ServerStatus:
    """The server that commands use. A `pid` without `running` is a start that is not complete."""

    running: bool
    uri: str | None
    http_uri: str | None
    username: str
    pid: int | None
    managed: bool
    version: str | None = None
    folder: str | None = None


@dataclass(frozen=True)
class Stopped:
    stopped: bool
    running: bool = False


@dataclass(frozen=True)
class Environment:
    NEO4J_URI: str
    NEO4J_USERNAME: str
    NEO4J_PASSWORD: str = field(repr=False)
    NEO4J_DATABASE: str


@dataclass(frozen=True)
class ServerLog:
    path: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class BrowserAddress:
    url: str
    uri: str
    username: str
    password_file: str | None


def status() -> Answer[ServerStatus]:
    """Starts nothing. For an outside server, `running` says that its port takes connections."""
    if outside := outside_server():
        return Answer(_outside_status(outside, running=not outside.obstacle()))
    return Answer(_local_status(localdb.running()))


def start(progress: Progress = SILENT) -> Answer[ServerStatus]:
    if not (outside := outside_server()):
        return Answer(_local_status(localdb.ensure_running(progress)))
    if obstacle := outside.obstacle():
        raise DatabaseError(
            f"NEO4J_URI names {outside.uri}, which codex cannot start or reach: {obstacle}. "
            "Or unset NEO4J_URI to use the local server."
        )
    warning = "NEO4J_URI is set, so the local server was not started"
    return Answer(_outside_status(outside, running=True), (warning,))


def stop() -> Answer[Stopped]:
    warnings = _only_local("is left as it is")
    return Answer(Stopped(localdb.stop()), warnings)


def environment(progress: Progress = SILENT) -> Answer[Environment]:
    """The settings that let another tool connect. The local server is started for it."""
    if outside := outside_server():
        password = os.environ.get("NEO4J_PASSWORD", "")
        database = os.environ.get("NEO4J_DATABASE") or DATABASE
        return Answer(Environment(outside.uri, outside.username, password, database))
    server = localdb.ensure_running(progress)
    return Answer(Environment(server.uri, server.username, server.password, DATABASE))


def logs(lines: int = 100, debug: bool = False) -> Answer[ServerLog]:
    """The end of what Neo4j and Java wrote since the last start."""
    home = Home.current()
    log = home.debug_log if debug else home.log
    written = tail(log).splitlines() + ([] if debug else tail(home.console).splitlines())
    last = tuple(written[max(len(written) - lines, 0) :])
    return Answer(ServerLog(str(log), last), _only_local("keeps its own logs"))


def browser(progress: Progress = SILENT) -> Answer[BrowserAddress]:
    """Where Neo4j Browser is served, with the sign-in form filled in but for the password."""
    if outside := outside_server():
        host = f"[{outside.host}]" if ":" in outside.host else outside.host
        site = f"https://{host}:7473" if "+s" in outside.uri else f"http://{host}:7474"
        url = _browser_url(site, outside.uri, outside.username)
        guess = "NEO4J_URI does not say where its server has Browser; this is Neo4j's default port"
        return Answer(BrowserAddress(url, outside.uri, outside.username, None), (guess,))
    server = localdb.ensure_running(progress)
    url = _browser_url(server.http_uri, server.uri, server.username)
    return Answer(
        BrowserAddress(url, server.uri, server.username, str(Home.current().password_file))
    )


def _browser_url(site: str, uri: str, username: str) -> str:
    return f"{site}/browser/?" + urlencode({"dbms": uri.replace("://", f"://{username}@", 1)})


def _local_status(server: localdb.LocalServer | None) -> ServerStatus:
    home = Home.current()
    return ServerStatus(
        running=server is not None,
        uri=server.uri if server else None,
        http_uri=server.http_uri if server else None,
        username=USERNAME,
        pid=server.pid if server else find_server(home),
        managed=True,
        version=home.release.version,
        folder=str(home.folder),
    )


def _outside_status(outside: Outside, running: bool) -> ServerStatus:
    return ServerStatus(running, outside.uri, None, outside.username, None, managed=False)


def _only_local(fate: str) -> tuple[str, ...]:
    warning = f"this is about the local server; the one that NEO4J_URI names {fate}"
    return (warning,) if outside_uri() else ()
