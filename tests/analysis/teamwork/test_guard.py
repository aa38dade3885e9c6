import json
import subprocess
import sys

import pytest

from tests.helpers.plans import write_agent


def others(worktree, *arguments):
    outcome = worktree.cli("guard", *arguments, "--json")
    found = [(each["path"], each["branch"], each["task"]) for each in outcome.data["others"]]
    assert outcome.code == bool(found)
    return found


def hook(worktree, path, editor="claude"):
    given = {"file_path": str(worktree.root / path)}
    if editor == "codex":
        given = {"command": f"*** Begin Patch\n*** Update File: {path}\n@@\n*** End Patch\n"}
    event = {"cwd": str(worktree.root), "tool_input": given}
    return worktree.cli("guard", "--hook", editor, stdin=json.dumps(event))


def test_the_stray_is_stopped_and_neither_the_owner_nor_a_bystander(sandbox, team):
    a, b = team
    a.cli("claim", "1#0", "--as", "first")
    for path in ("src/free.py", "CHANGELOG.md"):
        a.write(path, "x = 2\n")
    theirs = ("branch:a", "agent:0001#000")
    paths = ["src/auth.py", "src/free.py", "src/new/absent.py"]
    assert others(b, *paths, "src/store.py", "CHANGELOG.md") == [(p, *theirs) for p in paths]
    assert others(b, "src") == [("src", *theirs)]
    assert others(a, *paths) == others(sandbox, *paths, "--as", "first") == []
    assert others(a, *paths, "--as", "second") == [(path, *theirs) for path in paths[::2]]

    b.write("src/auth.py", "x = 3\n")
    assert others(a, "src/auth.py") == [("src/auth.py", "branch:b", None)]
    assert others(b) == [("src/auth.py", *theirs)]
    for editor in ("claude", "cursor", "codex"):
        stopped = hook(b, "src/auth.py", editor)
        assert (stopped.code, "belongs to agent:0001#000, held by first" in stopped.err) == (
            2,
            True,
        )
    owner = hook(a, "src/auth.py")
    assert (owner.code, "edited on the branch b" in owner.json["systemMessage"]) == (0, True)
    assert hook(b, "src/store.py", "cursor").json == {"permission": "allow"}
    assert vars(hook(b, "../elsewhere.py")) == {"code": 0, "out": "", "err": ""}


def test_a_begun_task_that_nobody_holds_stops_only_who_has_another(sandbox):
    write_agent(sandbox, 1, 0, status="WIP", files=["a.py"])
    write_agent(sandbox, 1, 1, status="GAP", files=["b.py"])
    assert others(sandbox, "a.py") == [("a.py", None, "agent:0001#000")]
    assert hook(sandbox, "a.py").code == 0
    sandbox.cli("claim")
    assert (hook(sandbox, "a.py").code, hook(sandbox, "b.py").code) == (2, 0)


def test_a_commit_is_guarded_through_the_index_that_git_names(team, monkeypatch):
    a, b = team
    a.cli("claim", "1#2")
    a.cli("init", "--agent", "git")
    b.write("src/store.py", "x = 2\n")
    assert others(b, "--staged") == []
    monkeypatch.setenv("CODEX_GRAPH_PROJECT", b.project)
    with pytest.raises(subprocess.CalledProcessError) as refused:
        b.git("commit", "-am", "stray")
    assert "src/store.py belongs to agent:0001#002" in refused.value.stderr
    b.git("add", "-A")
    monkeypatch.setenv("GIT_INDEX_FILE", a.git("rev-parse", "--git-path", "index").strip())
    assert others(b, "--staged") == [("src/store.py", "branch:a", "agent:0001#002")]


def test_a_hook_starts_the_server_and_does_not_wait_for_it(sandbox, monkeypatch, tmp_path):
    started = []
    monkeypatch.setenv("CODEX_GRAPH_RESIDENT", "off")  # The spy is in this process.
    monkeypatch.delenv("NEO4J_URI", raising=False)
    monkeypatch.setenv("CODEX_GRAPH_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: started.append(command))
    outcome = hook(sandbox, "a.py")
    assert (outcome.code, "could not look" in outcome.json["systemMessage"]) == (0, True)
    assert [(command[0], command[-1]) for command in started] == [(sys.executable, "sync")]


@pytest.mark.parametrize("message", ["", "[]", '{"tool_input": 1}', '{"tool_input": {"path": 1}}'])
def test_a_hook_that_does_not_understand_lets_the_edit_pass(sandbox, message):
    outcome = sandbox.cli("guard", "--hook", "claude", stdin=message)
    assert (outcome.code, "could not look" in outcome.err) == (0, True)
