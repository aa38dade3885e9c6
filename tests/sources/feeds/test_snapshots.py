import json

import pytest

from tests.sources.feeds.builders import link, read, snapshot

A_NEEDS_B = ("file:a.c", "DEPENDS_ON", "file:b.h")


def with_link(**changes):
    return snapshot(("a.c", "b.h")) | {"links": [link("a.c", "b.h", **changes)]}


def test_every_field_is_kept(sandbox):
    metadata = {"rationale": "It calls b.", "any": [1, None, {"deep": 2**70}]}
    given = with_link(
        confidence=0.7, createdBy="model", createdAt="2025-10-17T14:00+02:00", metadata=metadata
    )
    given["artifacts"][0] |= {"owner": "core", "hash": "9f", "lastSynchronizedAt": "2025-01-02"}
    found = read(sandbox, given)
    assert found.links[A_NEEDS_B] == {
        "type": "Relationship",
        **dict(zip(("source", "relation", "target"), A_NEEDS_B, strict=True)),
        "confidence": 0.7,
        "created_by": "model",
        "created_at": "2025-10-17T12:00:00Z",
        "provider_id": "a.c>b.h",
        "rationale": "It calls b.",
        "metadata": metadata,
        "evidence": ["data/knowledge-feeds/feed"],
    }
    kept = {"owner": "core", "hash": "9f", "last_synchronized_at": "2025-01-02T00:00:00Z"}
    assert kept.items() <= found.entities["file:a.c"].items()


def test_the_shorthand_needs_no_ids_and_includes_keeps_its_kind(sandbox):
    given = {
        "links": [{"sourcePath": "./a.c", "targetUri": "b.h", "kind": "includes", "extra": 1}],
        "artifacts": [{"path": "a.c"}, {"path": "b.h"}],
    }
    found = read(sandbox, given)
    assert (found.links[A_NEEDS_B]["kind"], found.links[A_NEEDS_B]["confidence"]) == ("includes", 1)
    assert found.entities["file:b.h"]["layer"] == "code"


@pytest.mark.parametrize(("given", "kept"), [(7, 1), (-1, 0), (0, 0), ("0.5", 0.5), (None, 1)])
def test_confidence_is_clamped(sandbox, given, kept):
    assert read(sandbox, with_link(confidence=given)).links[A_NEEDS_B]["confidence"] == kept


def test_a_missing_date_comes_from_the_snapshot_and_never_from_the_clock(sandbox):
    assert "created_at" not in read(sandbox, with_link()).links[A_NEEDS_B]
    dated = read(sandbox, with_link() | {"createdAt": "2025-03-04"})
    assert dated.links[A_NEEDS_B]["created_at"] == "2025-03-04T00:00:00Z"


def test_every_spelling_of_a_path_is_one_file(sandbox):
    inside = sandbox.root / "src/a b.ts"
    spellings = [inside.as_uri(), str(inside), "src\\a b.ts", "file:///ci/build/src/a%20b.ts#L3"]
    given = {
        "artifacts": [{"uri": uri} for uri in [*spellings, "https://example.org/spec"]],
        "metadata": {"workspaceRoot": "/ci/build"},
    }
    found = read(sandbox, given)
    assert set(found.entities) == {"file:src/a b.ts", "artifact:https://example.org/spec"}
    assert found.notices == ()


def test_paths_from_an_unknown_root_are_no_files_and_say_so(sandbox):
    found = read(sandbox, snapshot(("file:///ci/a.ts", "../b.ts")))
    assert set(found.entities) == {"artifact:file:///ci/a.ts", "artifact:../b.ts"}
    assert "2 of its paths are outside the workspace" in found.notices[0]


def test_every_fault_is_listed_with_its_line_and_path(sandbox):
    artifacts = [{"id": "a", "uri": "a"}, {"id": "b", "uri": "b", "layer": "x"}, {"id": "c"}]
    artifacts.append({"id": "a", "uri": "other"})
    links = [link("a", "b"), link("a", "gone"), link("a", "a", kind="likes", confidence="high")]
    listed = (",\n".join(map(json.dumps, items)) for items in (artifacts, links))
    found = read(sandbox, '{{"artifacts": [{}],\n"links": [{}]}}'.format(*listed))
    assert [line.split(": ")[:2] for line in found.fault.splitlines()] == [
        ["data/knowledge-feeds/feed:2", "$.artifacts[1].layer"],
        ["  line 3", "$.artifacts[2].uri"],
        ["  line 4", "$.artifacts[3].id"],
        ["  line 6", "$.links[1].targetId"],
        ["  line 7", "$.links[2].kind"],
        ["  line 7", "$.links[2].confidence"],
    ]
    assert found.records == []


def test_a_prefix_for_every_feed_leaves_model_proposals_alone(sandbox):
    sandbox.write("codex.toml", '[feeds]\nprefix = "backend"')
    read(sandbox, snapshot(("a", "b")), "model-proposals.json")
    assert read(sandbox, snapshot(("c", "d"))).edges == {
        ("a", "DEPENDS_ON", "b"),
        ("backend/c", "DEPENDS_ON", "backend/d"),
    }


def test_a_relative_uri_is_decoded_and_a_path_is_not(sandbox):
    given = {"artifacts": [{"uri": "a%20b.c"}, {"path": "c%20d.c"}]}
    assert set(read(sandbox, given).entities) == {"file:a b.c", "file:c%20d.c"}
