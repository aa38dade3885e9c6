"""Examines what codex depends on, and names the cure for what is wrong. Changes nothing."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from codex.database import local as localdb
from codex.database.connection import Connection
from codex.database.local import configuration, faults, jars, probe
from codex.database.local.home import Home
from codex.database.local.java import find_java
from codex.database.local.outside import outside_server, outside_uri
from codex.database.local.record import Record
from codex.database.migrations import migrations
from codex.errors import CodexError, DatabaseError
from codex.settings import Settings
from codex.support.answer import Answer

Status = Literal["ok", "warning", "error"]
_Verdict = tuple[Status, str]

_LOW_BYTES = 10**9
_QUERY_SECONDS = 20
_NOT_BOLT = (
    "Check that NEO4J_URI has the Bolt port (7687 by default) and not the HTTP one (7474), and "
    "the right scheme: neo4j+s:// with TLS, neo4j+ssc:// with a self-signed certificate, "
    "neo4j:// without TLS, bolt:// through a tunnel"
)
_VERSION_QUERY = (
    "CALL dbms.components() YIELD name, versions, edition WHERE name = 'Neo4j Kernel' "
    "RETURN versions[0] AS version, edition"
)


@dataclass(frozen=True)
class Finding:
    name: str
    status: Status
    message: str


@dataclass(frozen=True)
class Diagnosis:
    healthy: bool
    checks: tuple[Finding, ...]


def examine(directory: Path | str | None = None) -> Answer[Diagnosis]:
    """Look at the workspace and the database. The local server is neither fetched nor started."""
    checks = [_finding("workspace", partial(_workspace, directory)), *_database_findings()]
    return Answer(Diagnosis(all(each.status != "error" for each in checks), tuple(checks)))


def _finding(name: str, check: Callable[[], _Verdict]) -> Finding:
    try:
        return Finding(name, *check())
    except (CodexError, OSError) as error:
        return Finding(name, "error", str(error))


def _database_findings() -> Iterator[Finding]:
    try:
        home, is_outside = Home.current(), outside_uri() is not None
    except CodexError as error:
        yield Finding("settings", "error", str(error))
        return
    if is_outside:
        yield _finding("database", _outside_database)
        return
    yield _finding("settings", _settings)
    yield _finding("java", _java)
    yield _finding("jars", partial(_jars, home))
    yield _finding("disk", partial(_disk, home.folder, "CODEX_GRAPH_HOME"))
    yield _finding("database", partial(_local_database, home))


def _workspace(directory: Path | str | None) -> _Verdict:
    settings = Settings.find(directory)
    status, message = _disk(settings.state_folder, None)
    return status, f"{settings.root}, project `{settings.project}`" if status == "ok" else message


def _settings() -> _Verdict:
    configuration.check_settings()
    return "ok", "the local server's settings are valid"


def _java() -> _Verdict:
    java = find_java()
    return "ok", f"Java {java.version} at {java.executable}"


def _jars(home: Home) -> _Verdict:
    folder, locked = jars.jar_folder(home.release), jars.locked_jars(home.release)
    if not (wanting := [jar for jar in locked if not jar.is_whole_in(folder)]):
        return "ok", f"all {len(locked)} in {folder} match their checksums"
    size = sum(jar.size for jar in wanting)
    status, message = _disk(folder, "CODEX_GRAPH_CACHE", size)
    if status == "error":
        return status, message
    if not any(folder.glob("*.jar")):
        return "ok", f"not fetched yet; the first start fetches {size // 10**6} MB"
    return "warning", f"{len(wanting)} in {folder} missing or damaged; the next start fetches them"


def _disk(folder: Path, setting: str | None, needed: int = faults.MINIMUM_FREE_BYTES) -> _Verdict:
    elsewhere = f", or set {setting} to another folder" if setting else ""
    nearest = faults.nearest_existing(folder)
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return "error", f"cannot write in {nearest}. Make it a writable folder{elsewhere}"
    free = faults.free_bytes(folder)
    if free >= max(needed, _LOW_BYTES):
        return "ok", f"{free // 10**9:,} GB free for {folder}"
    state = "full" if free < needed else "nearly full"
    return "error" if free < needed else "warning", (
        f"the disk that holds {folder} is {state} ({free // 10**6} MB free). "
        f"Free some space{elsewhere}"
    )


def _outside_database() -> _Verdict:
    if (outside := outside_server()) and (obstacle := outside.obstacle()):
        raise DatabaseError(
            f"cannot reach {outside.uri}: {obstacle}. Without NEO4J_URI, codex runs its own server"
        )
    return _signed_in(f"at {outside.uri}" if outside else "")


def _local_database(home: Home) -> _Verdict:
    server, record = localdb.running(), Record.read(home)
    if not (server and record):
        return "ok", "the local server is not running; it starts on demand, or by `codex db start`"
    if not probe.is_listening(record) or probe.ask(home, record, "RETURN 1") is None:
        raise DatabaseError(
            f"the local server (process {server.pid}) runs but does not answer. "
            "See `codex db logs --debug`, then run `codex db stop`: the next command restarts it"
        )
    return _signed_in(f"at {server.uri}")


def _signed_in(place: str) -> _Verdict:
    with closing(Connection()) as connection:
        try:
            (server,), (schema,) = connection.read(
                lambda tx: (tx.run(_VERSION_QUERY, {}), tx.rows("internal/store/schema_version")),
                _QUERY_SECONDS,
            )
        except DatabaseError as error:
            message = str(error).removesuffix(". Try `codex doctor`")
            if message.startswith("cannot reach"):
                message = f"the port {place} is open, but no Neo4j session can be had. {_NOT_BOLT}"
            raise DatabaseError(message) from None
    described = f"Neo4j {server['version']} {server['edition']} {place}"
    if tuple(map(int, server["version"].partition("-")[0].split(".")[:2])) < (5, 26):
        return "error", f"{described} is too old: codex needs 5.26 or later"
    if schema["version"] > max(migrations()):
        return "error", f"{described} has the schema of a newer codex: upgrade this one"
    return "ok", f"signed in to {described}"
