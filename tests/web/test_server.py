import json
import re
import signal
import socket
from pathlib import Path

import httpx2
import psutil
import pytest

import codex.web
from codex.sources.graphs.named import add_graph
from codex.web.routes import routes
from tests.web.measure import large_graph

STATIC = Path(codex.web.__file__).parent / "static"


def test_every_route_needs_the_token(client):
    for route in routes():
        for method in route.methods:
            for given in ("", "Bearer wrong"):
                response = client.request(method, route.path, headers={"authorization": given})
                assert response.status_code == 401, (method, route.path)


def test_only_loopback_names_and_the_pages_own_origin_are_answered(client):
    def code(path, **headers):
        return client.get(path, headers=headers).json().get("code")

    for host in ("site.example", "127.0.0.1.site.example", "localhost:80@site.example"):
        assert code("/", host=host) == code("/api/workspace", host=host) == "bad_host"
    for origin in ("http://site.example", "null", "http://127.0.0.1:1"):
        assert code("/api/workspace", origin=origin) == "bad_origin"
    assert code("/api/workspace", host="localhost:9000", origin="http://localhost:9000") is None


def test_the_page_holds_no_token_and_has_a_strict_policy(client, server):
    response = client.get("/")
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert server.token not in response.text


@pytest.mark.parametrize(
    ("method", "path", "content", "status", "cause"),
    [
        ("GET", "/api/views/nothing", None, 404, "there are: overview"),
        ("GET", "/api/views/overview?limit=many", None, 400, "limit"),
        ("GET", "/api/views/search", None, 400, "empty"),
        ("GET", "/api/views/graph?of=../up", None, 400, "cannot name a graph"),
        ("GET", "/api/views/chat?of=../up", None, 404, "no conversation's id"),
        ("GET", "/api/show", None, 400, "id"),
        ("PUT", "/api/pin", '{"name": "absent"}', 404, "no graph called `absent`"),
        ("PUT", "/api/pin", '{"nmae": "x"}', 400, "nmae"),
        ("POST", "/api/chat", "{", 400, "cannot be read"),
        ("POST", "/api/chat", b'{"message": "\xff"}', 400, "cannot be read"),
        ("POST", "/api/graphs", '{"name": "g", "graph": {"nodes": [{}]}}', 400, "has no `id`"),
        ("GET", "/absent.js", None, 404, "not found"),
    ],
)
def test_a_bad_request_gets_its_cause(client, method, path, content, status, cause):
    response = client.request(method, path, content=content)
    assert response.status_code == status
    assert cause in response.json()["error"]


def test_a_view_that_is_cut_says_so(sandbox, client, project):
    add_graph(sandbox.settings, "large", large_graph(50))
    for view, of, nodes in (("graph", "large", 2), ("impact", "src/core.py", 3)):
        answer = client.get(f"/api/views/{view}", params={"of": of, "limit": 2}).json()
        assert len(answer["data"]["graph"]["nodes"]) == nodes
        assert re.search(r"\b2 .*of (50|4)\b", answer["warnings"][-1])


def test_details_are_those_of_the_command(sandbox, client, project):
    answer = client.get("/api/show", params={"id": "agent:0001#001"}).json()
    assert answer == sandbox.cli("show", "agent:0001#001", "--json").json


def test_chat_streams_an_event_to_a_line(client, model):
    model.script("An answer in several pieces")
    events = list(map(json.loads, client.post("/api/chat", json={"message": "Hi"}).iter_lines()))
    assert events[0]["type"] == "started"
    assert len(events) > 2
    assert "".join(event["text"] for event in events[1:]) == "An answer in several pieces"


def test_the_key_never_reaches_the_browser(sandbox, client, monkeypatch):
    monkeypatch.setenv("CODEX_GRAPH_MODEL", "openai:test")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up")
    response = client.get("/api/chat")
    assert response.json()["data"]["status"]["ready"]
    assert "sk-made-up" not in response.text


def test_the_command_listens_on_loopback_and_ends_quietly(sandbox):
    process = sandbox.spawn("serve", "--port", "0", "--json")
    try:
        address = json.loads(process.stdout.readline())["data"]
        assert httpx2.get(address["url"], trust_env=False, timeout=60).status_code == 200
        sockets = psutil.Process(process.pid).net_connections()
        assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30) == ("", "")
        assert process.returncode == 0
    finally:
        process.kill()


def test_a_port_that_is_taken_is_explained(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = sandbox.cli("serve", "--port", taken.getsockname()[1])
    assert outcome.code == 2
    assert "cannot listen on port" in outcome.err


def test_each_vendored_library_has_its_licence():
    folders = [each for each in (STATIC / "vendor").iterdir() if each.is_dir()]
    assert folders
    assert [folder.name for folder in folders if not any(folder.glob("LICENSE*"))] == []


def test_an_answer_says_whether_it_is_complete(client, sandbox):
    assert client.get("/api/workspace").json()["complete"] is True
    sandbox.write("data/graphs/broken.json", "{")
    for path in ("views/overview", "views/conflicts", "views/facilities", "graphs"):
        assert client.get(f"/api/{path}").json()["complete"] is False, path
