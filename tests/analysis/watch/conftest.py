import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from codex.analysis.watch import watch, watch_settings

PATIENCE = 60


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    monkeypatch.delenv("CODEX_GRAPH_WEBHOOK", raising=False)
    monkeypatch.setenv("CODEX_GRAPH_CONFIG", str(tmp_path / "user"))


@pytest.fixture
def agent(sandbox):
    """Writes an agent that changes `a.py`."""

    def write(number, status="WIP"):
        text = f"---\nstatus: {status}\nfiles: [a.py]\n---\n"
        return sandbox.write(f"plans/0001-p/agents/{number:03}.md", text)

    return write


class Running:
    """A watch in a thread of its own."""

    def __init__(self, session, options):
        self._answers = queue.Queue()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(session, options))
        self._thread.start()
        self.first = self.until(lambda answer: True)

    def _run(self, session, options):
        try:
            for answer in watch(session, options, self._stop):
                self._answers.put(answer)
        except Exception as error:
            self._answers.put(error)

    def until(self, wanted):
        """The next wanted answer. None before it may have events."""
        while True:
            answer = self._answers.get(timeout=PATIENCE)
            if isinstance(answer, Exception):
                raise answer
            if wanted(answer):
                return answer
            assert not answer.data.events

    def events(self):
        answer = self.until(lambda answer: answer.data.events)
        return [(event.event, event.conflict.type) for event in answer.data.events]

    def warning(self, words):
        return self.until(lambda answer: any(words in each for each in answer.warnings))

    def stop(self):
        self._stop.set()
        self._thread.join()


@pytest.fixture
def start(sandbox):
    started = []

    def run(session=None, **given):
        defaults = {"settle": 0.2, "checks": ("file_contention",)}
        options = watch_settings(sandbox.settings, **defaults | given)
        started.append(Running(session or sandbox.session, options))
        return started[-1]

    yield run
    for running in started:
        running.stop()


@pytest.fixture
def receiver():
    """A webhook on loopback. It gives its `replies` in turn, then 204; None never answers."""
    released = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.bodies.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            status = server.replies.pop(0) if server.replies else 204
            if status is None:
                released.wait()
                return
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.bodies, server.replies = queue.Queue(), []
    server.url = f"http://127.0.0.1:{server.server_port}/secret"
    threading.Thread(target=server.serve_forever, args=(0.05,)).start()
    yield server
    released.set()
    server.shutdown()
    server.server_close()
