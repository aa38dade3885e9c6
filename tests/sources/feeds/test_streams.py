import pytest

from tests.sources.feeds.builders import (
    FEEDS,
    Read,
    connect,
    lines,
    link,
    read,
    remove,
    snapshot,
    stored_edges,
    upsert,
)

START = [upsert("evt-8", "a"), upsert("evt-9", "b"), connect("evt-10", "a", "b")]
A_NEEDS_B = {("a", "DEPENDS_ON", "b")}


@pytest.mark.parametrize("content", [START, lines(*START), lines(*START, START[-1])])
def test_events_are_lines_or_an_array_and_count_numerically(sandbox, content):
    assert read(sandbox, content).edges == A_NEEDS_B


@pytest.mark.parametrize(
    ("event", "entities"),
    [
        (remove("evt-11", "artifact", "b"), {"file:a"}),
        ({"kind": "artifact-remove", "sequenceId": "evt-11", "artifact": {"uri": "b"}}, {"file:a"}),
        (remove("evt-11", "link", "a>b"), {"file:a", "file:b"}),
        (
            {"kind": "link-remove", "sequenceId": "evt-11", "link": link("a", "b", id=None)},
            {"file:a", "file:b"},
        ),
    ],
)
@pytest.mark.parametrize("earlier", [START, snapshot(("a", "b"))], ids=["events", "snapshot"])
def test_a_removal_withdraws_the_providers_claim(sandbox, earlier, event, entities):
    sandbox.write(f"{FEEDS}/acme.json", earlier)
    found = read(sandbox, [event], "acme.events.jsonl")
    assert (set(found.entities), found.edges, found.notices) == (entities, set(), ())


def test_a_removal_leaves_what_others_claim(sandbox):
    sandbox.write(f"{FEEDS}/other.json", snapshot(("a", "b")))
    found = read(sandbox, [*START, remove("evt-11", "artifact", "b")], "acme")
    assert found.edges == A_NEEDS_B
    assert found.entities["file:b"]["evidence"] == [f"{FEEDS}/other.json"]


def test_removing_another_providers_id_says_whose_it_is(sandbox):
    sandbox.write(f"{FEEDS}/other.json", snapshot(("a", "b")))
    found = read(sandbox, [remove(1, "artifact", "b")], "acme")
    assert found.edges == A_NEEDS_B
    assert "`other` did" in found.notices[0]


def test_an_artifact_that_comes_back_does_not_bring_its_links(sandbox):
    found = read(sandbox, [*START, remove("evt-11", "artifact", "b"), upsert("evt-12", "b")])
    assert (set(found.entities), found.edges) == ({"file:a", "file:b"}, set())


@pytest.mark.parametrize("earlier", [START, snapshot(("a", "b"))], ids=["events", "snapshot"])
def test_an_artifact_that_moves_keeps_its_links(sandbox, earlier):
    sandbox.write(f"{FEEDS}/acme.json", earlier)
    found = read(sandbox, [upsert("evt-11", "b", uri="moved")], "acme.jsonl")
    assert set(found.entities) == {"file:a", "file:moved"}
    assert found.edges == {("a", "DEPENDS_ON", "moved")}


def test_links_may_use_the_ids_of_a_snapshot_and_unknown_ids_are_reported(sandbox):
    sandbox.write(f"{FEEDS}/base.json", {"artifacts": [{"id": 1, "uri": "a"}]})
    found = read(sandbox, lines(upsert(1, "b"), connect(2, "1", "b"), connect(3, "b", "nobody")))
    assert found.edges == A_NEEDS_B
    assert "feed:3: event `3` of provider `feed` is left out" in found.notices[0]


def test_each_provider_has_its_own_order(sandbox):
    events = [upsert(5, "a") | {"provider": "x"}, upsert(1, "b") | {"provider": "y"}]
    assert set(read(sandbox, events).entities) == {"file:a", "file:b"}


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (upsert("evt-9", "c"), "$[3].sequenceId: `evt-9` does not come after `evt-10` on line 3"),
        (upsert("evt-10", "c"), "$[3].sequenceId: `evt-10` does not come after"),
        (upsert(None, "c"), "$[3].sequenceId: must be a number or text"),
        ({"kind": "link-upsert", "sequenceId": "evt-11"}, "$[3].link: is missing"),
        ({"kind": "link-remove", "sequenceId": "evt-11"}, "$[3]: a removal needs `linkId`"),
        ({"kind": "rename", "sequenceId": "evt-11"}, "$[3].kind: must be one of"),
    ],
)
def test_a_bad_event_refuses_the_file_with_its_line(sandbox, event, cause):
    assert f"feed:4: {cause}" in read(sandbox, lines(*START, event)).fault


def test_loads_add_up_and_a_replay_changes_nothing(sandbox):
    def load(*events):
        return sandbox.cli("load", "-", "--provider", "acme", "--json", stdin=lines(*events))

    load(*START)
    assert stored_edges(sandbox) == {("a", "b")}
    assert load(remove("evt-11", "link", "a>b")).data["relationships"]["removed"] == 1
    graph = sandbox.graph()

    replay = load(*START)
    assert (replay.code, replay.json["warnings"]) == (0, [])
    assert "not after the checkpoint of `acme`" in load(upsert("evt-2", "late")).err
    assert load(upsert("evt-12", "c"), {"kind": "?"}).code == 2
    assert sandbox.cli("sync", "--rebuild").out == "Nothing changed.\n"
    assert sandbox.graph() == graph

    sandbox.cli("unload", "acme")
    assert sandbox.graph() == ({}, [])


def test_deleting_a_stream_restores_the_snapshot(sandbox):
    sandbox.write(f"{FEEDS}/acme.json", snapshot(("a", "b")))
    sandbox.cli("sync")
    stream = sandbox.write(f"{FEEDS}/acme.jsonl", [remove(1, "artifact", "b")])
    sandbox.cli("sync")
    assert stored_edges(sandbox) == set()
    stream.unlink()
    sandbox.cli("sync")
    assert stored_edges(sandbox) == {("a", "b")}


def test_a_loaded_stream_keeps_its_prefix(sandbox):
    sandbox.cli("load", "-", "--prefix", "web", stdin=lines(*START[:2]))
    sandbox.cli("load", "-", stdin=lines(START[2]))
    assert Read(sandbox).edges == {("web/a", "DEPENDS_ON", "web/b")}
