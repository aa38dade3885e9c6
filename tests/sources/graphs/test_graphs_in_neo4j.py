import pytest

from codex.analysis.subgraph import subgraph

LINKS = """MATCH (a:Entity {project: $project})-[link:LINKED]->(b)
RETURN a.id AS source, link.label AS label, b.id AS target, link.evidence AS evidence
ORDER BY source, label"""


@pytest.fixture
def planned(sandbox):
    sandbox.write("plans/0001-auth/0001-auth-plan.md", "---\ntitle: Auth\nstatus: WIP\n---\n# Auth")
    for number, depends in ((1, "[]"), (2, "[1]"), (3, "[]")):
        sandbox.write(
            f"plans/0001-auth/agents/00{number}_part.agent.md",
            f"---\nstatus: WIP\ndepends_on: {depends}\nfiles: [src/{number % 2}.py]\n---\n"
            f"# Agent {number}: {'Login' if number == 2 else 'Storage'}",
        )
    return sandbox


def saved(sandbox, *question):
    outcome = sandbox.cli("graph", "save", "g", *question)
    assert outcome.code == 0, outcome.err
    return sandbox.cli("graph", "export", "g").json


def test_links_are_told_apart_by_label_and_pool_their_evidence(sandbox, add):
    add("one", [5594, "b"], [(5594, "binds", "b"), (5594, "inhibits", "b")], evidence=[7])
    add("two", ["5594", "b"], [("5594", "binds", "b")], evidence="PMC:9")
    binds, inhibits = sandbox.rows(LINKS)
    assert binds == {
        "source": "node:5594",
        "label": "binds",
        "target": "node:b",
        "evidence": ["7", "PMC:9", "data/graphs/one.json", "data/graphs/two.json"],
    }
    assert inhibits["label"] == "inhibits"


def test_a_node_with_one_of_our_ids_joins_that_entity_and_changes_nothing_in_it(planned, add):
    planned.cli("sync")
    before = planned.graph()
    ours = [
        {"id": "plan:0001", "name": "Other", "status": "PASS"},
        {"id": "file:src/1.py", "name": "X"},
    ]
    add("g", [*ours, "risk"], [("risk", "threatens", "plan:0001")])
    assert [(row["source"], row["target"]) for row in planned.rows(LINKS)] == [
        ("node:risk", "plan:0001")
    ]
    entities = planned.graph()[0]
    assert {key: entities[key] for key in before[0]} == before[0]
    planned.cli("graph", "remove", "g")
    planned.cli("sync")
    assert planned.graph() == before


def test_an_undone_merge_leaves_the_database(sandbox, add):
    add("g", ["a", "b"])
    add("g", [], [("a", "binds", "b")])
    assert len(sandbox.rows(LINKS)) == 1
    sandbox.cli("graph", "undo", "g")
    assert sandbox.rows(LINKS) == []


def test_subgraph_gives_the_links_among_the_entities_and_names_unknown_ids(planned):
    answer = subgraph(planned.session, ["agent:0001#002", "agent:0001#001", "plan:9999"])
    nodes, links = answer.data["nodes"], answer.data["links"]
    assert [(node["entityType"], node["status"]) for node in nodes] == [("Agent", "WIP")] * 2
    assert [(link["source"], link["label"]) for link in links] == [("agent:0001#002", "DEPENDS_ON")]
    assert "the graph has no plan:9999" in answer.warnings


def test_subgraph_says_when_there_are_more_neighbours(planned):
    answer = subgraph(planned.session, ["plan:0001"], neighbours=2)
    assert len(answer.data["nodes"]) == 3
    assert any("more neighbours" in warning for warning in answer.warnings)


def test_an_impact_answer_is_saved_with_depths(planned):
    depths = {n["id"]: n["depth"] for n in saved(planned, "--impact", "agent:0001#001")["nodes"]}
    assert (depths["agent:0001#001"], depths["agent:0001#002"]) == (0, 1)


