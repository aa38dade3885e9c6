import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from codex.database.doctor import examine
from codex.database.endpoint import find_endpoint
from codex.database.local import jars
from codex.database.local.home import HOST
from codex.support.progress import SILENT


def findings(directory):
    return {check.name: check for check in examine(directory).data.checks}


@pytest.fixture
def as_outside_server(request, monkeypatch):
    """The tests' own server, named by NEO4J_URI from a home that does not manage it."""
    endpoint = find_endpoint(SILENT)
    request.getfixturevalue("empty_home")
    monkeypatch.setenv("NEO4J_URI", endpoint.uri)
    monkeypatch.setenv("NEO4J_USERNAME", endpoint.username)
    monkeypatch.setenv("NEO4J_PASSWORD", endpoint.password or "")


def test_working_set_up_is_healthy(sandbox):
    find_endpoint(SILENT)
    outcome = sandbox.cli("doctor")
    assert outcome.code == 0
    assert "signed in to Neo4j" in outcome.out


def test_new_machine_is_healthy_and_left_untouched(empty_home, tmp_path):
    assert examine(tmp_path).data.healthy
    assert "not fetched yet" in findings(tmp_path)["jars"].message
    assert not list(tmp_path.iterdir())


def test_outside_server_needs_no_java(as_outside_server, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_GRAPH_JAVA_HOME", str(tmp_path))
    assert examine(tmp_path).data.healthy


def test_refused_sign_in_is_explained(as_outside_server, sandbox, monkeypatch):
    # An unknown user, since wrong passwords would lock the account that other tests share.
    monkeypatch.setenv("NEO4J_USERNAME", sandbox.project)
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    outcome = sandbox.cli("doctor", "--json")
    assert (outcome.code, outcome.data["healthy"]) == (3, False)
    assert "NEO4J_PASSWORD" in outcome.data["checks"][-1]["message"]
    assert "not-the-password" not in outcome.out


def test_unknown_database_is_explained(as_outside_server, tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_DATABASE", "absent")
    assert "NEO4J_DATABASE" in findings(tmp_path)["database"].message


def test_closed_port_is_explained(empty_home, tmp_path, monkeypatch):
    with socket.socket() as closed:
        closed.bind((HOST, 0))
        port = closed.getsockname()[1]
        monkeypatch.setenv("NEO4J_URI", f"bolt://{HOST}:{port}")
        assert f"nothing listens on port {port}" in findings(tmp_path)["database"].message


def test_web_port_is_explained(empty_home, tmp_path, monkeypatch):
    class Web(BaseHTTPRequestHandler):
        def handle(self):
            if self.request.recv(100):
                self.request.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with HTTPServer((HOST, 0), Web) as web:
        threading.Thread(target=web.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("NEO4J_URI", f"bolt://{HOST}:{web.server_port}")
        found = findings(tmp_path)["database"]
        web.shutdown()
    assert found.status == "error"
    assert "HTTP" in found.message


def test_every_fault_is_reported_at_once(empty_home, tmp_path, monkeypatch):
    (tmp_path / "codex.toml").write_text("project = ")
    monkeypatch.setenv("CODEX_GRAPH_JAVA_HOME", str(tmp_path))
    monkeypatch.setenv("CODEX_GRAPH_NEO4J_HEAP", "lots")
    found = findings(tmp_path)
    assert "codex.toml:1" in found["workspace"].message
    assert "CODEX_GRAPH_NEO4J_HEAP" in found["settings"].message
    assert "needs Java 21" in found["java"].message


def test_damaged_jar_is_a_warning(empty_home, tmp_path):
    folder = jars.jar_folder(empty_home.release)
    folder.mkdir(parents=True)
    (folder / jars.locked_jars(empty_home.release)[0].name).write_bytes(b"damaged")
    assert findings(tmp_path)["jars"].status == "warning"


@pytest.mark.parametrize(("options", "cause"), [("size=64k", "is full"), ("ro", "cannot write")])
def test_unusable_disk_is_explained(empty_home, launch, on_a_disk, options, cause):
    doctor = launch("doctor", "--json", prefix=on_a_disk(empty_home.root, options)).finish()
    found = {check["name"]: check for check in json.loads(doctor.out)["data"]["checks"]}
    assert doctor.code == 3
    assert cause in found["disk"]["message"]
