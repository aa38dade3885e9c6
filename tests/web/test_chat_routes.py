import base64
import json
import signal
import subprocess
import sys
import threading

import anyio
import httpx2
from mcp.server import MCPServer

from tests.helpers.model_server import Turn


def events(response):
    return map(json.loads, response.iter_lines())


def ask(client, message, conversation):
    given = {"message": message, "conversation": conversation}
    return list(events(client.post("/api/chat", json=given)))


def test_leaving_ends_a_request_that_only_reasons_and_the_next_question_works(client, model):
    model.script(Turn(thinking="Let me see.", hangs=True), "Fine")
    with client.stream("POST", "/api/chat", json={"message": "One"}) as response:
        lines = events(response)
        conversation = next(lines)["conversation"]
        assert model.hanging.wait(60)
    assert model.left.wait(10)
    assert ask(client, "Two", conversation)[-1] == {"type": "text", "text": "Fine"}
    assert model.texts() == ["Two"]


def test_leaving_ends_a_tool_call(client, model, monkeypatch):
    tools, called, ended = MCPServer("tools"), threading.Event(), threading.Event()

    @tools.tool()
    async def slow() -> str:
        called.set()
        try:
            await anyio.sleep(60)
        finally:
            ended.set()
        return "Too late"

    monkeypatch.setattr("codex.mcp.server.build_server", lambda _, **options: tools)
    model.script(Turn(calls=[("slow", {})]), "Fine")
    with client.stream("POST", "/api/chat", json={"message": "One"}) as response:
        lines = events(response)
        conversation = next(lines)["conversation"]
        assert called.wait(60)
    assert ended.wait(10)
    assert ask(client, "Two", conversation)[-1] == {"type": "text", "text": "Fine"}
    assert len(model.requests) == 2


def test_ctrl_c_during_an_answer_is_a_quiet_exit(sandbox, model):
    model.script(Turn(hangs=True))
    command = [sys.executable, "-m", "codex", "-C", sandbox.root, "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            origin, _, token = run.stdout.readline().split()[1].partition("/#token=")
            request = {"json": {"message": "One"}, "headers": {"authorization": f"Bearer {token}"}}
            with httpx2.stream(
                "POST", f"{origin}/api/chat", timeout=60, trust_env=False, **request
            ):
                assert model.hanging.wait(60)
                run.send_signal(signal.SIGINT)
                assert run.communicate(timeout=30)[1] == ""
        finally:
            run.kill()
    assert run.returncode == 0


def test_a_pinned_view_adds_nothing_to_the_project_and_can_be_removed(sandbox, client, project):
    before = sandbox.records()[0]
    graph = {"nodes": [{"id": "agent:0001#009"}, {"id": "x"}], "links": []}
    view = {"name": "view-overview", "graph": graph, "view": "a1"}
    client.post("/api/graphs", json=view).raise_for_status()
    client.put("/api/pin", json={"name": "view-overview"})
    assert sandbox.records()[0] == before
    empty = client.post("/api/graphs", json=view | {"graph": {"nodes": []}})
    assert "nothing to pin" in empty.json()["error"]
    assert client.get("/api/pin").json()["data"] == {"pinned": "view-overview", "view": "a1"}
    removed = client.delete("/api/graphs", params={"name": "view-overview"}).json()["data"]
    assert removed == {"graphs": [], "pinned": None}


def test_a_file_is_taken_and_a_cut_by_the_budget_is_told_before_sending(sandbox, client):
    def upload(text):
        content = base64.b64encode(text.encode("utf-16")).decode()
        return client.patch("/api/graphs", json={"name": "g", "file": "g.json", "content": content})

    assert "g.json:1: invalid JSON" in upload("{").json()["error"]
    assert upload(json.dumps({"nodes": [{"id": n} for n in range(500)]})).json()["data"]["nodes"]
    client.put("/api/pin", json={"name": "g"})
    assert client.get("/api/pin").json()["warnings"] == []
    sandbox.write("codex.toml", "[chat]\ncontext_budget = 200")
    assert "to fit 200 tokens" in client.get("/api/pin").json()["warnings"][0]
