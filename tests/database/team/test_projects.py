import shutil

import pytest

from codex.database.download import stored_entities
from codex.database.project import Project


@pytest.fixture
def synced(new_sandbox):
    def make():
        sandbox = new_sandbox()
        sandbox.write("a.py", "import b\n")
        sandbox.write("b.py", "")
        sandbox.session.sync()
        return sandbox

    return make


def listed(sandbox):
    projects = sandbox.cli("project", "list", "--json").data["projects"]
    return {each["name"]: each for each in projects}


def test_the_list_names_owners_and_marks_this_workspace(synced):
    here, other = synced(), synced()
    projects = listed(here)
    assert [name for name, each in projects.items() if each["current"]] == [here.project]
    assert projects[other.project]["owner"].endswith(f":{other.root}")
    assert projects[other.project]["sources"] == 2
    assert f"*  {here.project}" in here.cli("project", "list").out


def test_a_drop_spares_other_projects_and_a_sync_undoes_it(synced):
    here, other = synced(), synced()
    before = here.graph()
    assert here.cli("project", "drop", here.project).code == 0
    assert here.project not in listed(here)
    assert list(stored_entities(here.session.project)) == []
    assert other.graph() == before
    here.session.sync()
    assert here.graph() == before


def test_another_checkouts_project_needs_force(synced):
    here, other = synced(), synced()
    refused = here.cli("project", "drop", other.project, "--json")
    assert (refused.code, refused.json["code"]) == (2, "not_owner")
    assert other.project in listed(here)
    assert here.cli("project", "drop", other.project, "--force").code == 0
    assert other.project not in listed(here)


def test_a_project_whose_folder_is_gone_needs_no_force(synced):
    here, other = synced(), synced()
    shutil.rmtree(other.root)
    assert other.project in listed(here)
    assert here.cli("project", "drop", other.project).code == 0
    assert other.project not in listed(here)
    assert list(stored_entities(Project(here.session.project.connection, other.project))) == []


def test_an_unknown_name_is_not_found(synced):
    here = synced()
    outcome = here.cli("project", "drop", here.project[:-1], "--json")
    assert (outcome.code, outcome.json["code"]) == (2, "not_found")
    assert f"Did you mean `{here.project}`?" in outcome.err
