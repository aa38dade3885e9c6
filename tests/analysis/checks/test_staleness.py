import pytest

from codex.analysis.checks import check
from codex.model.records import entity
from tests.analysis.checks.helpers import conflicts, set_time, write_graph
from tests.helpers.plans import agent_path, write_agent

NOW = "2026-03-21"


def severities(sandbox):
    return [conflict.severity for conflict in conflicts(sandbox, "stale_wip", now=NOW)]


@pytest.mark.parametrize(
    ("updated", "expected"),
    [
        ("2026-03-14", []),
        ("2026-03-13T23:59:00Z", ["warning"]),
        ("2026-03-07", ["warning"]),
        ("2026-03-06T23:59:00Z", ["error"]),
    ],
)
def test_over_seven_days_is_a_warning_and_over_fourteen_an_error(sandbox, updated, expected):
    write_agent(sandbox, 1, 0, status="WIP", updated=updated)
    write_agent(sandbox, 1, 1, status="GAP", updated=updated)
    assert severities(sandbox) == expected


def test_outside_git_the_files_time_stands_in_for_updated(sandbox):
    set_time(write_agent(sandbox, 1, 0, status="WIP"), "2026-03-11T00:00Z")
    [found] = conflicts(sandbox, "stale_wip", now=NOW)
    assert "10 days, since 2026-03-11" in found.message
    assert (found.entities, found.file, found.line) == (("agent:0001#000",), agent_path(1, 0), 3)


def test_in_git_the_latest_of_updated_commit_and_edit_counts(sandbox):
    write_agent(sandbox, 1, 0, status="WIP", updated="2026-01-01")
    sandbox.commit("2026-03-11T00:00:00Z")
    assert severities(sandbox) == ["warning"]
    set_time(write_agent(sandbox, 1, 0, status="WIP", updated="2026-01-02"), "2026-03-20T00:00Z")
    assert severities(sandbox) == []
    write_agent(sandbox, 1, 0, status="WIP", updated="2026-03-19")
    sandbox.commit("2026-03-12T00:00:00Z")
    assert severities(sandbox) == []


def test_a_clone_keeps_the_clock_and_a_shallow_one_says_that_it_cannot(sandbox, new_sandbox):
    write_agent(sandbox, 1, 0, status="WIP")
    sandbox.commit("2026-01-01T00:00:00Z")
    sandbox.commit("2026-03-20T00:00:00Z")
    whole, shallow = new_sandbox(), new_sandbox()
    whole.git("clone", sandbox.root.as_uri(), ".")
    shallow.git("clone", "--depth=1", sandbox.root.as_uri(), ".")
    assert severities(whole) == ["error"]
    [warning] = check(shallow.session, ["stale_wip"], now=NOW).warnings
    assert "shallow" in warning
    shallow.git("fetch", "--unshallow")
    assert severities(shallow) == ["error"]


def test_an_agent_with_no_clock_at_all_is_said_to_be_unknown(sandbox):
    write_graph(sandbox, [entity("agent:0001#000", status="WIP")])
    [warning] = check(sandbox.session, ["stale_wip"]).warnings
    assert "could not judge agent:0001#000" in warning
