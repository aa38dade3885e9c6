import json

import pytest

from tests.analysis.checks.helpers import conflicts, entities
from tests.helpers.plans import write_agent


@pytest.fixture(autouse=True)
def contention(sandbox):
    for number in range(2):
        write_agent(sandbox, 1, number, status="WIP", files=["a.ts"])


def test_an_ack_records_who_and_why_and_can_be_withdrawn(sandbox):
    [found] = conflicts(sandbox)
    assert sandbox.cli("ack", found.fingerprint[:6], "-m", "agreed", "--by", "reviewer").code == 0
    outcome = sandbox.cli("check", "--json")
    [accepted] = outcome.data["accepted"]
    assert (outcome.code, outcome.data["conflicts"]) == (0, [])
    assert (accepted["by"], accepted["reason"]) == ("reviewer", "agreed")
    assert sandbox.cli("ack", "--undo", found.fingerprint).code == 0
    assert conflicts(sandbox) == (found,)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.ts"], "--reason"),
        (["a.ts", "b.ts", "-m", "why"], "no finding has"),
        (["agent:0001#000", "-m", "why"], "choose one with --type"),
        (["--undo", "0123456789ab"], "has no ack"),
    ],
)
def test_an_unclear_ack_writes_nothing(sandbox, arguments, cause):
    write_agent(sandbox, 1, 0, status="WIP", files=["a.ts"], depends_on=[9])
    outcome = sandbox.cli("ack", *arguments)
    assert (outcome.code, cause in outcome.err) == (2, True)
    assert not (sandbox.root / "data").exists()


def test_after_a_baseline_only_new_findings_fail(sandbox):
    assert sandbox.cli("baseline").code == 0
    write_agent(sandbox, 1, 0, status="WIP", persona="moves the claim down a line", files=["a.ts"])
    assert sandbox.cli("check").code == 0
    write_agent(sandbox, 1, 2, status="WIP", files=["a.ts"])
    assert sandbox.cli("check").code == 1


def test_pruning_drops_fixed_findings_of_the_named_checks_and_adds_none(sandbox):
    write_agent(sandbox, 1, 2, status="WIP", depends_on=[9])
    sandbox.cli("baseline")
    write_agent(sandbox, 1, 2, status="WIP", depends_on=[8])
    data = sandbox.cli("baseline", "dangling_reference", "--prune", "--json").data
    assert (len(data["added"]), len(data["removed"])) == (0, 1)
    assert entities(sandbox) == [["agent:0001#002", "agent:0001#008"]]


def test_no_baseline_is_taken_of_an_incomplete_answer(sandbox):
    sandbox.write("data/rules/bad.cypher", "")
    assert sandbox.cli("baseline").code == 2
    assert not (sandbox.root / "data/baseline").exists()


def test_the_first_version_of_the_file_and_its_fingerprints_still_hold(sandbox):
    document = {"version": 1, "findings": [{"fingerprint": "492f7deef6f2"}]}
    sandbox.write("data/baseline.json", json.dumps(document).encode("utf-16"))
    assert [each.fingerprint for each in conflicts(sandbox)] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"version": 2}', "upgrade"), ('{"version": 1,\n<<<<<<< HEAD\n', "acks.json:2")],
)
def test_a_newer_or_damaged_file_is_named_and_kept(sandbox, text, cause):
    file = sandbox.write("data/acks.json", text)
    outcome = sandbox.cli("check", "--json")
    assert (outcome.code, len(outcome.data["conflicts"])) == (2, 1)
    assert cause in outcome.err
    assert sandbox.cli("ack", "a.ts", "-m", "why").code == 2
    assert file.read_text() == text


def test_a_path_may_be_absolute(sandbox):
    for number in range(2):
        write_agent(sandbox, 1, number, status="WIP", files=["a.ts"])
    assert sandbox.cli("ack", sandbox.root / "a.ts", "--reason", "agreed").code == 0
    assert not conflicts(sandbox)
