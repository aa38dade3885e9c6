"""Which folders and files are plans and agents, and who gets which id."""

import pytest


@pytest.mark.parametrize("name", ["0001-a b-plan.md", "plan.md", "PLAN.MD", "0001-renamed-plan.md"])
def test_the_plan_file_has_several_names(read, name):
    found = read({f"0001-a b/{name}": "# Title", "0001-a b/README.md": "# Side"})
    assert found.entities["plan:0001"]["name"] == "Title"
    assert found.entities["plan:0001"]["path"] == f"plans/0001-a b/{name}"


def test_a_folder_without_a_plan_file_is_a_plan(read):
    plan = read({"0007-bare/notes.txt": "x"}).entities["plan:0007"]
    assert (plan["name"], plan["archived"], plan.get("placeholder")) == ("0007-bare", False, None)


def test_folders_above_and_inside_a_plan_are_no_plans(read):
    found = read(
        {
            "archive/2025/0001-a/plan.md": "# A",
            "0002-b/plan.md": "# B",
            "0002-b/2025-notes/log.md": "x",
            "0002-b/agents/README.md": "x",
            "_Roadmap/Roadmap.md": "x",
        }
    )
    assert found.ids("Plan") == {"plan:0001", "plan:0002"}
    assert not found.ids("Agent")


def test_everything_under_a_sub_folder_is_archived(read):
    found = read({"Done/0001-a/plan.md": "### #1: F", "Done/0001-a/agents/000.md": "Status: WIP"})
    keys = ("plan:0001", "feature:0001#1", "agent:0001#000")
    assert [found.entities[key]["archived"] for key in keys] == [True] * 3
    assert set(found.targets("CONTAINS", "plan:0001")) == set(keys[1:])


def test_the_plans_folder_is_a_setting(sandbox, read):
    sandbox.write("codex.toml", '[paths]\nplans = "2025-work"')
    sandbox.write("2025-work/0003-c/plan.md", "# C")
    found = read({})
    assert found.ids("Plan") == {"plan:0003"}
    assert found.entities["plan:0003"]["archived"] is False


def test_the_active_plan_and_then_the_first_by_path_keeps_a_reused_number(read):
    folders = ("0-old/0042-b", "0042-a", "0042-b")
    found = read({f"{folder}/agents/001.md": "x" for folder in folders})
    plans = {found.entities[key]["folder"]: key for key in found.ids("Plan")}
    assert plans == {
        "plans/0042-a": "plan:0042",
        "plans/0042-b": "plan:0042@b",
        "plans/0-old/0042-b": "plan:0042@b-3",
    }
    assert found.entities["plan:0042@b"]["duplicate_of"] == "plan:0042"
    assert "duplicate_of" not in found.entities["agent:0042@b#001"]


def test_agents_and_features_that_share_a_number_are_all_kept(read):
    found = read(
        {
            "0001-a/plan.md": "### #1: One\n### #01: Again",
            "0001-a/agents/001-x.md": "x",
            "0001-a/agents/001-y.agent.md": "y",
            "0001-a/agents/002.md": "---\ndepends_on: [1]\nblocks: [001-y.agent.md]\n---\n",
        }
    )
    assert found.entities["agent:0001#001@y"]["duplicate_of"] == "agent:0001#001"
    assert found.entities["feature:0001#1@2"]["duplicate_of"] == "feature:0001#1"
    assert set(found.targets("DEPENDS_ON", "agent:0001#002")) == {"agent:0001#001"}
    assert set(found.targets("BLOCKS", "agent:0001#002")) == {"agent:0001#001@y"}


def test_a_broken_plan_file_does_not_give_up_its_number(read):
    found = read({"0001-a/plan.md": "---\ntags: [x\n---\n", "0001-b/plan.md": "# B"})
    assert found.entities["plan:0001@b"]["name"] == "B"


def test_a_new_rival_renames_the_agents_of_unchanged_files(sandbox):
    query = "MATCH (a:Agent {project: $project}) RETURN a.id AS id"
    sandbox.write("plans/0042-b/agents/000.md", "# Task")
    assert sandbox.rows(query) == [{"id": "agent:0042#000"}]
    rival = sandbox.write("plans/0042-a/plan.md", "# A")
    assert sandbox.rows(query) == [{"id": "agent:0042@b#000"}]
    rival.unlink()
    assert sandbox.rows(query) == [{"id": "agent:0042#000"}]
