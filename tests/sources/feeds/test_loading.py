import json
import shutil
from unittest.mock import patch

import pytest

from codex.sources.feeds import formats
from tests.sources.feeds.builders import FEEDS, snapshot, stored_edges


@pytest.fixture
def outside(tmp_path):
    def write(path, *pairs, **more):
        file = tmp_path / "outside" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(snapshot(*pairs) | more))
        return file

    return write


def copies(sandbox):
    return {file.name: file.read_bytes() for file in sandbox.root.glob("data/loaded/*")}


def test_a_loaded_feed_outlives_its_original_and_is_parsed_once(sandbox, outside):
    file = outside("deps.json", ("a", "b"))
    with patch.object(formats, "read", wraps=formats.read) as read:
        counts = sandbox.cli("load", file, "--json").data
    assert read.call_count == 1
    assert [counts[part]["added"] for part in ("sources", "entities", "relationships")] == [1, 2, 1]
    assert copies(sandbox)["deps.json"] == file.read_bytes()
    file.unlink()
    assert sandbox.cli("sync", "--rebuild").out == "Nothing changed.\n"


def test_loading_again_changes_nothing_even_from_another_folder(sandbox, outside):
    sandbox.cli("load", outside("deps.json", ("a", "b")))
    before = copies(sandbox)
    for path in ("deps.json", "moved/deps.json"):
        assert sandbox.cli("load", outside(path, ("a", "b"))).out == "Nothing changed.\n"
    assert copies(sandbox) == before


def test_a_new_version_replaces_the_old_and_keeps_its_prefix(sandbox, outside):
    sandbox.cli("load", outside("deps.json", ("a", "b")), "--prefix", "web")
    sandbox.cli("load", outside("deps.json", ("a", "c")))
    assert stored_edges(sandbox) == {("web/a", "web/c")}
    sandbox.cli("load", outside("deps.json", ("a", "c")), "--prefix", ".")
    assert stored_edges(sandbox) == {("a", "c")}


def test_namesakes_are_both_kept_whatever_the_order(new_sandbox, outside):
    files = [outside("x/deps.json", ("a", "b")), outside("y/deps.json", ("a", "c"))]
    first, second, alone = new_sandbox(), new_sandbox(), new_sandbox()
    first.cli("load", files[0])
    assert "another file called deps.json" in first.cli("load", files[1]).err
    second.cli("load", *reversed(files))
    assert stored_edges(first) == {("a", "b"), ("a", "c")}
    assert first.graph() == second.graph()

    assert "could be deps-" in first.cli("unload", "deps.json").err
    first.cli("unload", files[0])
    alone.cli("load", files[1])
    assert first.graph() == alone.graph()


def test_standard_input_replaces_only_what_it_is_named_after(sandbox):
    def load(pair, *options):
        sandbox.cli("load", "-", *options, stdin=json.dumps(snapshot(pair)))

    load(("a", "b"))
    load(("c", "d"))
    load(("e", "f"), "--name", "nightly")
    load(("g", "h"), "--name", "nightly")
    assert stored_edges(sandbox) == {("a", "b"), ("c", "d"), ("g", "h")}


def test_one_invalid_input_stores_none_and_replaces_nothing(sandbox, outside):
    sandbox.cli("load", outside("deps.json", ("a", "b")))
    before = copies(sandbox)
    broken = outside("deps.json", ("a", "c"), artifacts=[{"id": "a", "uri": "a"}])
    outcome = sandbox.cli("load", outside("good.json", ("x", "y")), broken, "--json")
    assert (outcome.code, outcome.json["code"]) == (2, "bad_input")
    assert outcome.json["error"].startswith(f"{broken}:1: $.links[0].targetId")
    assert (copies(sandbox), stored_edges(sandbox)) == (before, {("a", "b")})


@pytest.mark.parametrize("spelling", ["deps.json", "deps", "data/loaded/deps.json", "{file}"])
def test_unload_removes_the_copy_and_what_only_it_claimed(sandbox, outside, spelling):
    sandbox.write(f"{FEEDS}/kept.json", snapshot(("a", "b")))
    sandbox.cli("sync")
    before = sandbox.graph()
    file = outside("deps.json", ("a", "b"), ("b", "c"))
    sandbox.cli("load", file)
    assert sandbox.cli("unload", spelling.format(file=file)).code == 0
    assert (sandbox.graph(), copies(sandbox)) == (before, {})


@pytest.mark.parametrize("name", [".hidden", "README.md", "x.receipt", "a:b?.json"])
def test_a_feed_is_loaded_whatever_its_name(sandbox, outside, name):
    sandbox.cli("load", outside(name, ("a", "b")))
    assert stored_edges(sandbox) == {("a", "b")}
    assert (sandbox.cli("unload", name).code, copies(sandbox)) == (0, {})


def test_absolute_paths_mean_the_same_in_a_clone(new_sandbox, outside):
    original, clone = new_sandbox(), new_sandbox()
    uris = [(original.root / name).as_uri() for name in "ab"]
    original.cli("load", outside("deps.json", uris))
    shutil.copytree(original.root / "data", clone.root / "data")
    clone.cli("sync")
    assert stored_edges(clone) == {("a", "b")}


def test_a_feed_in_the_feed_folder_is_not_copied(sandbox):
    file = sandbox.write(f"{FEEDS}/deps.json", snapshot(("a", "b")))
    assert sandbox.cli("load", file).code == 0
    assert (copies(sandbox), stored_edges(sandbox)) == ({}, {("a", "b")})
    assert "delete it" in sandbox.cli("unload", "deps.json").err
    assert file.exists()


def test_a_newer_receipt_is_refused(sandbox, outside):
    sandbox.cli("load", outside("deps.json", ("a", "b")))
    sandbox.write("data/loaded/deps.json.receipt", {"version": 2})
    assert "reads version 1, not 2: upgrade it" in sandbox.cli("sync").err
    assert stored_edges(sandbox) == {("a", "b")}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["load", "{file}.gone"], "cannot be read: No such file"),
        (["load", "{file.parent}"], "cannot be read: Is a directory"),
        (["load", "-"], "standard input: is empty"),
        (["load", "{file}", "--prefix", "../up"], "outside the workspace"),
        (["load", "{file}", "{file}", "--name", "x"], "one at a time"),
        (["unload", "../../codex.toml"], "is not loaded"),
    ],
)
def test_a_mistake_is_explained(sandbox, outside, arguments, cause):
    file = outside("deps.json", ("a", "b"))
    outcome = sandbox.cli(*(each.format(file=file) for each in arguments))
    assert (outcome.code, copies(sandbox)) == (2, {})
    assert cause in outcome.err
