import json

import pytest

from codex.sources.graphs.document import as_graph, find_graph
from codex.sources.graphs.merge import link_key

AB = [{"id": "a"}, {"id": "b"}]


@pytest.mark.parametrize(
    "document",
    [
        {"nodes": AB, "relationships": [{"source": "a", "target": "b", "type": "binds"}]},
        {"nodes": AB, "edges": [{"from": "a", "to": "b", "relation": "binds"}]},
        {"Nodes": AB, "Links": [{"Source": "a", "Target": "b", "Label": "binds"}]},
        {"vertices": AB, "edges": [{"source_id": "a", "target_id": "b", "predicate": "binds"}]},
        {
            "entities": [{"name": "a"}, {"name": "b"}],
            "relations": [{"from": "a", "to": "b", "relationType": "binds"}],
        },
        {
            "elements": {
                "nodes": [{"data": node} for node in AB],
                "edges": [{"data": {"source": "a", "target": "b", "interaction": "binds"}}],
            }
        },
    ],
)
def test_a_graph_reads_the_same_under_other_keys(document):
    graph = as_graph(document)
    assert [node["id"] for node in graph["nodes"]] == ["a", "b"]
    assert list(map(link_key, graph["links"])) == [("a", "b", "binds")]
    assert as_graph(graph) == graph


def test_links_that_differ_in_type_stay_apart_and_other_lists_stay_as_they_are():
    links = [{"source": "a", "target": "b", "type": kind} for kind in ("binds", "inhibits")]
    graph = as_graph({"nodes": AB, "links": links, "relations": ["binds"]})
    assert [link["label"] for link in graph["links"]] == ["binds", "inhibits"]
    assert graph["relations"] == ["binds"]
    assert find_graph({"entities": [{"id": "a"}]}) is None


def test_an_id_that_only_starts_like_ours_is_a_node_and_unread_links_are_named(sandbox):
    names = {
        "plan:gold": "Gold rate",
        "concept:7": "Apoptosis",
        "tag:auth": "Auth",
        "plan:0001": "X",
    }
    nodes = [{"id": own, "label": name} for own, name in names.items()]
    document = {"nodes": nodes, "ties": [{"from": "plan:gold", "to": "concept:7"}]}
    sandbox.write("data/graphs/g.json", json.dumps(document))
    records, _, notices = sandbox.records()
    found = {record["id"]: record.get("name") for record in records if "id" in record}
    assert (found["node:plan:gold"], found["node:concept:7"]) == ("Gold rate", "Apoptosis")
    assert {"tag:auth", "plan:0001"} <= found.keys()
    assert "`ties` is not read as links" in str(notices)
