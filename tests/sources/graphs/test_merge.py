import copy
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from codex.sources.graphs.document import MIME_TYPE, as_graph
from codex.sources.graphs.merge import canonical, dangling, link_key, merge

# Few names and values, so that graphs collide.
scalars = st.sampled_from([None, True, False, 0, 1, 1.0, 2.5, "", "1", "a", "bb", "cc"])
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=4,
)
ids = st.sampled_from(["a", "a|b", 1, "1"])
fields = dict.fromkeys(("name", "metadata", "evidence"), values)
nodes = st.fixed_dictionaries({"id": ids}, optional=fields)
links = st.fixed_dictionaries(
    {"source": ids, "target": st.just("a")},
    optional={"label": st.sampled_from(["", "to", None]), **fields},
)
graphs = st.fixed_dictionaries(
    {"nodes": st.lists(nodes, max_size=4), "links": st.lists(links, max_size=4)},
    optional={"metadata": values},
).map(as_graph)


def node(**fields):
    return as_graph({"nodes": [{"id": "a", **fields}]})


def link(source="a", target="b", **fields):
    return as_graph({"links": [{"source": source, "target": target, **fields}]})


@given(graphs, graphs)
def test_merging_again_changes_nothing(one, other):
    merged = merge(one, other)
    assert canonical(merge(one, one)) == canonical(one)
    assert canonical(merge(merged, other)) == canonical(merged)


@given(graphs, graphs)
@example(node(name=True), node(name=1))
def test_order_is_irrelevant(one, other):
    assert json.dumps(merge(one, other)) == json.dumps(merge(other, one))


@given(graphs, graphs, graphs)
@example(node(metadata={"x": 1}), node(metadata="text"), node(metadata={"x": {"y": 2}}))
def test_grouping_is_irrelevant(one, two, three):
    assert json.dumps(merge(merge(one, two), three)) == json.dumps(merge(one, merge(two, three)))


@given(graphs, graphs)
def test_a_merged_graph_reads_back_as_it_is(one, other):
    merged = merge(one, other)
    assert canonical(as_graph(json.loads(json.dumps(merged)))) == canonical(merged)


@given(graphs, graphs)
def test_inputs_are_neither_changed_nor_shared(one, other):
    def wipe(value):
        if isinstance(value, dict | list):
            for inner in value.values() if isinstance(value, dict) else value:
                wipe(inner)
            value.clear()

    before = copy.deepcopy([one, other])
    wipe(merge(one, other))
    assert [one, other] == before


def test_evidence_is_a_set_of_whole_items():
    merged = merge(link(), link(evidence="ab"), link(evidence=["c", "ab", 7, {"pmid": 7}]))
    assert merged["links"][0]["evidence"] == ["ab", "c", 7, {"pmid": 7}]


def test_a_field_that_one_side_lacks_is_kept_without_a_conflict():
    assert merge(node(), node(name="X"), node(name=None))["nodes"] == [{"id": "a", "name": "X"}]


def test_links_are_told_apart_by_the_whole_tuple():
    merged = merge(link("a|b", "c"), link("a", "b|c"), link("a", "b|c", label="binds"))
    assert len(merged["links"]) == 3


def test_metadata_merges_deeply_and_the_losing_value_stays_on_record():
    one = node(metadata={"db": {"name": "x", "hits": 3}})
    other = node(metadata={"db": {"hits": 12, "year": 2020}})
    assert merge(one, other)["nodes"][0] == {
        "id": "a",
        "metadata": {"db": {"name": "x", "hits": 12, "year": 2020}},
        "_conflicts": [{"field": ["metadata", "db", "hits"], "others": [3]}],
    }


def test_the_longer_name_wins_unless_it_only_repeats_the_id():
    names = ("NCBIGene:7157", "TP53", "p53")
    graph = as_graph({"nodes": [{"id": "NCBIGene:7157", "name": name} for name in names]})
    assert graph["nodes"][0]["name"] == "TP53"


def test_every_graph_of_a_tool_result_is_merged():
    first = {"type": MIME_TYPE, "content": json.dumps({"nodes": [{"id": 1}], "links": []})}
    second = {"type": "application/vnd.ant.knowledge-graph", "content": {"nodes": [{"id": "2"}]}}
    resource = {"mimeType": MIME_TYPE, "text": '{"nodes": [{"id": 3.0}, {"id": "1"}]}'}
    result = {
        "artifacts": [first, {"type": "text/markdown", "content": "# Notes"}, second],
        "content": [{"type": "text", "text": "Done"}, {"type": "resource", "resource": resource}],
    }
    assert as_graph(result)["nodes"] == [{"id": "1"}, {"id": "2"}, {"id": "3"}]


def test_edges_and_laid_out_endpoints_read_like_plain_links():
    edge = {"source": {"id": 1, "x": 0.5}, "target": {"id": "b", "name": "B"}}
    assert as_graph({"nodes": [{"id": 1}], "edges": [edge]}) == {
        "nodes": [{"id": "1"}, {"id": "b", "name": "B"}],
        "links": [{"source": "1", "target": "b"}],
    }


@pytest.mark.corpus
def test_real_graphs_give_the_expected_counts(corpus):
    def given(name):
        return json.loads((corpus / "graphs" / f"{name}.json").read_bytes())

    def counts(graph):
        evidence = sum(len(link.get("evidence", ())) for link in graph["links"])
        return len(graph["nodes"]), len(set(map(link_key, graph["links"]))), evidence

    expected = given("expected")
    for name, want in expected["graphs"].items():
        graph = as_graph(given(name))
        assert counts(graph) == (want["nodes"], want["distinct_links"], want["evidence"])
        assert len(dangling(graph)) == want["dangling_links"]
    for want in expected["merges"]:
        one, other = as_graph(given(want["first"])), as_graph(given(want["second"]))
        merged = merge(one, other)
        assert counts(merged) == (want["nodes"], want["links"], want["evidence"])
        first, second = ({node["id"]: node for node in g["nodes"]} for g in (one, other))
        for field, count in want["conflicting_fields"].items():
            settled = [
                node
                for node in merged["nodes"]
                if node["id"] in first.keys() & second.keys()
                and first[node["id"]].get(field) != second[node["id"]].get(field)
            ]
            assert len(settled) == count
            for node in settled:
                lost = [c["others"] for c in node["_conflicts"] if c["field"] == [field]]
                kept = [node[field], *(lost[0] if lost else ())]
                assert all(side[node["id"]].get(field) in [None, *kept] for side in (first, second))
