import json
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from codex.analysis.teamwork.claiming import NothingReadyError, claim
from codex.sources.branches.claims import ClaimStore
from tests.helpers.plans import agent_path, write_agent


def refusal(worktree, *arguments):
    outcome = worktree.cli(*arguments, "--json")
    assert outcome.code == 2, outcome.out
    return f"{outcome.json['code']}: {outcome.json['error']}"


def age(worktree, seconds):
    """As if every claim had last been renewed that much earlier."""
    with ClaimStore(worktree.settings).editing() as claims:
        for each in claims:
            each.expires_at -= timedelta(seconds=seconds)


def test_a_claim_holds_in_every_worktree_until_it_is_released(team):
    a, b = team
    taken = a.cli("claim", "--as", "first", "--json").data
    assert (taken["task"], taken["holder"]) == ("agent:0001#000", "first")
    assert "src/auth.py" in taken["brief"]
    assert [task["id"] for task in b.cli("next", "--json").data["running"]] == [taken["task"]]
    assert "claim_refused: agent:0001#000 is held by first" in refusal(b, "claim", "1#0")
    assert "collide with agent:0001#000, which is changing src/auth.py" in refusal(
        b, "claim", "1#1"
    )
    assert "waits for agent:0001#000" in refusal(b, "claim", "1#3")
    for verb in ("release", "done"):
        assert "claim_refused" in refusal(b, verb, "1#0")
    assert b.cli("claim", "--json").data["task"] == "agent:0001#002"
    assert refusal(b, "claim").startswith("nothing_ready")
    assert a.cli("claim", "1#0", "--as", "first").code == 0

    assert a.cli("release", "--json").data == {"task": "agent:0001#000"}
    assert "holds no task" in refusal(a, "release")
    assert a.cli("claim", "1#1").code == 0  # The task that would go first has not begun.
    assert b.cli("claim", "1#1", "--force").code == 0
    assert "several tasks" in refusal(b, "done")
    assert a.git("status", "--porcelain") == ""


def test_of_eight_at_once_no_two_get_one_task_or_colliding_tasks(sandbox):
    for number in range(12):
        write_agent(sandbox, 1, number, status="GAP", files=[f"f{number // 2}.py"])
    session = sandbox.session

    def attempt(number):
        try:
            return int(claim(session, None, holder=f"agent-{number}").data.task[-3:]) // 2
        except NothingReadyError:
            return -1

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(attempt, range(8))) == [-1, -1, 0, 1, 2, 3, 4, 5]


def test_commands_and_edits_renew_a_lease_and_silence_ends_it(team):
    a, b = team
    a.git("commit", "-q", "--allow-empty", "-m", "long ago", date="2020-01-01T00:00:00Z")
    a.cli("claim", "1#2", "--lease", 1000)
    age(a, 900)
    a.cli("status")
    age(a, 900)
    assert "is held by" in refusal(b, "claim", "1#2")
    edited = a.write("src/store.py", "x = 2\n")
    age(a, 900)
    assert len(ClaimStore(b.settings).live()) == 1
    os.utime(edited, (0, 0))
    age(a, 1001)
    assert b.cli("next", "--json").data["running"] == []
    assert a.cli("brief", "--json").data["task"] == "agent:0001#002"


def test_done_changes_the_status_alone_and_lists_the_strays(team):
    a, b = team
    file = a.root / agent_path(1, 0)
    file.write_bytes(before := file.read_bytes().replace(b"\n", b"\r\n") + b"status: GAP\r\n")
    a.cli("claim", "1#0")
    for path in ("src/auth.py", "src/new/deep/x.py", "src/free.py", "CHANGELOG.md"):
        a.write(path, "x = 2\n")
    data = a.cli("done", "--json").data
    assert (data["task"], data["undeclared"]) == ("agent:0001#000", ["src/free.py"])
    changed = set(file.read_bytes().split(b"\r\n")) ^ set(before.split(b"\r\n"))
    assert [line[:7] for line in changed] == [b"status:"] * 2
    assert ClaimStore(a.settings).all() == []
    assert "is finished" in refusal(a, "claim", "1#0")
    assert "is in progress on a" in refusal(b, "claim", "1#0")
    assert "waits for" in refusal(b, "claim", "1#3")
    assert a.cli("claim", "1#3").code == 0


def test_a_tracker_that_forbids_edits_keeps_the_claim_until_its_files_agree(sandbox):
    issue = {"id": "bd-1", "title": "Parse", "status": "open", "description": "All of it."}
    file = sandbox.write(".beads/issues.jsonl", issue)
    assert "All of it." in sandbox.cli("claim", "bd-1", "--json").data["brief"]
    assert "bd close bd-1" in sandbox.cli("done").out
    assert (json.loads(file.read_text()), len(ClaimStore(sandbox.settings).live())) == (issue, 1)
    sandbox.write(".beads/issues.jsonl", issue | {"status": "closed"})
    assert "finished already" in sandbox.cli("done").out
    assert ClaimStore(sandbox.settings).all() == []


@pytest.mark.parametrize(
    "arguments", [["--lease", 0], ["--lease", "nan"], ["--as", " "], ["--force"], ["--budget", 1]]
)
def test_a_wrong_request_claims_nothing(sandbox, arguments):
    write_agent(sandbox, 1, 0, status="GAP")
    assert refusal(sandbox, "claim", *arguments).startswith("usage")
    assert ClaimStore(sandbox.settings).all() == []


def test_the_first_version_of_the_stored_claims_opens(sandbox):
    moments = {"started_at": "2026-01-01T00:00:00Z", "expires_at": "2999-01-01T00:00:00Z"}
    held = {"task": "agent:0001#000", "holder": "first", "worktree": str(sandbox.root)}
    stored = {"version": 1, "claims": [held | moments | {"seconds": 60}]}
    sandbox.write(".codex-graph/claims.json", stored)
    assert [each.holder for each in ClaimStore(sandbox.settings).live()] == ["first"]


@pytest.mark.parametrize("in_git", [True, False])
def test_an_old_task_that_was_just_claimed_is_not_stale(sandbox, in_git):
    write_agent(sandbox, 1, 0, status="GAP", updated="2020-01-01")
    if in_git:
        sandbox.commit("2020-01-01T00:00:00Z")
    assert sandbox.cli("claim").code == 0
    assert sandbox.cli("check", "stale_wip", "--json").data["conflicts"] == []
