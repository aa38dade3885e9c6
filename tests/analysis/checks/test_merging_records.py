"""What two branches record merges in git, by real merges."""

import pytest

from tests.analysis.checks.helpers import conflicts
from tests.helpers.plans import write_agent


def on_two_branches(sandbox, work):
    sandbox.commit()
    for number in (1, 2):
        sandbox.git("checkout", "-q", "-b", f"side-{number}", "main")
        work(number)
        sandbox.commit()
    sandbox.git("merge", "-q", "--no-edit", "side-1")


@pytest.mark.parametrize("earlier", [False, True], ids=["the first records", "after others"])
def test_acks_baselines_and_decisions_of_both_branches_hold(sandbox, monkeypatch, earlier):
    monkeypatch.setenv("CODEX_GRAPH_EMBEDDINGS", "off")
    write_agent(sandbox, 1, 0, status="GAP", tags=["a", "b0", "b1", "b2"])
    if earlier:
        for name in ("acks", "baseline"):
            sandbox.write(f"data/{name}.json", {"version": 1, "findings": [{"fingerprint": "0"}]})
        sandbox.write("data/entity-matches.yaml", "accepted:\n  - [tag:a, tag:b0]\n")

    def work(number):
        write_agent(sandbox, 1, number, status="GAP", depends_on=[90 + number, 80 + number])
        for command in (
            ("ack", f"agent:0001#09{number}", "-m", "planned"),
            ("baseline",),
            ("resolve", "--accept", "tag:a", f"tag:b{number}"),
        ):
            assert sandbox.cli(*command).code == 0

    on_two_branches(sandbox, work)
    data = sandbox.cli("check", "--json").data
    assert (data["conflicts"], len(data["accepted"])) == ([], 4)
    assert len(sandbox.cli("resolve", "--json").data["decisions"]) == 2 + earlier


def test_a_finding_that_both_branches_acked_is_withdrawn_from_both_files(sandbox):
    write_agent(sandbox, 1, 0, status="GAP", depends_on=[9])
    [found] = conflicts(sandbox)
    on_two_branches(sandbox, lambda n: sandbox.cli("ack", found.fingerprint, "-m", f"reason {n}"))
    assert conflicts(sandbox) == ()
    sandbox.cli("ack", "--undo", found.fingerprint)
    assert conflicts(sandbox) == (found,)
    assert list((sandbox.root / "data/acks").iterdir()) == []


def test_branches_that_disagree_about_a_pair_are_named_until_it_is_decided_again(sandbox):
    write_agent(sandbox, 1, 0, status="GAP", tags=["a", "b"])
    verdicts = {1: "--accept", 2: "--reject"}
    on_two_branches(sandbox, lambda n: sandbox.cli("resolve", verdicts[n], "tag:a", "tag:b"))
    outcome = sandbox.cli("check")
    assert (outcome.code, "decide it again" in outcome.err) == (2, True)
    assert sandbox.cli("resolve", "--reject", "tag:a", "tag:b").code == 0
    assert sandbox.cli("check").code == 0
