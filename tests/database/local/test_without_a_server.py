"""Settings, records and failures that are decided before any server starts."""

import json
import socket
import subprocess
import sys

import platformdirs
import pytest
from filelock import FileLock

from codex.database import local as localdb
from codex.database.local import faults, lifecycle, manage
from codex.database.local.configuration import neo4j_conf
from codex.database.local.home import HOST, Home
from codex.database.local.jars import locked_jars
from codex.database.local.ports import choose_ports
from codex.database.local.record import Record
from codex.errors import DatabaseError, UsageError


@pytest.mark.parametrize("setting", ["CODEX_GRAPH_HOME", "CODEX_GRAPH_CACHE"])
@pytest.mark.parametrize(("options", "cause"), [("size=64k", "is full"), ("ro", "Read-only")])
def test_unusable_disk_names_cause_and_setting(
    empty_home, tmp_path, launch, on_a_disk, setting, options, cause
):
    source = tmp_path / "no-jars"
    source.mkdir()
    for jar in locked_jars(empty_home.release):
        with (source / jar.name).open("wb") as sparse:
            sparse.truncate(jar.size)
    disk = tmp_path / "disk"
    failed = launch("db", "start", prefix=on_a_disk(disk, options), **{setting: disk}).finish()
    assert failed.code == 3
    assert cause in failed.err
    assert f"set {setting}" in failed.err


def test_home_that_is_a_file_is_named(empty_home):
    empty_home.root.touch()
    with pytest.raises(DatabaseError, match=r"cannot write in .*set CODEX_GRAPH_HOME"):
        localdb.ensure_running()


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("CODEX_GRAPH_NEO4J_VERSION", "4.4"),
        ("CODEX_GRAPH_NEO4J_HEAP", "lots"),
        ("CODEX_GRAPH_NEO4J_PAGE_CACHE", "512"),
        ("CODEX_GRAPH_IDLE_MINUTES", "-1"),
        ("CODEX_GRAPH_IDLE_MINUTES", "nan"),
    ],
)
def test_bad_setting_is_refused_before_any_download(empty_home, monkeypatch, setting, value):
    monkeypatch.setenv(setting, value)
    with pytest.raises(UsageError, match=setting):
        localdb.ensure_running()


@pytest.mark.parametrize(("says", "cause"), [(None, "does not run"), ("1.8.0", "is Java 8")])
def test_missing_or_old_java_is_named(empty_home, tmp_path, monkeypatch, says, cause):
    if says:
        java = tmp_path / "bin" / "java"
        java.parent.mkdir()
        java.write_text(f"#!/bin/sh\necho 'openjdk version \"{says}\"' >&2\n")
        java.chmod(0o755)
    monkeypatch.setenv("CODEX_GRAPH_JAVA_HOME", str(tmp_path))
    with pytest.raises(DatabaseError, match=f"needs Java 21.*{cause}.*CODEX_GRAPH_JAVA_HOME"):
        localdb.ensure_running()


def test_each_release_has_its_own_data(empty_home, monkeypatch):
    folders = set()
    for version in ("5.26.30", "2026.08.1"):
        monkeypatch.setenv("CODEX_GRAPH_NEO4J_VERSION", version)
        folders.add(Home.current().data)
    assert len(folders) == 2


def test_default_home_is_the_platforms(tmp_path, monkeypatch):
    monkeypatch.delenv("CODEX_GRAPH_HOME", raising=False)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
        assert Home.current().root == platformdirs.user_data_path("codex-graph", appauthor=False)


def test_looking_for_the_server_imports_nothing_heavy(empty_home):
    script = "import sys; from codex.database import local; local.running(); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"neo4j", "psutil", "filelock", "jgo", "requests", "platformdirs"} & set(imported)


@pytest.mark.parametrize("content", [b"", b"\xff{", b"[]", b'{"version": 1}', b'{"version": "x"}'])
def test_damaged_record_means_not_running(empty_home, content):
    empty_home.folder.mkdir(parents=True)
    empty_home.record_file.write_bytes(content)
    assert localdb.running() is None


def test_record_of_version_1_is_read_and_a_newer_one_refused(empty_home):
    stored = {"version": 1, "bolt_port": 17001, "http_port": 17002, "pid": 7, "ready": True}
    empty_home.folder.mkdir(parents=True)
    empty_home.record_file.write_text(json.dumps(stored))
    assert Record.read(empty_home) == Record(17001, 17002, 7, True)
    empty_home.record_file.write_text(json.dumps(stored | {"version": 2}))
    with pytest.raises(DatabaseError, match="newer codex"):
        localdb.ensure_running()


