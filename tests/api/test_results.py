import sys

import pytest

import codex
from codex.api import display
from codex.api.result import graph_result, result
from codex.database.local.manage import Environment
from codex.support.answer import Answer
from tests.helpers.plans import agent_path

HOSTILE = '</td></script><img src=x onerror="alert(1)"> \x1b[2J'


def test_results_become_frames_with_columns_even_when_empty(ws):
    assert ws.next().to_pandas()[["id", "state", "wave"]].to_numpy().tolist() == [
        ["agent:0001#001", "running", 0],
        ["agent:0001#002", "running", 0],
        ["agent:0001#003", "waiting", 2],
    ]
    nothing = ws.check("circular_dependency")
    assert list(nothing.to_pandas().severity) == []
    assert list(nothing.to_pandas("checks")["type"]) == ["circular_dependency"]
    assert repr(nothing) == "conflicts: none"
    assert ws.query("RETURN $n AS n", {"n": 2}).to_pandas().to_dict("records") == [{"n": 2}]
    assert ws.status().to_pandas().set_index("type")["count"]["Agent"] == 3
    with pytest.raises(codex.UsageError, match="it has: conflicts, accepted, checks"):
        nothing.to_pandas("rows")


def test_results_become_networks(ws):
    network = ws.impact("core.py").to_networkx()
    assert network.nodes["file:app.py"]["depth"] == 1
    assert network.edges["file:app.py", "file:core.py", "DEPENDS_ON"]["evidence"] == ["app.py:1"]
    for found in (ws.why("0001#003"), ws.trace("0001#003"), ws.show("0001#003"), ws.next()):
        assert found.to_networkx().has_edge("agent:0001#003", "agent:0001#001")
    with pytest.raises(codex.UsageError, match="no graph"):
        ws.status().graph()


def test_an_incomplete_answer_says_so_in_every_form(ws, sandbox):
    sandbox.write(agent_path(1, 4), "---\ntitle: [unclosed\n---\n")
    found = ws.impact("core.py")
    assert not found.complete
    for shown in (repr(found), found._repr_html_(), found.graph()._repr_html_()):
        assert "This answer is incomplete" in shown
        assert agent_path(1, 4) in shown
    with pytest.warns(UserWarning, match="incomplete"):
        assert found.to_pandas().attrs == {"warnings": found.warnings, "complete": False}
    with pytest.warns(UserWarning, match="incomplete"):
        assert found.to_networkx().graph["complete"] is False


def test_text_is_never_markup():
    found = result(Answer({HOSTILE: HOSTILE, f"{HOSTILE}s": [{HOSTILE: HOSTILE}]}, (HOSTILE,)))
    assert "<img" not in found._repr_html_()
    assert found._repr_html_().count("&lt;img") == 6
    assert "\x1b" not in repr(found)


def test_every_kind_of_answer_can_be_displayed(ws, sandbox):
    sandbox.write("facilities/lab.yaml", "facility: lab\n")
    lab = ws.facility("lab")
    shown = {
        "sources": ws.sync(),
        "agent:0001#003": ws.search("0001#003", recipe="LEXICAL_FIRST"),
        "upstream": ws.trace("app.py"),
        "MODIFIES": ws.show("app.py"),
        "fingerprint": ws.baseline("file_contention"),
        "file_contention": ws.check("file_contention"),
        "managed": ws.db.status(),
        "facility: lab": lab.manifest(),
        "paths: none": lab.status(),
        "nodes: none": ws.query("RETURN 1").graph(),
    }
    for text, found in shown.items():
        assert text in repr(found)
        assert text in found._repr_html_()


def test_a_password_is_not_displayed():
    found = result(Answer(Environment("bolt://host", "neo4j", "s3cret", "neo4j")))
    assert "bolt://host" in repr(found)
    assert "s3cret" not in repr(found) + found._repr_html_() + found.to_pandas().to_string()


def test_what_is_cut_from_a_display_is_counted(monkeypatch):
    found = result(Answer({"rows": [{"n": n} for n in range(2000)]}))
    assert "the first 50 of 2,000" in found._repr_html_()
    assert len(found.to_pandas()) == 2000

    monkeypatch.setattr(display, "MAX_NODES", 2)
    nodes = [{"id": name} for name in ("lonely-node", "hub-node", "spoke-node")]
    graph = {"nodes": nodes, "links": [{"source": "hub-node", "target": "spoke-node"}]}
    shown = graph_result(Answer(graph))._repr_html_()
    assert "Only the 2 best connected of 3 nodes" in shown
    assert "hub-node" in shown
    assert "lonely-node" not in shown


@pytest.mark.parametrize("package", ["pandas", "networkx"])
def test_a_missing_library_is_named_with_its_cure(monkeypatch, package):
    monkeypatch.setitem(sys.modules, package, None)
    found = graph_result(Answer({"nodes": [], "links": []}))
    with pytest.raises(ModuleNotFoundError, match=f"needs {package}.*`notebooks` extra"):
        getattr(found, f"to_{package}")()
