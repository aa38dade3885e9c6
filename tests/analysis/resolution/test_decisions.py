import shutil

import pytest

from codex.errors import InputError
from codex.sources.decisions.reading import read_decisions
from tests.analysis.resolution.plans import matches, overlaps, write_agent, write_features

FILE = "data/entity-matches.yaml"
PAIR = ["feature:0001#1", "feature:0002#1"]


@pytest.fixture(autouse=True)
def without_the_model(monkeypatch):
    monkeypatch.setenv("CODEX_GRAPH_EMBEDDINGS", "off")


def test_a_rejection_silences_equal_titles_in_a_fresh_copy_too(new_sandbox):
    sandbox, clone = new_sandbox(), new_sandbox()
    write_features(sandbox, "Tests", "Tests")
    assert len(matches(sandbox)) == 1
    assert sandbox.cli("resolve", "--reject", *PAIR[::-1], "--note", "each: its # own").code == 0
    for folder in ("plans", "data"):
        shutil.copytree(sandbox.root / folder, clone.root / folder)
    sandbox.session.sync(rebuild=True)
    for each in (sandbox, clone):
        assert overlaps(each) == []
        data = each.cli("resolve", "--json").data
        assert data["matches"] == []
        assert data["decisions"] == [
            {"source": PAIR[0], "target": PAIR[1], "verdict": "rejected", "note": "each: its # own"}
        ]
    assert sandbox.graph() == clone.graph()


def test_an_accepted_match_overlaps_until_it_is_forgotten(sandbox):
    write_features(sandbox, "Hotkeys", "Keyboard shortcuts")
    sandbox.cli("resolve", "--accept", *PAIR)
    assert overlaps(sandbox) == [PAIR]
    assert sandbox.graph()[0].keys() >= set(PAIR)
    sandbox.cli("resolve", "--forget", *PAIR)
    assert overlaps(sandbox) == []
    assert "holds no decision" in sandbox.cli("resolve", "--forget", *PAIR).err


def test_a_new_decision_replaces_the_old_and_keeps_the_users_comments(sandbox):
    write_agent(sandbox, 1, files=["a, [b].ts", "src/c.ts"])
    own = "# Ours.\nAccepted:\n  - [tag:a, tag:b]  # Agreed.\n  - ['file:a, [b].ts', file:src/c.ts]"
    file = sandbox.write(FILE, own.encode("utf-16"))
    for verdict in ("--accept", "--reject"):
        assert sandbox.cli("resolve", verdict, "./src/c.ts", "a, [b].ts").code == 0
    text = file.read_text()
    assert [entry[:2] for entry in read_decisions(text, FILE)] == [
        (("tag:a", "tag:b"), "accepted"),
        (("file:a, [b].ts", "file:src/c.ts"), "rejected"),
    ]
    assert "# Ours." in text
    assert "# Agreed." in text


def test_a_decision_that_outlives_its_feature_is_no_conflict_and_can_be_forgotten(sandbox):
    write_features(sandbox, "Hotkeys", "Keyboard shortcuts")
    sandbox.cli("resolve", "--accept", *PAIR)
    shutil.rmtree(sandbox.root / "plans" / "0002-p")
    assert sandbox.cli("check", "--json").data["conflicts"] == []
    [file] = (sandbox.root / "data/entity-matches").iterdir()
    assert f"{file.name}:4: nothing else mentions {PAIR[1]}" in sandbox.cli("resolve").err
    assert sandbox.cli("resolve", "--forget", *PAIR).code == 0
    assert PAIR[1] not in sandbox.graph()[0]
    assert not file.exists()


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        ([PAIR[0], "feature:0009#1"], "nothing in the graph is called"),
        ([PAIR[0], PAIR[0]], "with itself"),
        ([PAIR[0], "plan:0001"], "not the id of a feature"),
    ],
)
def test_an_impossible_decision_writes_nothing(sandbox, pair, cause):
    write_features(sandbox, "Hotkeys")
    outcome = sandbox.cli("resolve", "--accept", *pair)
    assert outcome.code == 2
    assert cause in outcome.err
    assert not (sandbox.root / "data").exists()


def test_a_broken_file_keeps_its_earlier_decisions_and_is_not_overwritten(sandbox):
    write_features(sandbox, "Tests", "Tests")
    sandbox.cli("resolve", "--reject", *PAIR)
    file = sandbox.write(FILE, "rejected: [a")
    outcome = sandbox.cli("check", "--json")
    assert (outcome.code, outcome.data["conflicts"]) == (2, [])
    assert f"{FILE}:1" in sandbox.cli("resolve", "--accept", *PAIR).err
    assert file.read_text() == "rejected: [a"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("version: 2\nmerged: []", 1, "upgrade"),
        ("version: 1\nacepted: []", 2, "unknown key `acepted`"),
        ("accepted: yes", 1, "must be a list"),
        ("accepted:\n  - pair: [tag:a]", 2, "two ids"),
        ("accepted:\n  - [tag:a, file:b]", 2, "different classes"),
        ("accepted:\n  - [tag:a, tag:b]\nrejected:\n  - [tag:b, tag:a]", 4, "accepted on line 2"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read_decisions(text, FILE)
    assert raised.value.line == line
