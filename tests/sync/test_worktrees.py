"""Worktrees are cheap, and leave nothing."""

import shutil

from codex.database.project import all_projects
from codex.session import Session
from codex.settings import Settings
from codex.sync import worktrees
from tests.helpers.branches import add_worktree


def names(connection):
    return {state.name for state in all_projects(connection)}


def test_a_committed_project_does_not_lock_a_worktree_out(sandbox, new_sandbox, connection):
    sandbox.write("codex.toml", f'project = "{sandbox.project}"')
    sandbox.commit()
    other = add_worktree(new_sandbox, sandbox, "other")
    other.write("new.py", "")
    sandbox.session.sync()
    session = Session(Settings.find(other.root))
    other.project = session.settings.project
    assert other.project.startswith(f"{sandbox.project}@")
    assert other.session.sync().complete
    assert Settings.find(sandbox.root).project == sandbox.project


def test_a_new_worktree_parses_only_what_differs_and_its_graph_goes_with_it(
    sandbox, new_sandbox, connection
):
    for name in "abc":
        sandbox.write(f"{name}.py", "import a\n\ndef work(): ...\n")
    sandbox.commit()
    sandbox.session.sync()
    removed, deleted = (add_worktree(new_sandbox, sandbox, name) for name in ("one", "two"))
    removed.write("b.py", "import c\n")
    (removed.root / "a.py").unlink()
    counts = removed.session.sync().data.sources
    assert (counts.added, counts.changed, counts.removed) == (0, 1, 1)
    again = removed.session.sync(rebuild=True).data
    assert (bool(again.entities), bool(again.relationships)) == (False, False)

    deleted.session.sync()
    sandbox.git("worktree", "remove", "--force", str(removed.root))
    sandbox.session.sync()
    assert {removed.project, deleted.project} & names(connection) == {deleted.project}
    shutil.rmtree(deleted.root)
    sandbox.session.sync()
    assert deleted.project not in names(connection)


def test_prune_drops_the_projects_whose_folder_is_gone(new_sandbox, connection, monkeypatch):
    kept, gone = new_sandbox(), new_sandbox()
    for each in (kept, gone):
        each.write("a.py", "")
        each.session.sync()
    shutil.rmtree(gone.root)

    def ours(connection):  # Other tests share the server.
        return [x for x in all_projects(connection) if x.name in (kept.project, gone.project)]

    monkeypatch.setattr(worktrees, "all_projects", ours)
    assert kept.cli("project", "prune", "--json").data == {"dropped": [gone.project]}
    assert [state.name for state in ours(connection)] == [kept.project]
    assert "No project" in kept.cli("project", "prune").out
