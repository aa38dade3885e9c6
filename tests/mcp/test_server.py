"""Through the SDK's own client."""

import json
import os
import socket
import sys
import threading

import anyio
import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import MCPError

from codex.mcp.http import HttpServer
from codex.mcp.results import MAX_CHARACTERS
from codex.mcp.server import build_server
from codex.session import Session
from codex.sources.graphs.document import MIME_TYPE
from tests.helpers.plans import write_agent, write_feed, write_plan


@pytest.fixture
def workspace(sandbox, monkeypatch):
    monkeypatch.setenv("CODEX_GRAPH_EMBEDDINGS", "off")
    write_plan(sandbox, 1, "Rotate the signing keys")
    write_agent(sandbox, 1, 0, status="WIP", files=["a.ts"])
    write_agent(sandbox, 1, 1, status="WIP", files=["a.ts"])
    write_agent(sandbox, 1, 2, status="GAP", files=["b.ts"])
    sandbox.write("site/codes/read.py", "import numpy\n")
    sandbox.write("facilities/lab.yaml", f"discovery_roots: [{sandbox.root}/site]\n")
    return sandbox


def with_client(server, use):
    async def run():
        async with Client(server) as client:
            try:
                return await use(client)
            except MCPError as error:
                return error

    return anyio.run(run)


def call(sandbox, tool, **arguments):
    return with_client(build_server(sandbox.session), lambda c: c.call_tool(tool, arguments))


def data(sandbox, tool, **arguments):
    outcome = call(sandbox, tool, **arguments)
    assert not outcome.is_error, outcome.content
    assert json.loads(outcome.content[0].text) == outcome.structured_content
    return outcome.structured_content["data"]


def read(sandbox, uri):
    found = with_client(build_server(sandbox.session), lambda client: client.read_resource(uri))
    return found if isinstance(found, MCPError) else found.contents[0].text


def size_of(outcome):
    return len(json.dumps(outcome.model_dump(mode="json", by_alias=True)))


def graph_of(outcome):
    (resource,) = (part.resource for part in outcome.content if part.type == "resource")
    assert resource.mime_type == MIME_TYPE
    return json.loads(resource.text)


class TestQuestions:
    def test_a_conflict_comes_with_its_graph(self, workspace):
        outcome = call(workspace, "check", types=["file_contention"])
        (conflict,) = outcome.structured_content["data"]["conflicts"]
        assert {node["id"] for node in graph_of(outcome)["nodes"]} == set(conflict["entities"])

    def test_each_question_is_answered(self, workspace):
        assert len(data(workspace, "impact", targets=["a.ts"])["affected"]) == 2
        assert data(workspace, "search", text="signing")["results"][0]["id"] == "feature:0001#1"
        assert data(workspace, "show", id="agent:0001#002")["name"] == "Task 2"
        assert "agent:0001#002" in json.dumps(data(workspace, "next"))

    def test_the_schemas_example_runs(self, workspace):
        assert call(workspace, "schema").structured_content["complete"]
        schema = data(workspace, "schema")
        assert "MODIFIES" in schema["relationships"]
        assert len(data(workspace, "query", cypher=schema["example"])["rows"]) == 2

    def test_a_failure_tells_the_model_its_cause(self, workspace):
        outcome = call(workspace, "query", cypher="CREATE (:Tag)")
        assert outcome.is_error
        assert "only queries that read" in outcome.content[0].text

    def test_a_long_answer_is_cut_and_says_so(self, workspace):
        write_feed(workspace, [(f"user{n}", "depends_on", "base") for n in range(2000)])
        outcome = call(workspace, "impact", targets=["base"])
        assert size_of(outcome) < MAX_CHARACTERS
        assert [part.type for part in outcome.content] == ["text"]
        assert "with_graph" in outcome.structured_content["warnings"][-1]
        assert (
            len(graph_of(call(workspace, "impact", targets=["base"], with_graph=True))["nodes"])
            > 99
        )
        chat = build_server(workspace.session, for_chat=True)
        assert graph_of(with_client(chat, lambda c: c.call_tool("impact", {"targets": ["base"]})))
        assert not outcome.structured_content["complete"]
        assert "of 2,000 items" in outcome.structured_content["warnings"][0]

    def test_running_tasks_are_never_cut_from_an_impact(self, workspace):
        workspace.write("base.py", "")
        for number in range(150):
            workspace.write(f"user{number}.py", "import base\n")
        for number in range(90):
            write_agent(workspace, 1, 10 + number, status="WIP", files=[f"user{number}.py"])
        write_agent(workspace, 1, 999, status="GAP", files=["user99.py"])
        data(workspace, "claim", task="1#999")
        assert size_of(call(workspace, "impact", targets=["base.py"])) < MAX_CHARACTERS
        assert len(data(workspace, "next")["running"]) == 93
        outcome = call(workspace, "impact", targets=["base.py"], with_graph=True)
        answer = outcome.structured_content
        running = [each for each in answer["data"]["affected"] if each["status"] == "WIP"]
        assert len([each for each in running if each["type"] == "Agent"]) == 90
        assert {each["id"] for each in running} <= {n["id"] for n in graph_of(outcome)["nodes"]}
        assert answer["data"]["affected"][0]["depth"] == 1
        assert "agent:0001#999" in {each["id"] for each in answer["data"]["affected"]}
        assert not answer["complete"]
        assert "every running task" in answer["warnings"][0]

    def test_a_long_text_is_cut_too(self, workspace):
        cypher = "RETURN reduce(text = 'x', n IN range(1, 20) | text + text) AS text"
        (row,) = data(workspace, "query", cypher=cypher)["rows"]
        assert 1000 < len(row["text"]) < MAX_CHARACTERS