def test_stop_never_signals_a_stranger_with_the_recorded_id(empty_home):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as stranger:
        Record(17001, 17002, stranger.pid, ready=True).write(empty_home)
        assert localdb.running() is None
        assert not localdb.stop()
        assert stranger.poll() is None


def test_server_in_another_container_is_left_alone(empty_home, monkeypatch):
    monkeypatch.setattr(lifecycle, "_WATCH_SECONDS", 0.1)
    record = Record(17001, 17002, 1, ready=True)
    record.write(empty_home)
    with FileLock(empty_home.watch_lock), pytest.raises(DatabaseError, match="another container"):
        localdb.ensure_running()
    assert Record.read(empty_home) == record


def test_ports_are_kept_unless_taken():
    last = choose_ports(None)
    assert choose_ports(last) == last
    with socket.create_server((HOST, last.http_port)):
        chosen = choose_ports(last)
    assert chosen.bolt_port == last.bolt_port
    assert chosen.http_port not in (last.http_port, last.bolt_port)


def test_only_this_homes_address_is_local(empty_home):
    record = choose_ports(None)
    port = record.bolt_port
    assert not localdb.is_local(f"bolt://{HOST}:{port}")
    record.write(empty_home)
    assert localdb.is_local(f"bolt://{HOST}:{port}")
    assert localdb.is_local(f"neo4j://LocalHost:{port}/")
    for other in (f"bolt://example.invalid:{port}", f"bolt://{HOST}", "bolt://[", "bolt://a:b", ""):
        assert not localdb.is_local(other)


@pytest.mark.parametrize(
    ("logged", "cure"),
    [
        ("java.io.IOException: No space left on device", "Free some space"),
        ("java.nio.file.AccessDeniedException: /data/store_lock", "writable"),
        ("java.net.BindException: Address already in use", "free ports"),
        ("org.neo4j.io.locker.FileLockException: Lock file is held", "its own CODEX_GRAPH_HOME"),
        ("java.io.IOException: Unexpected end of store", "builds the graph again"),
    ],
)
def test_failed_start_is_explained_from_the_log(empty_home, logged, cure):
    empty_home.log.parent.mkdir(parents=True)
    empty_home.log.write_text(f"Caused by: a wrapper\n\tat somewhere\nCaused by: {logged}\n")
    assert cure in str(faults.failed_start(empty_home))


def test_status_logs_and_stop_start_nothing(empty_home, launch):
    status = launch("db", "status", "--json").data
    assert [status[key] for key in ("running", "uri", "http_uri", "pid")] == [False, *[None] * 3]
    assert manage.logs().data.lines == ()
    assert not manage.stop().data.stopped
    assert not empty_home.root.exists()


def test_outside_server_is_reported_but_not_managed(empty_home, monkeypatch):
    with socket.socket() as outside:
        outside.bind((HOST, 0))
        address = f"{HOST}:{outside.getsockname()[1]}"
        monkeypatch.setenv("NEO4J_URI", f"neo4j://me:secret@{address}")
        assert not manage.status().data.running
        with pytest.raises(DatabaseError, match="unset NEO4J_URI"):
            manage.start()
        outside.listen()
        status = manage.start().data
        assert (status.running, status.managed, status.uri) == (True, False, f"neo4j://{address}")
    assert "left as it is" in manage.stop().warnings[0]
    assert manage.browser().data.url.startswith(f"http://{HOST}:7474/browser/")
    assert not empty_home.root.exists()


def test_env_survives_a_shell(empty_home, launch):
    password = 'it\'s $(a) `b` "c" \\ ;\né'
    script = (
        launch("db", "env", NEO4J_URI="bolt://db.invalid", NEO4J_PASSWORD=password).finish().out
    )
    shown = subprocess.check_output(["sh", "-c", script + "printenv NEO4J_PASSWORD"], text=True)
    assert shown == password + "\n"


def test_further_settings_reach_the_servers_configuration(monkeypatch, tmp_path):
    monkeypatch.setenv("CODEX_GRAPH_NEO4J_CONF", "a.b=1\nc.d=2")
    written = neo4j_conf(Home(tmp_path, Home.current().release), Record(1, 2))
    assert written.splitlines()[-2:] == ["a.b=1", "c.d=2"]
