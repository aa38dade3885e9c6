"""A resident process changes how long a command takes, and nothing else."""

import os
import shutil
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from codex.cli.resident import client, server, wire
from tests.helpers.plans import agent_path, write_agent


def residents():
    folder = wire.private_folder()
    return [
        each
        for each in psutil.process_iter(["cmdline"])
        if any(word.startswith(folder) for word in each.info["cmdline"] or ())
    ]


def said(text):
    """Without progress, which depends on the time taken, and without the program's name."""
    return [line.partition("See `")[0] for line in text.splitlines() if not line.endswith("...")]


def soon(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture
def busy(sandbox, monkeypatch):
    monkeypatch.setenv("CODEX_GRAPH_RESIDENT", "on")
    monkeypatch.setenv("CODEX_GRAPH_EMBEDDINGS", "off")
    monkeypatch.setattr(client, "_SLOTS", 1)
    monkeypatch.setattr(client, "_PATIENCE_SECONDS", 60)
    monkeypatch.setattr("tests.helpers.workspace.run", lambda _: pytest.fail("not forwarded"))
    for agent in range(2):
        write_agent(sandbox, 1, agent, status="WIP", files=["a.py"])
    sandbox.write("a.py", "")
    assert sandbox.cli("sync").code == 0
    return sandbox


def test_output_and_exit_codes_are_those_of_the_command_alone(busy):
    for words in (["check"], ["impact", "a.py", "--json"], ["show", "é"], ["next", "--bad"]):
        alone = busy.spawn(*words, env={"CODEX_GRAPH_RESIDENT": "off"})
        out, err = alone.communicate()
        told = busy.cli(*words)
        assert (told.code, told.out) == (alone.returncode, out)
        assert said(told.err) == said(err)


def test_each_caller_has_its_own_folder_and_environment(busy, new_sandbox, monkeypatch):
    other = new_sandbox()
    write_agent(other, 7, 0)
    other.write("codex.toml", "")
    assert other.cli("status", "--json").data["project"] == other.project
    assert busy.cli("status", "--json").data["project"] == busy.project
    monkeypatch.chdir(other.root / "plans")
    monkeypatch.setenv("CODEX_GRAPH_PROJECT", other.project)
    assert client.forward(["why", agent_path(7, 0).removeprefix("plans/")]) == 0
    assert client.forward(["why", "1#0"]) == 2


def test_an_answer_reflects_the_edit_the_setting_and_the_clock_before_it(busy):
    for agent in range(120):  # Enough for the process to keep their stats.
        write_agent(busy, 2, agent)
    for turn in range(12):
        write_agent(busy, 2, turn % 2, files=[f"f{turn:03}.py"])
        affected = busy.cli("impact", f"f{turn:03}.py", "--json").data["affected"]
        assert f"agent:0002#00{turn % 2}" in {each["id"] for each in affected}
    assert busy.cli("check", "stale_wip", "--json").data["conflicts"] == []
    assert busy.cli("check", "stale_wip", "--now", "2999-01-01", "--json").data["conflicts"]
    assert busy.cli("check", "file_contention").code == 1
    busy.write("codex.toml", '[checks.file_contention]\nseverity = "warning"')
    assert busy.cli("check", "file_contention").code == 0


def test_a_kill_in_mid_answer_leaves_the_command_to_answer_by_itself(busy):
    (resident,) = (each for each in residents() if each.cmdline()[-2].endswith("-0.socket"))
    busy.write("data/rules/slow.cypher", "UNWIND range(1, 5000000) AS n RETURN sum(n) AS message")
    program = "from codex.cli.resident import client; client._SLOTS = 1; client.main()"
    asking = subprocess.Popen(
        [sys.executable, "-c", program, "-C", busy.root, "check", "slow", "--json"],
        env=os.environ | {"CODEX_GRAPH_PROJECT": busy.project},
        stdout=subprocess.PIPE,
    )
    soon(lambda: resident.cwd() != wire.private_folder())
    resident.send_signal(signal.SIGKILL)
    assert asking.communicate()[0].count(b'"success"') == 1
    assert busy.cli("status").code == 0


def test_only_its_own_user_can_reach_it(monkeypatch, tmp_path):
    monkeypatch.setenv("CODEX_GRAPH_RESIDENT", "on")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    folder = Path(wire.private_folder())
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    folder.chmod(0o777)
    assert client.forward(["status"]) is None


def test_it_makes_way_for_an_upgrade(tmp_path, monkeypatch):
    shutil.copytree(server.shipped("cypher"), tmp_path / "cypher")
    monkeypatch.setattr(server, "shipped", tmp_path.joinpath)
    installation = server.Installation(time.time_ns())
    assert not installation.has_changed()
    time.sleep(0.02)
    (tmp_path / "cypher/status.cypher").write_text("RETURN 1")
    assert installation.has_changed()


def test_it_ends_when_its_socket_is_gone(busy):
    assert residents()
    for socket in Path(wire.private_folder()).glob("*.socket"):
        socket.unlink()
    soon(lambda: not residents())


def test_the_client_imports_next_to_nothing():
    program = (
        "import sys; old = set(sys.modules); import codex.cli.resident.client;"
        "print(*(name for name in set(sys.modules) - old if not name.startswith('codex')))"
    )
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert set(imported) <= {"_socket", "zlib"}
