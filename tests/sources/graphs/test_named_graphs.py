import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from codex.sources.graphs.named import add_graph


def ids(sandbox, name="g"):
    return [node["id"] for node in sandbox.cli("graph", "export", name).json["nodes"]]


def test_add_merges_and_export_prints_the_plain_document(sandbox, add):
    add("g", ["a", "b"], [("a", "binds", "b")])
    change = add("g", ["b", "c"], [("a", "binds", "b")], evidence="PMID:1").data
    assert (change["version"], change["added_nodes"], change["added_links"]) == (2, 1, 0)
    assert sandbox.cli("graph", "export", "g").json == {
        "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}],
        "links": [{"source": "a", "target": "b", "label": "binds", "evidence": ["PMID:1"]}],
    }


def test_adding_the_same_again_makes_no_version(add):
    add("g", ["a"])
    again = add("G", ["a"]).data
    assert (again["name"], again["version"], again["changed"]) == ("g", 1, False)


def test_undo_walks_back_and_loses_no_version(sandbox, add):
    for node in "abc":
        add("g", [node])
    sandbox.cli("graph", "undo", "g")
    assert ids(sandbox) == ["a", "b"]
    sandbox.cli("graph", "undo", "g")
    assert ids(sandbox) == ["a"]
    assert "no change to undo" in sandbox.cli("graph", "undo", "g").err
    sandbox.cli("graph", "undo", "g", "--to", 3)
    assert ids(sandbox) == ["a", "b", "c"]
    versions = sandbox.cli("graph", "history", "g", "--json").data["versions"]
    assert [version["nodes"] for version in versions] == [1, 2, 3, 2, 1, 3]


def test_a_removed_graph_is_unpinned_and_can_come_back(sandbox, add):
    add("g", ["a"])
    sandbox.cli("pin", "g")
    assert sandbox.cli("graph", "remove", "g", "--json").data == {"graphs": [], "pinned": None}
    sandbox.cli("graph", "undo", "g")
    assert ids(sandbox) == ["a"]


def test_a_dangling_link_is_kept_with_a_warning(add):
    outcome = add("g", ["a"], [("a", "binds", "gone")])
    assert outcome.data["links"] == 1
    assert "1 dangling link" in outcome.json["warnings"][0]


def test_show_lists_what_lost_a_conflict(sandbox, add):
    add("g", [{"id": "a", "name": "Kinase"}, {"id": "a", "name": "\x1b[2J"}])
    assert sandbox.cli("graph", "show", "g").out.split()[-4:] == ["a", "name", "Kinase", r"\x1b[2J"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "bad.json:1: is empty"),
        ('{"nodes": [\n{"id": "a"', "bad.json:2: invalid JSON"),
        ('{"rows": []}', "holds no graph"),
        ('{"nodes": [{"id": "a"}, {"name": "B"}]}', "item 2 of `nodes` has no `id`"),
        ('{"nodes": [], "links": [{"source": "a"}]}', "has no `target`"),
        ('{"nodes": [], "links": {}}', "must be a list"),
        ('{"nodes": [{"id": "a", "_conflicts": 1}]}', "_conflicts"),
        ('{"type": "application/vnd.knowledge-graph", "content": "{"}', "artifact's content"),
        ('{"codex_graph_format": 2, "nodes": []}', "upgrade it"),
        pytest.param("[" * 100_000, "nested more than", id="deep"),
    ],
)
def test_one_bad_file_stops_the_whole_merge(sandbox, add, content, cause):
    add("g", ["a"])
    sandbox.write("good.json", {"nodes": [{"id": "b"}]})
    sandbox.write("bad.json", content)
    outcome = sandbox.cli("graph", "add", "good.json", "bad.json", "--name", "g")
    assert outcome.code == 2
    assert cause in outcome.err
    assert ids(sandbox) == ["a"]


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "", "x" * 61, "line\nbreak"])
def test_a_name_cannot_leave_the_folder(add, name):
    assert add(name, ["a"]).json["code"] == "usage"


def test_standard_input_is_read_in_any_encoding(sandbox):
    data = json.dumps({"nodes": [{"id": "é"}]}, ensure_ascii=False).encode("utf-16")
    sandbox.cli("graph", "add", "-", "--name", "g", stdin=data)
    assert ids(sandbox) == ["é"]


def test_a_graph_copied_from_a_chat_may_keep_its_code_fence(sandbox):
    sandbox.cli("graph", "add", "-", "--name", "g", stdin='```json\n{"nodes": [{"id": 1}]}\n```\n')
    assert ids(sandbox) == ["1"]


def test_a_broken_stored_graph_is_named_and_can_be_restored(sandbox, add):
    add("g", ["a"]), add("g", ["b"]), add("other", ["c"])
    sandbox.write("data/graphs/g.json", "<<<<<<< HEAD")
    listed = sandbox.cli("graph", "list", "--json")
    assert [graph["name"] for graph in listed.data["graphs"]] == ["other"]
    assert "data/graphs/g.json:1" in listed.json["warnings"][0]
    assert add("g", ["d"]).code == 2
    sandbox.cli("graph", "undo", "g", "--to", 1)
    assert ids(sandbox) == ["a"]


def test_merges_at_the_same_time_all_arrive(sandbox):
    settings = sandbox.settings
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: add_graph(settings, "g", {"nodes": [{"id": n}]}), range(6)))
    assert ids(sandbox) == list("012345")
