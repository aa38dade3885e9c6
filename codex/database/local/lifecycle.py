"""Starting and stopping the server, one command at a time."""

import math
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from codex.database.local import archive, configuration, faults, jars, probe
from codex.database.local.home import Home
from codex.database.local.java import argument_file, find_java, write_class_path
from codex.database.local.ports import choose_ports
from codex.database.local.processes import end_server, find_server, spawn
from codex.database.local.record import Record, is_server
from codex.errors import DatabaseError
from codex.support.disk import replace_file
from codex.support.progress import SILENT, Progress

_START_SECONDS = 600  # Recovery after a kill in mid-write can take minutes on a busy machine.
_SLOW_SECONDS = 45
_DATABASE_SECONDS = 10
_WATCH_SECONDS = 10
_ATTEMPTS = 3
_CLASS_PATH = "conf/class-path.jar"  # Relative, since a home's own path may hold a colon.


def start(home: Home, progress: Progress) -> Record:
    with faults.writing_in(home.folder, "CODEX_GRAPH_HOME"):
        home.folder.mkdir(0o700, parents=True, exist_ok=True)
        with _turn(home, progress):
            record = _start_or_join(home, progress)
            home.unfinished_mark.unlink(missing_ok=True)
            home.mark_used()
            record.write(home)
            return record


def stop(home: Home) -> bool:
    if (pid := find_server(home)) is None:
        return False
    try:
        with _turn(home, SILENT):
            if record := Record.read(home):  # Commands now wait their turn instead of connecting.
                record._replace(ready=False).write(home)
            end_server(find_server(home) or pid, home)
    except OSError:  # A full disk or a deleted home must not keep the server running.
        end_server(pid, home)
    return True


@contextmanager
def _turn(home: Home, progress: Progress) -> Iterator[None]:
    lock = FileLock(home.lock_file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        with progress.task("Waiting for another command to start Neo4j"):
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _start_or_join(home: Home, progress: Progress) -> Record:
    if pid := find_server(home):
        # Another command started it, and may have been interrupted while it booted.
        record = Record.read(home)
        if record and record.pid in (0, pid) and home.data.is_dir():
            if record.ready:
                return record
            record = _watched(home, record._replace(pid=pid))
            if _comes_up(home, record, progress):
                return record._replace(ready=True)
        end_server(pid, home)

    _refuse_unseen_server(home)
    java = _java_command(home, progress)
    for _ in range(_ATTEMPTS):
        with progress.task("Preparing Neo4j"):
            record = _launch(home, java)
        if _comes_up(home, record, progress):
            return record._replace(ready=True)
        end_server(record.pid, home)
        if not faults.lost_its_port(home):
            break
    raise faults.failed_start(home)


def _refuse_unseen_server(home: Home) -> None:
    """A watch that stays means a server that runs, where this process cannot see it."""
    try:
        with FileLock(home.watch_lock, _WATCH_SECONDS):
            pass
    except Timeout:
        raise DatabaseError(
            f"the Neo4j in {home.folder} runs in another container, sandbox or machine. Set "
            "NEO4J_URI and NEO4J_PASSWORD as `codex db env` prints them there, or set "
            "CODEX_GRAPH_HOME to another folder."
        ) from None


def _java_command(home: Home, progress: Progress) -> list[str]:
    """Java with Neo4j on its class path. Whatever is quick to check comes before the download."""
    configuration.check_settings()
    java = find_java()
    faults.require_room(home)
    folder = jars.jar_folder(home.release)
    with faults.writing_in(folder, "CODEX_GRAPH_CACHE"):
        paths = jars.fetch(jars.locked_jars(home.release), folder, progress)
    entries = [jars.servable(path, home.folder / "browser-files") for path in paths]
    named = [entry for entry in entries if archive.can_hold(entry)]
    write_class_path(home.folder / _CLASS_PATH, [each for each in entries if each not in named])
    options = configuration.java_options()
    archive.prepare(home, options, named)
    class_path = os.pathsep.join([*map(str, named), _CLASS_PATH])
    return [java.executable, *options, argument_file(home.conf / "class-path", ["-cp", class_path])]


def _launch(home: Home, java: list[str]) -> Record:
    record = choose_ports(Record.read(home))
    replace_file(home.conf / "neo4j.conf", configuration.neo4j_conf(home, record))
    replace_file(home.console, "")
    for log in (home.log, home.debug_log):  # So that they tell of this start only.
        with suppress(FileNotFoundError):
            log.replace(log.with_suffix(".previous"))
    if home.unfinished_mark.exists() or not (home.data / "databases" / "system").is_dir():
        _prepare_data(home, java)
    home.password()
    record.write(home)
    server = [home.release.main_class, home.argument, f"--config-dir={home.conf}"]
    command = [*java, *archive.server_options(home), *server]
    return _watched(home, record._replace(pid=spawn(command, home)))


def _watched(home: Home, record: Record) -> Record:
    record.write(home)
    words = (home.root, home.release.version, record.pid, configuration.idle_seconds())
    spawn([sys.executable, "-m", "codex.database.local.idle", *map(str, words)], home)
    return record


def _prepare_data(home: Home, java: list[str]) -> None:
    """Begin a first start. One that was cut short never served a session, so it is discarded."""
    if home.unfinished_mark.exists() and home.data.exists():
        shutil.rmtree(home.data)
    if not home.data.is_dir() or not any(home.data.iterdir()):
        home.unfinished_mark.touch()
    replace_file(home.password_file, secrets.token_hex(24) + "\n", 0o600)
    words = ["org.neo4j.cli.AdminTool", "dbms", "set-initial-password", home.password()]
    private = home.conf / "admin-arguments"
    try:
        outcome = subprocess.run(
            [*java, "-XX:TieredStopAtLevel=1", argument_file(private, words)],
            cwd=home.folder,
            env={**os.environ, "NEO4J_HOME": str(home.folder), "NEO4J_CONF": str(home.conf)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    finally:
        private.unlink(missing_ok=True)
    if outcome.returncode:
        replace_file(home.console, outcome.stdout)
        raise faults.failed_start(home)


def _comes_up(home: Home, record: Record, progress: Progress) -> bool:
    """Wait until a query succeeds. False if the process ends, or its database fails.

    Time alone never shows a failure: a busy machine can hold up a sound server for minutes.
    """
    began, failing_since = time.monotonic(), math.inf
    with ExitStack() as waiting:
        waiting.enter_context(progress.task("Starting Neo4j"))
        is_slow = False
        while is_server(record.pid, home):
            # HTTP opens last, when the database has either started or given up.
            if probe.is_listening(record):
                if probe.ask(home, record, "RETURN 1") is not None:
                    return True
                if faults.database_gave_up(home):
                    failing_since = min(failing_since, time.monotonic())
            now = time.monotonic()
            if now - failing_since > _DATABASE_SECONDS:
                break
            if now - began > _START_SECONDS:
                raise DatabaseError(
                    f"the local Neo4j has not come up in {_START_SECONDS // 60} minutes. "
                    "See `codex db logs`; try again to wait longer, or run `codex db stop` first."
                )
            if now - began > _SLOW_SECONDS and not is_slow:
                is_slow = True
                waiting.close()
                waiting.enter_context(progress.task("Still waiting for Neo4j, which is slow"))
            time.sleep(0.1)
    return False
