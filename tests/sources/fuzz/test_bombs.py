"""A file that is built to exhaust memory or time is dealt with under caps on both."""

import gzip
import json
import resource
import subprocess
import sys

import pytest

AGENT = "plans/0001-a/agents/000-a.md"
FACILITY = "facilities/lab.yaml"
FEED = "data/knowledge-feeds/feed.json"
GRAPH = "data/graphs/graph.json"
DECISIONS = "data/entity-matches.yaml"
LISTING = "data/facilities/lab/listings/visit.0.jsonl.gz"
MOMENT = "2025-01-01T00:00:00Z"
VISIT = {"version": 1, "id": "visit", "explorer": "e", "outcome": "finished"}
VISIT |= {"started_at": MOMENT, "finished_at": MOMENT}
VISIT |= {"steps": [{"at": MOMENT, "listing": "visit.0.jsonl.gz", "root": "/"}]}

DEEP = "[" * 100_000 + "]" * 100_000
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
HUGE = object()


def inflating(head, filling):
    """Two gigabytes in two megabytes."""
    return gzip.compress(head) + gzip.compress(filling * (2**24 // len(filling))) * 128


BOMBS = {
    "size": {
        AGENT: (HUGE, "limit"),
        "plans/0001-a/plan.md": (lambda: b"### #1: a\n" * 1_500_000, "lines"),
        FACILITY: (HUGE, "limit"),
        GRAPH: (HUGE, "limit"),
        DECISIONS: (HUGE, "limit"),
        FEED: (HUGE, ""),
        "data/facilities/other/records/visit.json": (HUGE, "limit"),
        "docs/a.md": (HUGE, "too large"),
        "a.py": (HUGE, "too large"),
    },
    "nesting": {
        AGENT: (f"---\nfiles: {DEEP}\n---\n", "nest"),
        FACILITY: (f"knowledge: {DEEP}\n", "nest"),
        GRAPH: (f'{{"nodes": [{{"id": 1, "a": {DEEP}}}], "links": []}}', "nest"),
        DECISIONS: (f"accepted: {DEEP}\n", "nest"),
        FEED: (f'{{"artifacts": [{{"uri": "a", "metadata": {DEEP}}}]}}', "nest"),
        f"{FEED}ld": (f'{{"@context": {{}}, "@graph": {DEEP}}}', "nest"),
        "tsconfig.json": (DEEP, "nest"),
        "docs/a.md": (f"{'>' * 200_000} a\n\n{DEEP}", "nest"),
        "a.py": (f"import b\nx = {DEEP}", None),
        "a.ts": (f"import './b'; x = {DEEP}", None),
    },
    "aliases": {
        AGENT: (f"---\n{LAUGHS}---\n", "aliases"),
        FACILITY: (LAUGHS, "aliases"),
        DECISIONS: (LAUGHS, "aliases"),
        "docs/a.md": (f"---\n{LAUGHS}---\n", None),
    },
    "density": {
        AGENT: (lambda: b"---\nx: [" + b"ab," * 3_000_000 + b"]\n---\n", "values"),
        GRAPH: (lambda: b'{"nodes": [' + b"{}," * 20_000_000 + b"{}]}", "values"),
        FEED: (lambda: b'{"artifacts": [[' + b"{}," * 10_000_000 + b"{}]]}", "values"),
        "a.py": ("a\n" * 1_000_000, "lines"),
        "b.py": ("a," * 1_000_000, "punctuation"),
        "docs/a.md": ("- a\n" * 500_000, "lines"),
    },
    "expansion": {
        AGENT: (f'---\nfiles: ["{"{a,b}" * 60}"]\n---\n', "alternatives"),
        "plans/0001-a/agents/001-b.md": ("Depend on: Agents 0-99999999999\n", None),
    },
    "decompression": {
        FEED: (lambda: inflating(b'{"artifacts": [', b" "), "times"),
        f"{FEED}l": (lambda: inflating(b'{"artifacts": [{"uri": "', b"a"), "MiB"),
        FACILITY: ("name: Lab\n", None),
        "data/facilities/lab/records/visit.json": (json.dumps(VISIT), None),
        LISTING: (lambda: inflating(b'{"version": 1}\n["/', b"a"), "limit"),
    },
}

_READ = """
import json, sys
from codex.errors import InputError
from codex.settings import Settings
from codex.sync.offline import read_offline
from codex.sync.scan import scan
try:
    found = scan(Settings.find(sys.argv[1]), {})
    with read_offline(found, found.sources) as reading:
        print(json.dumps(reading.unreadable + reading.notices))
except InputError as error:
    print(json.dumps([str(error)]))
"""


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (90, 90))


def messages_about(sandbox, files):
    for path, content in files.items():
        if content is HUGE:
            with sandbox.write(path, b"").open("wb") as stream:
                stream.truncate(2**28 + 1)
        else:
            sandbox.write(path, content() if callable(content) else content.encode())
    command = [sys.executable, "-c", _READ, sandbox.root]
    done = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert "which is a bug" not in done.stdout
    return json.loads(done.stdout)


@pytest.mark.parametrize("kind", BOMBS)
def test_each_source_is_refused_by_name_or_read(sandbox, kind):
    messages = messages_about(sandbox, {path: bomb[0] for path, bomb in BOMBS[kind].items()})
    for path, (_, cause) in BOMBS[kind].items():
        own = [message for message in messages if message.startswith(f"{path}:")]
        assert cause is None or any(cause in message for message in own), (path, messages)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(HUGE, "limit"), (f"a = {DEEP}", "nest"), ("a." * 200_000 + "a = 1", "nest")],
    ids=["size", "brackets", "dotted key"],
)
def test_the_settings_are_refused(sandbox, content, cause):
    (message,) = messages_about(sandbox, {"codex.toml": content})
    assert message.startswith("codex.toml")
    assert cause in message