def test_a_conflict_is_saved_with_its_message_and_causes_no_new_finding(planned):
    before = planned.cli("check", "--json").data["conflicts"]
    graph = saved(planned, "--conflict", "file_contention")
    assert {node["id"] for node in graph["nodes"]} == {
        *("agent:0001#001", "agent:0001#003", "file:src/1.py")
    }
    assert "file_contention" in graph["findings"][0]
    assert planned.cli("check", "--json").data["conflicts"] == before


def test_a_saved_answer_adds_no_link_and_keeps_no_deleted_task_alive(planned):
    assert saved(planned, "--impact", "agent:0001#001")["links"]
    (planned.root / "plans/0001-auth/agents/002_part.agent.md").unlink()
    assert planned.rows(LINKS) == []
    assert "agent:0001#002" not in planned.graph()[0]


def test_a_search_is_saved(planned):
    planned.write("codex.toml", "[search]\nembeddings = false")
    graph = saved(planned, "--search", "login", "--top", 1)
    assert [node["id"] for node in graph["nodes"]] == ["agent:0001#002"]


def test_saving_again_drops_what_is_no_longer_true(planned):
    agents = "MATCH (agent:Agent {project: $project}) RETURN agent"
    assert len(saved(planned, "--query", agents)["links"]) == 1
    planned.write("plans/0001-auth/agents/002_part.agent.md", "---\nstatus: PASS\n---\n# Login")
    graph = saved(planned, "--query", agents)
    assert graph["links"] == []
    assert graph["nodes"][1]["status"] == "PASS"


def test_saved_nodes_of_another_graph_keep_their_own_ids(sandbox, add):
    add("source", ["a", "b"], [("a", "binds", "b")], evidence="PMID:1")
    graph = saved(sandbox, "--query", "MATCH p = ({project: $project})-[:LINKED]->() RETURN p")
    (link,) = graph["links"]
    assert (link["source"], link["label"], link["evidence"]) == ("a", "binds", ["PMID:1"])


def test_an_answer_without_entities_saves_nothing(planned):
    assert planned.cli("graph", "save", "g", "--query", "RETURN 1").code == 2
    assert planned.cli("graph", "list", "--json").data["graphs"] == []


def test_a_step_through_a_glob_is_drawn_but_never_taken_for_a_real_link(planned):
    planned.write("lib/a.py", "")
    planned.write("plans/0001-auth/agents/004_all.agent.md", "---\nfiles: ['lib/*.py']\n---\n# All")
    graph = saved(planned, "--impact", "lib/a.py")
    assert "AFFECTS" in [link["label"] for link in graph["links"]]
    later = subgraph(planned.session, [node["id"] for node in graph["nodes"]]).data
    assert "AFFECTS" not in [link["label"] for link in later["links"]]


def test_a_foreign_id_with_a_prefix_like_ours_stays_a_node_with_its_name(sandbox, add):
    assert add("kegg", [{"id": "path:hsa04010", "name": "MAPK"}]).json["warnings"] == []
    nodes = "MATCH (n:GraphNode {project: $project}) RETURN n.id AS id, n.name AS name"
    assert sandbox.rows(nodes) == [{"id": "node:path:hsa04010", "name": "MAPK"}]
    assert [node["id"] for node in saved(sandbox, "--query", nodes)["nodes"]] == ["path:hsa04010"]


def test_a_saved_path_of_a_facility_is_a_warning_and_stays_out_of_a_public_export(sandbox):
    sandbox.write("facilities/lab.yaml", "discovery_roots: [/secret/code]")
    outcome = sandbox.cli("graph", "save", "g", "--impact", "path:lab#/secret/code")
    assert "data/graphs/g.json names private paths" in outcome.err
    exported = sandbox.cli("export-graph", "--public").out
    assert "graph:g" in exported
    assert "secret" not in exported
