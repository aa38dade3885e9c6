"""What other systems and other kinds of clone do differently."""

import sys

import psutil

from codex.database.local.home import Home
from codex.database.local.record import is_server
from tests.helpers.plans import write_agent


def test_an_answer_survives_a_pipe_that_lacks_its_characters(sandbox):
    write_agent(sandbox, 1, 0, files=["a.py"])
    process = sandbox.spawn("show", "1#0", env={"PYTHONIOENCODING": "cp1252"}, encoding="cp1252")
    out, _ = process.communicate()
    assert (process.returncode, "file:a.py" in out) == (0, True)


def test_a_process_that_macos_cannot_describe_is_not_the_server(monkeypatch):
    def fail(_):
        raise SystemError

    home = Home.current()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(psutil.Process, "cmdline", fail)
    assert not is_server(1, home)


def test_a_clone_without_trees_is_told_the_cure(sandbox, new_sandbox):
    write_agent(sandbox, 1, 0, status="WIP")
    for text in ("one", "two"):
        sandbox.write("src/a.txt", text)
        sandbox.commit()
    sandbox.git("config", "uploadpack.allowFilter", "true")
    clone = new_sandbox()
    clone.git("clone", "-q", "--filter=tree:0", sandbox.root.as_uri(), ".")
    assert "`git fetch --refetch --no-filter`" in clone.cli("check", "stale_wip").err
    clone.git("fetch", "-q", "--refetch", "--no-filter")
    assert "could not use git" not in clone.cli("check", "stale_wip").err
