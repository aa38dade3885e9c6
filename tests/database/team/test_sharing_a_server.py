"""Processes that know the server only by its routing address, as a team's machines do."""

import json
import os

import pytest

from codex.database.endpoint import find_endpoint
from codex.support.progress import SILENT

FILES = 300


@pytest.fixture
def team(tmp_path):
    """With a home of their own, they do not take the server for the local one."""
    endpoint = find_endpoint(SILENT)
    return {
        "NEO4J_URI": endpoint.uri.replace("bolt", "neo4j", 1),
        "NEO4J_USERNAME": endpoint.username,
        "NEO4J_PASSWORD": endpoint.password or "",
        "NEO4J_DATABASE": endpoint.database or "neo4j",
        "CODEX_GRAPH_HOME": str(tmp_path / "home"),
    }


def outcome(process):
    out, err = process.communicate(timeout=300)
    assert "Traceback" not in err
    return json.loads(out)


def at_once(team, *sandboxes, options=()):
    processes = [each.spawn("sync", *options, "--json", env=team) for each in sandboxes]
    return [outcome(process) for process in processes]


def with_chain(sandbox, name):
    for number in range(FILES):
        sandbox.write(f"{name}{number}.py", f"import {name}{max(number - 1, 0)}\n")
    return sandbox


def holds_only_chain(sandbox, name):
    entities, relationships = sandbox.graph()
    expected = {f"file:{name}{number}.py" for number in range(FILES)}
    return entities.keys() == expected and len(relationships) == FILES - 1


class TestRouting:
    def test_writes_reads_and_scratch_work_in_a_named_database(self, sandbox, team):
        sandbox.write("a.py", "import b\n")
        sandbox.write("b.py", "import a\n")
        found = outcome(sandbox.spawn("check", "code_cycle", "--json", env=team))["data"]
        assert [each["entities"] for each in found["conflicts"]] == [["file:a.py", "file:b.py"]]
        assert outcome(sandbox.spawn("project", "drop", sandbox.project, "--json", env=team))
        assert sandbox.graph() == ({}, [])
        assert not os.path.exists(team["CODEX_GRAPH_HOME"])

    def test_an_unknown_database_is_named(self, sandbox, team):
        process = sandbox.spawn("sync", "--json", env=team | {"NEO4J_DATABASE": "absent"})
        assert "NEO4J_DATABASE" in outcome(process)["error"]
        assert process.returncode == 3

    def test_private_slots_follow_the_setting_both_ways(self, sandbox, team):
        sandbox.write("facilities/site.yaml", "facility: site\nssh_host: login.site.example\n")
        for send in ("true", "false"):
            sandbox.write("codex.toml", f"[database]\nsend_private = {send}\n")
            assert at_once(team, sandbox)[0]["success"]
            assert ("login.site.example" in str(sandbox.graph())) is (send == "true")


class TestTwoWriters:
    def test_of_two_projects_both_finish(self, new_sandbox, team):
        first, second = with_chain(new_sandbox(), "a"), with_chain(new_sandbox(), "b")
        assert all(each["success"] for each in at_once(team, first, second))
        assert holds_only_chain(first, "a")
        assert holds_only_chain(second, "b")

    def test_in_one_checkout_one_waits_and_finds_nothing_to_do(self, sandbox, team):
        outcomes = at_once(team, with_chain(sandbox, "a"), sandbox)
        assert sorted(each["data"]["entities"]["added"] for each in outcomes) == [0, FILES]
        assert holds_only_chain(sandbox, "a")

    @pytest.mark.parametrize("options", [(), ("--take-over",)])
    def test_of_two_checkouts_one_wins_and_nothing_is_mixed(self, new_sandbox, team, options):
        first, second = with_chain(new_sandbox(), "a"), with_chain(new_sandbox(), "b")
        second.project = first.project
        outcomes = at_once(team, first, second, options=options)
        assert {each.get("code") for each in outcomes} <= {None, "not_owner", "displaced"}
        state = first.session.project.state()
        assert not state.writing
        first_won = state.owner_path == str(first.root)
        assert outcomes[0 if first_won else 1]["success"]
        assert holds_only_chain(first, "a" if first_won else "b")
