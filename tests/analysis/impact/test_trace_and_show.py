import pytest

from tests.helpers.plans import agent_path, write_agent, write_feed, write_plan


@pytest.fixture
def workspace(sandbox):
    write_plan(sandbox, 1, "Login")
    write_agent(sandbox, 1, 0, files=["base.ts"], blocks=[1])
    write_agent(sandbox, 1, 1, files=["a.ts"], features=["#1"], status="wip")
    write_agent(sandbox, 1, 2, depends_on=[1])
    write_agent(sandbox, 2, 0, depends_on=["0001"])
    write_feed(sandbox, [("a.ts", "depends_on", "base.ts"), ("b.ts", "references", "a.ts")])
    return sandbox


def sides(sandbox, target):
    data = sandbox.cli("trace", target, "--json").data
    return [{each["id"] for each in data[side]} for side in ("upstream", "downstream")]


def test_an_agent_is_traced_through_dependencies_blocks_and_plans(workspace):
    assert sides(workspace, "agent:0001#001") == [
        {"agent:0001#000", "file:a.ts"},
        {"agent:0001#002", "plan:0001", "agent:0002#000"},
    ]


def test_waiting_for_a_plan_is_waiting_for_its_agents(workspace):
    agents = {f"agent:0001#00{n}" for n in range(3)}
    assert sides(workspace, "agent:0002#000") == [{"plan:0001", *agents}, set()]


def test_a_file_is_traced_to_imports_importers_and_its_agents(workspace):
    assert sides(workspace, "./a.ts") == [{"file:base.ts"}, {"file:b.ts", "agent:0001#001"}]


def test_show_gives_properties_and_the_evidence_of_each_link(workspace):
    data = workspace.cli("show", "agent:0001#001", "--json").data
    assert (data["name"], data["properties"]["status"]) == ("Task 1", "WIP")
    links = {(e["relation"], e["outgoing"], e["id"]): e["evidence"] for e in data["relationships"]}
    assert links["MODIFIES", True, "file:a.ts"] == [f"{agent_path(1, 1)}:3"]
    assert links["BLOCKS", False, "agent:0001#000"] == [f"{agent_path(1, 0)}:4"]


def test_show_says_when_it_left_links_out(workspace):
    assert "showing 1 of 4 CONTAINS links" in workspace.cli("show", "0001", "--limit", 1).err


def test_control_characters_never_reach_the_terminal(sandbox):
    write_agent(sandbox, 1, 0, files=["a\x1b[2J.ts"], persona="\x1b]0;owned\x07")
    text = sandbox.cli("show", "1#0").out
    assert "\\x1b[2J" in text
    assert not {"\x1b", "\x07"} & set(text)
