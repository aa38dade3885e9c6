"""A real server in a home of its own. A start is dear, so each test chains several accidents."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, suppress
from urllib.request import urlopen

import neo4j
import psutil
import pytest

from codex.database import local as localdb
from codex.database.connection import Connection
from codex.database.local import jars
from codex.database.local.home import HOST, Home
from codex.database.local.processes import find_server
from codex.database.local.record import Record, is_server
from codex.errors import DatabaseError
from codex.support.progress import SILENT

IDLE_SECONDS = 4


@pytest.fixture(scope="module")
def own_home(tmp_path_factory):
    release = Home.current().release
    shared_jars = jars.jar_folder(release)
    jars.fetch(jars.locked_jars(release), shared_jars, SILENT)
    folder = tmp_path_factory.mktemp("localdb") / "it's a #hôme"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CODEX_GRAPH_HOME", str(folder))
        patch.setenv("CODEX_GRAPH_CACHE", str(folder.with_name("cache #é")))
        patch.setenv("CODEX_GRAPH_NEO4J_MIRROR", str(shared_jars))
        patch.setenv("CODEX_GRAPH_NEO4J_HEAP", "384m")
        patch.delenv("CODEX_GRAPH_IDLE_MINUTES", raising=False)
        yield Home.current()
        localdb.stop()
    shutil.rmtree(folder.parent)


@pytest.fixture
def home(own_home, no_outside_server):
    return own_home


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return outcome


def connect(server):
    return neo4j.GraphDatabase.driver(server.uri, auth=(server.username, server.password))


def watches(home):
    commands = (each.info["cmdline"] or () for each in psutil.process_iter(["cmdline"]))
    return [
        words for words in commands if {"codex.database.local.idle", str(home.root)} <= set(words)
    ]


def kill(pid, home):
    os.kill(pid, signal.SIGKILL)
    wait_for(lambda: not is_server(pid, home))


def test_first_start_survives_a_kill_an_interrupt_and_a_race(home, launch):
    localdb.stop()
    shutil.rmtree(home.folder, ignore_errors=True)

    killed = launch("db", "start")
    wait_for((home.data / "databases" / "system").exists)
    kill(find_server(home), home)
    assert killed.finish().code == 3
    assert "Try again" in killed.err

    interrupted = launch("db", "start")
    pid = wait_for(lambda: find_server(home))
    os.killpg(interrupted.process.pid, signal.SIGINT)
    assert interrupted.finish().code == 130
    assert localdb.running() is None

    racing = [launch("db", "start", "--json") for _ in range(3)]
    assert [command.data["pid"] for command in racing] == [pid] * 3
    with connect(localdb.ensure_running()) as driver, driver.session() as session:
        assert session.run("RETURN 1").single().value() == 1  # Not retried.
    wait_for(lambda: len(watches(home)) == 1)


def test_server_is_private(home):
    server = localdb.ensure_running()
    process = psutil.Process(server.pid)
    listening = [each for each in process.net_connections() if each.status == psutil.CONN_LISTEN]
    assert [each.laddr.ip.removeprefix("::ffff:") for each in listening] == [HOST, HOST]
    assert home.password_file.stat().st_mode & 0o777 == 0o600
    assert home.folder.stat().st_mode & 0o777 == 0o700
    assert server.password not in repr(server) + " ".join(process.cmdline())
    files = (file for file in home.folder.rglob("*") if file.is_file())
    secret = server.password.encode()
    assert [file for file in files if secret in file.read_bytes()] == [home.password_file]

    with connect(server) as driver:
        shown = driver.execute_query(
            "SHOW SETTINGS YIELD name, value WHERE name =~ '.*(telemetry|usage_report|fleet).*' "
            "AND value IN ['true', 'false'] RETURN value"
        )
        assert {record["value"] for record in shown.records} == {"false"}
        for place in (home.password_file.as_uri(), server.http_uri):
            with pytest.raises(neo4j.exceptions.Neo4jError):
                driver.execute_query("LOAD CSV FROM $place AS row RETURN row", place=place)
    with (
        neo4j.GraphDatabase.driver(server.uri, auth=("neo4j", "neo4j")) as driver,
        pytest.raises(neo4j.exceptions.AuthError),
    ):
        driver.verify_connectivity()


def test_commands_describe_the_running_server(home, launch):
    server = localdb.ensure_running()
    expected = {"running": True, "uri": server.uri, "http_uri": server.http_uri}
    expected |= {"username": "neo4j", "pid": server.pid}
    assert expected.items() <= launch("db", "status", "--json").data.items()
    assert launch("db", "status", "--json", NEO4J_URI=server.uri).data["managed"]
    assert launch("db", "env", "--json").data == {
        "NEO4J_URI": server.uri,
        "NEO4J_USERNAME": "neo4j",
        "NEO4J_PASSWORD": server.password,
        "NEO4J_DATABASE": "neo4j",
    }
    assert "Started." in launch("db", "logs").finish().out

    password = home.password_file.read_text()
    home.password_file.write_text("not-the-password")
    doctor = launch("doctor").finish()
    home.password_file.write_text(password)
    assert doctor.code == 3
    assert f"refuses the password in {home.password_file}" in doctor.out

    (workspace := home.root.with_name("workspace")).mkdir()
    arguments = ("-C", str(workspace), "db", "browser", "--no-sync")
    opened = launch(*arguments, BROWSER="echo opened %s").finish().out
    assert server.password not in opened
    with urlopen(opened.split("opened ")[1].strip()) as page:
        assert b"Neo4j Browser" in page.read()
        assert "connect-src 'self' ws://127.0.0.1:" in page.headers["Content-Security-Policy"]


def test_a_rule_that_exhausts_memory_fails_alone(home, launch, monkeypatch, tmp_path):
    rules = {
        "counted": "WITH reduce(s = 'x', i IN range(1, 20) | s + s) AS big "
        "UNWIND range(1, 9999) AS i RETURN size(collect(big + i)) AS message",
        "uncounted": "RETURN reduce(s = 'x', i IN range(1, 40) | s + s) AS message",
        "working": "RETURN 'still here' AS message",
    }
    (tmp_path / "data/rules").mkdir(parents=True)
    for name, query in rules.items():
        (tmp_path / f"data/rules/{name}.cypher").write_text(query)
    monkeypatch.chdir(tmp_path)
    server = localdb.ensure_running()

    checked = launch("check", *rules).finish()
    assert (checked.code, "still here" in checked.out) == (2, True)
    for name in ("counted", "uncounted"):
        assert f"`{name}` could not run: the query ran out of memory" in checked.err
    assert "db.memory.transaction.max" in checked.err
    assert localdb.running() == server


def test_restart_repairs_a_kill_and_then_stops_when_idle(home, monkeypatch):
    first = localdb.ensure_running()
    with connect(first) as driver:
        driver.execute_query("CREATE (:Kept)")
    long_lived = Connection()
    long_lived.read(lambda tx: tx.run("RETURN 1", {}))
    kill(first.pid, home)
    assert localdb.running() is None
    wait_for(lambda: not watches(home))

    jar = jars.locked_jars(home.release)[0]
    (jars.jar_folder(home.release) / jar.name).write_bytes(b"damaged")
    record = Record.read(home)
    monkeypatch.setenv("CODEX_GRAPH_IDLE_MINUTES", str(IDLE_SECONDS / 60))
    with (
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as stranger,
        socket.create_server((HOST, record.bolt_port)),
    ):
        record._replace(pid=stranger.pid).write(home)
        assert not localdb.is_local(first.uri)
        server = localdb.ensure_running()
        assert stranger.poll() is None
    assert server.uri != first.uri
    with closing(long_lived):
        assert long_lived.read(lambda tx: tx.run("RETURN 1 AS one", {})) == [{"one": 1}]
    assert (server.http_uri, server.password) == (first.http_uri, first.password)
    assert jar.is_whole_in(jars.jar_folder(home.release))

    with connect(server) as driver:
        assert len(driver.execute_query("MATCH (kept:Kept) RETURN kept").records) == 1
        time.sleep(IDLE_SECONDS + 3)  # Connected, though silent.
    for _ in range(IDLE_SECONDS + 3):  # A client that is hardly ever connected.
        with connect(server) as driver, driver.session() as session:
            session.run("RETURN 1").consume()
        time.sleep(1)
    assert localdb.running() == server

    wait_for(lambda: not is_server(server.pid, home) and not watches(home))
    assert "Stopped." in home.log.read_text()
    assert localdb.is_local(server.uri)


def test_stop_ends_a_server_that_has_no_record(home, launch):
    starting = launch("db", "start")
    pid = wait_for(lambda: find_server(home))
    starting.process.kill()
    starting.finish()
    home.record_file.unlink()
    assert launch("db", "stop", "--json").data["stopped"]
    assert not is_server(pid, home)
    wait_for(lambda: not watches(home))
    assert not localdb.stop()


def test_heap_too_small_names_the_setting(home, monkeypatch):
    localdb.stop()
    monkeypatch.setenv("CODEX_GRAPH_NEO4J_HEAP", "1m")
    with pytest.raises(DatabaseError, match="CODEX_GRAPH_NEO4J_HEAP"):
        localdb.ensure_running()


def test_server_ends_when_its_disk_fills(home, launch, on_a_disk, tmp_path):
    localdb.stop()
    small = Home(tmp_path / "disk", home.release)
    prefix = on_a_disk(small.root, "size=120m")
    starting = launch("db", "start", prefix=prefix, CODEX_GRAPH_HOME=small.root)
    pid = wait_for(lambda: watches(small) and find_server(small))
    with (
        suppress(OSError),
        open(f"/proc/{pid}/root{small.root}/filler", "wb", buffering=0) as filler,
    ):
        for _ in range(121):
            filler.write(bytes(2**20))
    assert starting.finish().code == 3
    assert "is full" in starting.err
    wait_for(lambda: not is_server(pid, small) and not watches(small))


def test_server_ends_when_its_home_is_deleted(home, launch):
    starting = launch("db", "start")
    pid = wait_for(lambda: watches(home) and find_server(home))
    wait_for(lambda: len(psutil.Process(pid).open_files()) > 50)
    home.folder.rename(home.folder.with_name("deleted"))
    starting.finish()
    wait_for(lambda: not is_server(pid, home) and not watches(home))
    assert starting.code == 3
