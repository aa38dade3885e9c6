"""Downloads, from a mirror on loopback."""

import hashlib
import os
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from codex.database.local.home import HOST, RELEASES
from codex.database.local.jars import Jar, fetch, jar_folder, locked_jars
from codex.errors import DatabaseError
from codex.support.progress import SILENT, Progress
from tools.lock_neo4j import lock_text

CONTENT = {f"org/example/p{n}/1/p{n}-1.jar": bytes([n]) * 200_000 for n in range(12)}
JARS = [Jar(path, len(data), hashlib.sha256(data).hexdigest()) for path, data in CONTENT.items()]
FIRST = JARS[0]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.removeprefix("/maven/")
        self.server.asked.append(path)
        mishaps = self.server.mishaps.get(path)
        mishap = mishaps.pop(0) if mishaps else None
        if isinstance(mishap, int):
            self.send_error(mishap)
            return
        content = mishap if isinstance(mishap, bytes) else CONTENT.get(path, bytes(1000))
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:-100] if mishap == "cut" or self.server.stalls else content)
        if self.server.stalls:
            self.server.stalled.set()
            self.server.over.wait()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(empty_home, monkeypatch):
    with ThreadingHTTPServer((HOST, 0), Handler) as server:
        server.socket.listen(64)
        server.asked, server.mishaps, server.stalls = [], {}, False
        server.stalled, server.over = threading.Event(), threading.Event()
        monkeypatch.setenv("CODEX_GRAPH_NEO4J_MIRROR", f"http://{HOST}:{server.server_port}/maven/")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.over.set()
        server.shutdown()


class Counted(Progress):
    @contextmanager
    def task(self, description, total=None):
        self.total, self.amounts = total, []
        yield self.amounts.append


def contents(paths):
    return [path.read_bytes() for path in paths]


def test_commands_at_once_fetch_each_jar_once(mirror, tmp_path):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: fetch(JARS, tmp_path / "jars", SILENT), range(3)))
    assert [contents(paths) for paths in results] == [list(CONTENT.values())] * 3
    assert sorted(mirror.asked) == sorted(CONTENT)


def test_only_a_damaged_jar_is_fetched_again(mirror, tmp_path):
    fetch(JARS, tmp_path, SILENT)[0].write_bytes(b"x" * FIRST.size)
    (tmp_path / ".left-by-a-kill.tmp").touch()
    mirror.asked.clear()
    assert contents(fetch(JARS, tmp_path, SILENT)) == list(CONTENT.values())
    assert mirror.asked == [FIRST.path]
    assert not list(tmp_path.glob(".*.tmp"))


@pytest.mark.parametrize("mishap", ["cut", 503, b"a login page"])
def test_passing_trouble_is_retried_and_progress_adds_up(mirror, tmp_path, mishap):
    mirror.mishaps[FIRST.path] = [mishap]
    progress = Counted()
    assert contents(fetch(JARS, tmp_path, progress)) == list(CONTENT.values())
    assert sum(progress.amounts) == progress.total == sum(jar.size for jar in JARS)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [(b"x" * 200_000, "SHA-256"), (b"x" * 300_000, "SHA-256"), (404, "HTTP 404"), ("cut", "broke")],
    ids=["altered", "longer", "absent", "cut"],
)
def test_a_bad_jar_is_named_and_never_kept(mirror, tmp_path, mishap, cause):
    mirror.mishaps[FIRST.path] = [mishap] * 5
    with pytest.raises(DatabaseError, match=f"{FIRST.name}.*{cause}.*CODEX_GRAPH_NEO4J_MIRROR"):
        fetch([FIRST], tmp_path / "jars", SILENT)
    assert set(os.listdir(tmp_path / "jars")) <= {"fetch.lock"}


def test_unreachable_mirror_is_named_without_its_password(tmp_path, monkeypatch):
    with socket.socket() as closed:
        closed.bind((HOST, 0))
        address = f"{HOST}:{closed.getsockname()[1]}"
        monkeypatch.setenv("CODEX_GRAPH_NEO4J_MIRROR", f"http://me:secret@{address}")
        with pytest.raises(DatabaseError, match=f"from http://{address}: it cannot be reached"):
            fetch([FIRST], tmp_path, SILENT)


@pytest.mark.parametrize("layout", ["name", "path"])
@pytest.mark.parametrize("as_url", [False, True])
def test_a_folder_serves_as_mirror(tmp_path, monkeypatch, layout, as_url):
    folder = tmp_path / "my jars"
    file = folder / getattr(FIRST, layout)
    file.parent.mkdir(parents=True)
    file.write_bytes(CONTENT[FIRST.path])
    monkeypatch.setenv("CODEX_GRAPH_NEO4J_MIRROR", folder.as_uri() if as_url else str(folder))
    assert contents(fetch([FIRST], tmp_path / "cache", SILENT)) == [CONTENT[FIRST.path]]


def test_interrupt_ends_a_stalled_download_and_keeps_no_part(mirror, empty_home, launch):
    mirror.stalls = True
    command = launch("db", "start")
    assert mirror.stalled.wait(120)
    os.killpg(command.process.pid, signal.SIGINT)
    assert command.finish(timeout=30).code == 130
    folder = jar_folder(empty_home.release)
    assert not list(folder.glob("*.jar"))

    mirror.stalls = False
    assert contents(fetch(JARS, folder, SILENT)) == list(CONTENT.values())
    assert not list(folder.glob(".*.tmp"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.version)
def test_each_release_is_locked_with_browser(release):
    jars = locked_jars(release)
    names = {jar.name for jar in jars}
    assert len(names) == len(jars) > 200
    assert {f"neo4j-{release.version}.jar", "neo4j-browser-5.24.0.jar"} <= names


def test_lock_reads_classifiers_from_maven(tmp_path):
    file = tmp_path / "epoll-4.1-linux-x86_64.jar"
    file.write_bytes(b"jar")
    listing = f"Resolved:\n   io.netty:epoll:jar:linux-x86_64:4.1:runtime:{file} -- module e\n"
    assert lock_text(listing).splitlines()[1].split() == [
        hashlib.sha256(b"jar").hexdigest(),
        "3",
        "io/netty/epoll/4.1/epoll-4.1-linux-x86_64.jar",
    ]
