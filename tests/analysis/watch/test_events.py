"""Each conflict is reported once when it appears, and once when it clears."""

import json
import shutil
import signal
import socket

import pytest

from codex.errors import DatabaseError, InputError, UsageError
from codex.session import Session

APPEARED, CLEARED = [("appeared", "file_contention")], [("cleared", "file_contention")]


def test_edits_renames_and_deletions(sandbox, agent, start):
    agent(0)
    running = start()
    assert (running.first.data.events, running.first.data.standing) == ((), 0)
    second = agent(1)
    assert running.events() == APPEARED
    second.rename(second.with_name("001-renamed.md"))
    assert running.until(lambda answer: True).data.events == ()
    shutil.rmtree(sandbox.root / "plans")
    assert running.events() == CLEARED


def test_a_branch_switch(sandbox, agent, start):
    agent(0)
    sandbox.commit()
    sandbox.git("switch", "-q", "-c", "other")
    agent(1)
    sandbox.commit()
    running = start()
    assert running.first.data.standing == 1
    sandbox.git("switch", "-q", "main")
    assert running.events() == CLEARED


def test_what_comes_and_goes_within_a_batch_is_not_reported(agent, start):
    agent(0)
    running = start(settle=1)
    agent(1)
    agent(1, "GAP")
    assert running.until(lambda answer: True).data.events == ()


@pytest.mark.parametrize(("half", "warning"), [("", "is empty"), ("---\nstatus: W", "closing")])
def test_a_half_saved_file_clears_nothing(agent, start, half, warning):
    agent(0)
    second = agent(1)
    running = start()
    second.write_text(half)
    answer = running.warning(warning)
    assert (answer.data.events, answer.data.standing) == ((), 1)
    agent(1, "PASS")
    assert running.events() == CLEARED


def test_a_restart_reports_only_what_changed_meanwhile(agent, start):
    agent(0), agent(1)
    start().stop()
    again = start()
    again.stop()
    assert (again.first.data.events, again.first.data.standing) == ((), 1)
    agent(1, "PASS")
    assert [event.event for event in start().first.data.events] == ["cleared"]


def test_a_new_severity_is_reported(sandbox, agent, start):
    agent(0), agent(1)
    running = start()
    sandbox.write("codex.toml", '[checks.file_contention]\nseverity = "warning"')
    assert running.events() == [("changed", "file_contention")]


def test_an_ack_is_not_taken_for_a_fix(sandbox, agent, start):
    agent(0), agent(1)
    running = start()
    fingerprint = running.first.data.events[0].conflict.fingerprint
    assert sandbox.cli("ack", fingerprint, "--reason", "agreed", "--by", "test").code == 0
    assert running.events() == [("accepted", "file_contention")]


def test_it_follows_codex_toml_and_outlives_a_broken_one(sandbox, agent, start):
    agent(0), agent(1)
    running = start()
    sandbox.write("codex.toml", "[paths")
    assert not running.warning("invalid TOML").complete
    sandbox.write("elsewhere/README.md", "No plans yet.")
    sandbox.write("codex.toml", '[paths]\nplans = "elsewhere"')
    assert running.events() == CLEARED


def test_it_outlives_the_loss_of_the_database(sandbox, agent, start, monkeypatch):
    agent(0)
    session = Session(sandbox.settings)
    running = start(session)
    with socket.socket() as deaf, monkeypatch.context() as outage:
        deaf.bind(("127.0.0.1", 0))
        outage.setenv("NEO4J_URI", f"bolt://127.0.0.1:{deaf.getsockname()[1]}")
        session.close()
        agent(1)
        assert not running.warning("cannot reach Neo4j").complete
    assert running.events() == APPEARED
    running.stop()
    session.close()


def test_a_database_that_is_down_at_the_start_is_an_error(sandbox, start, monkeypatch):
    with socket.socket() as deaf, monkeypatch.context() as outage:
        deaf.bind(("127.0.0.1", 0))
        outage.setenv("NEO4J_URI", f"bolt://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(DatabaseError):
            start(Session(sandbox.settings))


def test_one_watch_at_a_time(start):
    start()
    with pytest.raises(UsageError, match="another `codex watch`"):
        start()


def test_a_newer_record_is_refused(sandbox, start):
    sandbox.write(".codex-graph/watch.json", {"version": 2})
    with pytest.raises(InputError, match="upgrade it"):
        start()


def test_the_command_prints_json_lines_and_ends_on_a_signal(sandbox, agent):
    agent(0)
    with sandbox.spawn("watch", "--settle", "0.1", "--json") as process:
        try:
            assert json.loads(process.stdout.readline())["data"]["standing"] == 0
            agent(1)
            (event,) = json.loads(process.stdout.readline())["data"]["events"]
            assert (event["event"], event["conflict"]["type"]) == APPEARED[0]
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0
