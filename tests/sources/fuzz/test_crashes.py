"""Spoiled files are read or refused by name, and so is each that once crashed a reader."""

import json

import pytest

from codex.model.document import context
from tools.stress.inputs import BUG, read_file, run_inputs
from tools.stress.specimens import SPECIMENS
from tools.stress.trial import new_trial

FEED = "data/knowledge-feeds/a.json"


def json_ld(foreign=False, **link):
    ends = {"source": "urn:codex:p:file:a", "target": "urn:codex:p:file:b"}
    record = {"type": "Relationship", "relation": "DEPENDS_ON", **ends, **link}
    return json.dumps({"@context": [context()] if foreign else context(), "@graph": [record]})


REFUSED = {
    "a very long number": ("codex.toml", f"version = {'9' * 5000}"),
    "a NUL in a folder": ("codex.toml", '[paths]\nfacilities = "a\\u0000b"'),
    "a long name for a folder": ("codex.toml", f'[paths]\ndata = "{"a" * 256}"'),
    "a long path for a folder": ("codex.toml", f'[facility]\nfolder = "{"a/" * 2100}"'),
    "a backward range to exclude": ("codex.toml", '[inference]\nexclude = ["[z-a]"]'),
    "a backward range for a layer": ("codex.toml", '[inference.layers]\ncode = ["[z-a]"]'),
    "a backward range to share": ("codex.toml", '[branches]\nshared = ["[z-a]"]'),
    "a link with an empty list for an end": (FEED, json_ld(source=[], foreign=True)),
    "a huge confidence": (FEED, json_ld(confidence=10**400)),
    "a huge number for text": (FEED, json_ld(rationale=10**400)),
    "a link from the unknown id 0": (
        FEED,
        '{"artifacts": [{"id": 1, "uri": "a"}],'
        ' "links": [{"sourceId": 0, "targetId": 1, "kind": "documents"}]}',
    ),
    "a long file with comments": ("tsconfig.json", f'// Slow\n{{"files": [{"1," * 500_000}]}}'),
}
READ = {
    "half a character in an alias": (
        "tsconfig.json",
        '{"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["\\ud800"]}}}',
    ),
    "half a character in an import map": ("package.json", '{"imports": {"#own": "\\ud800"}}'),
}


@pytest.fixture
def trial(connection):
    with new_trial(connection) as trial:
        yield trial


def test_a_seeded_sample_of_spoiled_files():
    tally = run_inputs(range(1, 301))
    assert tally.failures == []
    assert min(tally.counts["read"], tally.counts["refused"]) > 60


def test_the_specimens_are_valid_until_they_are_spoiled(trial):
    assert {read_file(trial, path, text.encode()) for path, text in SPECIMENS} == {""}


@pytest.mark.parametrize(("path", "text"), REFUSED.values(), ids=REFUSED)
def test_it_is_refused_by_name(trial, path, text):
    refusal = read_file(trial, path, text.encode())
    assert refusal.startswith(path)
    assert BUG not in refusal


@pytest.mark.parametrize(("path", "text"), READ.values(), ids=READ)
def test_it_is_read(trial, path, text):
    assert read_file(trial, path, text.encode(), sync=True) == ""
