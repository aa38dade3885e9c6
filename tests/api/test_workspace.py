import asyncio
import io
import json
import socket
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import msgspec
import pytest

import codex
from tests.helpers.model_server import ModelServer, Turn, forget_real_models
from tests.helpers.plans import snapshot, write_agent


def contended(ws):
    return [conflict.entities for conflict in ws.check("file_contention").data.conflicts]


def test_data_is_what_the_command_prints(ws, sandbox):
    asked = {
        "status": ws.status(),
        "check file_contention": ws.check("file_contention"),
        "next --parallel 1": ws.next(parallel=1),
        "why 0001#003": ws.why("0001#003"),
        "impact core.py --depth 1": ws.impact(Path("core.py"), depth=1),
        "trace app.py": ws.trace("app.py"),
        "show plan:0001 --limit 1": ws.show("plan:0001", limit=1),
    }
    for command, result in asked.items():
        printed = sandbox.cli(*command.split(), "--json").data
        assert json.loads(msgspec.json.encode(result.data)) == printed, command


def test_edits_to_files_and_settings_are_seen_while_it_is_open(ws, sandbox):
    assert contended(ws) == [("agent:0001#001", "agent:0001#002", "file:core.py")]
    write_agent(sandbox, 1, 2, status="PASS", files=["core.py"])
    assert "stale" in ws.status(sync=False).warnings[0]
    assert contended(ws) == []
    sandbox.write("codex.toml", '[paths]\nplans = "elsewhere"\n')
    assert "Agent" not in ws.status().data.entities


def test_mistakes_raise_the_public_errors(ws, sandbox):
    with pytest.raises(codex.NotFoundError, match=r"nowhere\.py"):
        ws.impact("nowhere.py")
    with pytest.raises(codex.NotFoundError):
        ws.facility("nowhere")
    with pytest.raises(codex.UsageError, match="verdict"):
        ws.decide("core.py", "app.py", "yes")
    with pytest.raises(codex.UsageError, match="not a folder"):
        codex.open(sandbox.root / "absent")
    with pytest.raises(codex.UsageError, match="project"):
        codex.open(sandbox.root, project="")


def test_findings_are_accepted_and_withdrawn(ws):
    acked = ws.ack("core.py", reason="agreed", by="tester", types="file_contention")
    assert contended(ws) == []
    ws.unack(acked.data.added[0].fingerprint)
    assert len(contended(ws)) == 1
    ws.baseline("file_contention")
    assert contended(ws) == []


def test_feeds_come_from_streams_and_exports_go_to_files(ws, tmp_path):
    feed = json.dumps(snapshot([("far.ts", "depends_on", "core.py")])).encode()
    ws.load(io.BytesIO(feed), name="extra")
    written = ws.export_graph(tmp_path / "all.jsonld")
    assert "file:far.ts" in (tmp_path / "all.jsonld").read_text()
    assert written.data.entities == sum(ws.status().data.entities.values())
    assert ws.unload("extra").data.entities.removed == 1

    with pytest.raises(codex.CodexError):
        ws.convert(ws.root / "absent", tmp_path / "half.jsonld")
    assert not (tmp_path / "half.jsonld").exists()
    ws.convert(ws.root / "plans", stream := io.BytesIO())
    assert b"agent:0001%23003" in stream.getvalue()


def test_named_graphs_are_saved_merged_and_pinned(ws, tmp_path):
    saved = ws.graphs.save("near", impact="core.py")
    ws.graphs.merge("near", {"nodes": [{"id": "extra", "name": "Extra"}], "links": []})
    assert len(ws.graphs.export("near", tmp_path / "near.json").to_pandas()) == saved.data.nodes + 1
    ws.graphs.add("copy", tmp_path / "near.json")
    assert ws.graphs.undo("near").data.nodes == saved.data.nodes
    ws.pin("copy")
    assert "Extra" in ws.context().data.text
    assert "extra" in ws.graphs.show("copy").to_networkx()
    assert ws.unpin().data.previous == "copy"
    assert list(ws.graphs.remove("copy").to_pandas().name) == ["near"]
    assert list(ws.graphs.history("near").to_pandas().version)[:2] == [1, 2]


def test_a_facility_is_explored_as_one_explorer(ws, sandbox, tmp_path):
    sandbox.write("facilities/lab.yaml", "facility: lab\n")
    (site := tmp_path / "site").mkdir()
    (site / "fit.m").write_text("mdsopen('magnetics', 1);\n")
    lab = ws.facility("lab", explorer="tester")
    lab.explore(site, lease=60)
    assert lab.run("echo hello").data.stdout == "hello\n"
    assert lab.scan().data.trees == ("magnetics",)
    assert lab.finish({"notes": ["Grüße 😀"]}).data.state == "explored"
    assert "Grüße 😀" in repr(lab.artifact("notes"))
    assert list(lab.history().to_pandas().explorer) == ["tester"]
    assert list(lab.status().to_pandas().path) == [str(site)]
    assert list(ws.impact("tree:lab#magnetics").to_pandas().name) == ["fit.m"]


def test_a_project_is_started_listed_and_dropped(ws):
    assert Path(codex.init(ws.root).data.path).name == "codex.toml"
    ws.sync()
    assert ws.project in set(ws.projects.list().to_pandas().name)
    ws.projects.drop(ws.project)
    assert ws.project not in set(ws.projects.list().to_pandas().name)


def test_it_works_inside_a_running_event_loop(ws, sandbox, monkeypatch, tmp_path):
    forget_real_models(monkeypatch, tmp_path)
    sandbox.write("README.md", "# About\n\nThe core holds a value.\n")

    async def use(model):
        sandbox.write("codex.toml", model.config)
        model.script(Turn(calls=[("impact", {"targets": ["core.py"]})]), "It touches the app.")
        assert ws.chat.ask("What does core.py touch?").data.text == "It touches the app."
        assert "app.py" in model.texts()[-1]
        assert "tool_call" in set(ws.chat.show("last").to_pandas()["type"])
        assert ws.chat.delete("last").data.conversations == []
        assert ws.enrich.propose(dry_run=True).data.files == ("README.md",)

        with closing(ws.watch("file_contention")) as reports:
            assert next(reports).data.standing == 1
        with ws.serve(port=0) as server, build_opener(ProxyHandler({})).open(server.url) as page:
            assert b"<title>" in page.read()
            assert server.token not in repr(server)

    with ModelServer() as model:
        asyncio.run(use(model))


def test_the_tools_are_served_over_http(ws):
    with ws.serve_mcp(port=0) as server:
        headers = {
            "authorization": f"Bearer {server.token}",
            "accept": "application/json, text/event-stream",
            "content-type": "application/json",
        }
        body = b'{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}'
        with build_opener(ProxyHandler({})).open(Request(server.url, body, headers)) as reply:
            assert b'"impact"' in reply.read()


def test_closing_stops_its_servers(ws):
    port = urlsplit(ws.serve(port=0).url).port
    ws.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
