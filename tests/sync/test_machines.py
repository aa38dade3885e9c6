"""A checkout stays the owner when its machine is renamed."""

import pytest

from tests.helpers.plans import write_agent


@pytest.fixture
def on_a_team_server(sandbox, monkeypatch):
    monkeypatch.setattr("codex.sync.ownership.uses_local_server", lambda: False)
    write_agent(sandbox, 1, 0)
    assert sandbox.cli("sync").code == 0
    monkeypatch.setattr("socket.gethostname", lambda: "on-another-network")
    write_agent(sandbox, 1, 1)
    return sandbox


def test_a_new_host_name_changes_nothing(on_a_team_server):
    (on_a_team_server.root / ".codex-graph/ledger.sqlite").unlink()
    assert on_a_team_server.cli("status", "--json").data["entities"]["Agent"] == 2


def test_a_project_that_was_owned_by_host_name_stays_owned(on_a_team_server):
    project = on_a_team_server.session.project
    project.set_state(project.state().token, owner_machine=None)
    assert on_a_team_server.cli("status", "--json").data["entities"]["Agent"] == 2


def test_the_same_path_on_another_machine_is_not_the_owner(on_a_team_server, monkeypatch, tmp_path):
    (on_a_team_server.root / ".codex-graph/ledger.sqlite").unlink()
    monkeypatch.setenv("CODEX_GRAPH_CONFIG", str(tmp_path / "another-machine"))
    assert on_a_team_server.cli("status", "--json").json["code"] == "not_owner"
