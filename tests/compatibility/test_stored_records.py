"""Claims, the folders of acks, baseline and decisions, and a conversation with its reasoning.

They are never rewritten. The claims' worktree is `/`, since that exists everywhere.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from codex.chat import conversations
from codex.sources.branches.claims import ClaimStore

CONVERSATION = "dab1f9d3"


@pytest.fixture
def workspace(sandbox):
    shutil.copytree(Path(__file__).with_name("records") / "1", sandbox.root, dirs_exist_ok=True)
    return sandbox


def test_accepted_findings_and_decisions_still_hold(workspace):
    checked = workspace.cli("check", "--json")
    assert (checked.json["warnings"], checked.data["conflicts"]) == ([], [])
    assert [(each["file"], each["by"], each["reason"]) for each in checked.data["accepted"]] == [
        ("data/acks/4b98fb359c77.json", "sample", "They take turns"),
        ("data/baseline/7f8fb322881f.json", None, None),
    ]
    decisions = workspace.cli("resolve", "--json").data["decisions"]
    assert sorted((each["source"], each["target"], each["verdict"]) for each in decisions) == [
        ("tag:auth", "tag:login", "accepted"),
        ("tag:logging", "tag:login", "rejected"),
    ]


def test_a_claim_binds_and_a_lapsed_one_does_not(workspace):
    workspace.write(".codex-graph/claims.json", (workspace.root / "claims.json").read_bytes())
    stored = [(each.holder, each.lapsed) for each in ClaimStore(workspace.settings).all()]
    assert stored == [("gone", True), ("first", False)]
    refused = workspace.cli("claim", "1#3", "--as", "second")
    assert (refused.code != 0, "first" in refused.err) == (True, True)
    assert workspace.cli("release", "--as", "first", "--json").data["task"] == "agent:0001#003"


def test_a_conversation_keeps_its_reasoning_and_what_its_tools_gathered(workspace):
    file = workspace.root / f"data/.personal/conversations/{CONVERSATION}/conversation.json"
    saved = conversations.load(workspace.settings, CONVERSATION)
    assert json.loads(msgspec.json.encode(saved)) == json.loads(file.read_bytes())
    gathered = conversations.gather(
        workspace.settings, saved, {"nodes": [{"id": "MDM2"}], "links": []}
    )
    assert {node["id"] for node in gathered["nodes"]} == {"ATM", "MDM2", "TP53"}