def test_an_agent_claims_guards_and_finishes_through_tools(workspace):
    assert data(workspace, "claim", holder="first")["task"] == "agent:0001#002"
    assert "b.ts" in data(workspace, "brief", holder="first")["text"]
    [other] = data(workspace, "guard", paths=["b.ts"], holder="second")["others"]
    assert (other["task"], other["holder"]) == ("agent:0001#002", "first")
    assert call(workspace, "claim", holder="second").structured_content["code"] == "nothing_ready"
    assert data(workspace, "done", holder="first")["undeclared"] == []
    in_chat = with_client(build_server(workspace.session, for_chat=True), lambda c: c.list_tools())
    assert {tool.name for tool in in_chat.tools} & {"brief", "claim", "done"} == {"brief"}


class TestFacilities:
    def test_an_exploration_is_in_the_next_manifest(self, workspace):
        site, me = f"{workspace.root}/site", {"facility": "lab", "explorer": "a-model"}
        assert data(workspace, "facility_manifest") == {"facilities": ["lab"]}
        data(workspace, "facility_explore", path=site, **me)
        assert data(workspace, "facility_scan", **me)["packages"] == ["numpy"]
        assert call(workspace, "facility_finish", findings="notes: [", **me).is_error
        assert (
            data(workspace, "facility_finish", findings="notes: [Quiet]", **me)["state"]
            == "explored"
        )
        assert "a-model" in read(workspace, "codex://facilities/lab/manifest")

    def test_their_tools_are_listed_only_where_there_is_one(self, workspace):
        def listed():
            return {tool.name for tool in with_client(server, lambda c: c.list_tools()).tools}

        server = build_server(workspace.session)
        before = listed()
        (workspace.root / "facilities/lab.yaml").unlink()
        assert listed() == {name for name in before if not name.startswith("facility_")} < before

    def test_the_prompt_carries_the_manifest(self, workspace):
        server = build_server(workspace.session)
        prompt = with_client(server, lambda c: c.get_prompt("explore", {"facility": "lab"}))
        assert f"{workspace.root}/site" in prompt.messages[0].content.text

    def test_an_unknown_facility_is_named(self, workspace):
        assert "nowhere" in str(read(workspace, "codex://facilities/nowhere/manifest"))


def test_a_tools_graph_can_be_merged_and_pinned_for_every_interface(workspace):
    graph = graph_of(call(workspace, "impact", targets=["a.ts"]))
    assert data(workspace, "merge_graph", name="hot", graph=graph)["added_nodes"] == 3
    data(workspace, "pin_graph", name="hot")
    assert read(workspace, "codex://pinned").strip() == workspace.cli("context").out.strip()
    assert len(json.loads(read(workspace, "codex://pinned/graph"))["nodes"]) == 3
    data(workspace, "pin_graph", name=None)
    assert read(workspace, "codex://pinned") == "No graph is pinned."


class TestTransports:
    def test_over_stdio_the_handshake_needs_no_database(self, workspace):
        async def use(client):
            return (await client.list_tools()).tools, await client.call_tool("check", {})

        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            process = StdioServerParameters(
                command=sys.executable,
                args=["-m", "codex", "-C", str(workspace.root), "mcp"],
                env={**os.environ, "NEO4J_URI": f"bolt://127.0.0.1:{unused.getsockname()[1]}"},
            )
            tools, outcome = with_client(process, use)
        assert all(tool.description and tool.annotations for tool in tools)
        assert not any("command" in tool.input_schema.get("properties", {}) for tool in tools)
        assert outcome.structured_content["code"] == "database_unavailable"

    def test_over_http_only_the_token_holder_on_loopback_is_served(self, workspace):
        with workspace.spawn("mcp", "--port", 0) as process:
            try:
                url = process.stderr.readline().strip()
                headers = dict([process.stderr.readline().strip().split(": ")])
                transport = streamable_http_client(
                    url, http_client=httpx2.AsyncClient(headers=headers, timeout=60)
                )
                outcome = with_client(transport, lambda c: c.call_tool("show", {"id": "a.ts"}))
                refusals = [
                    httpx2.post(url, json={}, headers=sent).status_code
                    for sent in (
                        {},
                        headers | {"Host": "other.example"},
                        headers | {"Origin": "http://other.example"},
                    )
                ]
            finally:
                process.terminate()
        assert url.startswith("http://127.0.0.1:")
        assert outcome.structured_content["data"]["id"] == "file:a.ts"
        assert refusals == [401, 421, 403]

    def test_another_thread_can_stop_the_http_server(self, sandbox):
        server = HttpServer(build_server(Session(sandbox.settings)), 0)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        assert httpx2.post(server.url, json={}, timeout=60).status_code == 401
        server.stop()
        thread.join(60)
        with pytest.raises(httpx2.ConnectError):
            httpx2.post(server.url, json={})
