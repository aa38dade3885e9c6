"""The methods that the other tests do not reach, each called once for its effect."""

import io
import json

from tests.helpers.plans import write_plan


def test_a_match_is_found_and_then_rejected(ws, sandbox, monkeypatch):
    monkeypatch.setenv("CODEX_GRAPH_EMBEDDINGS", "off")
    write_plan(sandbox, 2, "Caching")
    (match,) = ws.resolve().data.matches
    ws.decide(match.source, match.target, "rejected")
    assert ws.resolve().data.matches == ()
    assert ws.check("feature_overlap").data.conflicts == ()


def test_a_facility_is_probed_amended_and_exported(ws, sandbox):
    sandbox.write("facilities/lab.yaml", "facility: lab\n")
    lab = ws.facility("lab", explorer="a-model")
    lab.explore()
    assert "sh" in {tool["name"] for tool in lab.probe(tools=["sh"]).data.tools}
    lab.finish()
    lab.explore(sandbox.root)
    assert lab.discard(reason="too large").data.state == "skipped"
    assert "tools" in str(lab.artifacts().data)

    def exported():
        lab.export_graph(stream := io.BytesIO())
        return {node.get("id") for node in json.loads(stream.getvalue())["@graph"]}

    assert "tool:lab#sh" in exported()
    lab.forget("tool:sh")
    assert "tool:lab#sh" not in exported()


def test_graphs_and_proposals_are_listed(ws):
    ws.graphs.merge("ideas", {"nodes": [{"id": "a"}], "links": []})
    assert [graph.name for graph in ws.graphs.list().data.graphs] == ["ideas"]
    assert not ws.enrich.list().data.proposals


def test_the_doctor_examines_the_workspace(ws):
    ws.sync()
    assert str(ws.root) in str(ws.doctor().data)
