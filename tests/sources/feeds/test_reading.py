import copy
import gzip
import json
from contextlib import suppress
from io import StringIO
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.errors import InputError
from codex.model.validation import validated
from codex.sources.base import Draft
from codex.sources.feeds import cursor, formats
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.options import FeedOptions
from tests.sources.feeds import test_jsonld, test_lsif, test_scip, test_streams
from tests.sources.feeds.builders import FEEDS, read, snapshot, stored_edges

TEXT = json.dumps(snapshot(("café.py", "b.py")), indent=2, ensure_ascii=False)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text()
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8
)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        ("\n\n" + TEXT).replace("\n", "\r\n").encode(),
        gzip.compress(TEXT.encode("utf-16"), mtime=0),
    ],
    ids=["BOM", "UTF-16", "UTF-16 unmarked", "Windows-1252", "CRLF", "gzip"],
)
def test_a_feed_as_people_save_it_reads_like_a_clean_one(sandbox, content):
    assert read(sandbox, content).edges == {("café.py", "DEPENDS_ON", "b.py")}


def test_what_is_plainly_no_feed_is_passed_over(sandbox):
    for name in (".gitkeep", "README", "About.md", "feed.json~", "Thumbs.db", "big.scip.part"):
        sandbox.write(f"{FEEDS}/{name}", "not a feed")
    assert read(sandbox, TEXT, "feed.txt").unreadable == ()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "feed: is empty"),
        ("[]", "feed:1: is empty"),
        ({"artifacts": [], "links": []}, "feed:1: is empty"),
        (TEXT[:60], "feed:5: invalid JSON at column 13: it is cut off"),
        (TEXT.replace('"b.py",', '"b.py"', 1), "feed:10: invalid JSON at column 7: expecting ','"),
        (TEXT + "}", "something follows the end"),
        (TEXT.replace('"code"', "NaN"), "`NaN` is not a number"),
        (TEXT.encode("utf-16")[:-1], "is cut off or not valid utf-16"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-9], "gzip data is cut off"),
        ({"name": "package"}, "is in no known format"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is in no known format"),
        ({"nodes": [], "links": []}, "codex graph add"),
        ("[" * 100_000, "nested too deeply"),
        (TEXT.replace('"layer": "code"', f'"metadata": {"[" * 150}{"]" * 150}'), "limit of 100"),
        (TEXT.replace("b.py", "b" * 3000), "limit of 2,400 bytes"),
        (TEXT.replace("b.py", "\\ud800"), "surrogate"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_feed_is_refused_with_its_cause_and_position(sandbox, content, cause):
    assert cause in read(sandbox, content).fault


def test_a_compression_bomb_and_an_endless_value_are_refused(sandbox):
    assert "limit of 200 times" in read(sandbox, gzip.compress(b" " * 2**20, mtime=0) * 80).fault
    assert "limit of 32 MiB" in read(sandbox, b'{"label": "' + b"x" * 33 * 2**20).fault


def test_what_a_broken_feed_said_before_stays_and_others_are_read(sandbox):
    sandbox.write(f"{FEEDS}/first", snapshot(("a", "b")))
    sandbox.cli("sync")
    sandbox.write(f"{FEEDS}/first", "")
    sandbox.write(f"{FEEDS}/second", snapshot(("c", "d")))
    outcome = sandbox.cli("sync")
    assert (outcome.code, stored_edges(sandbox)) == (2, {("a", "b"), ("c", "d")})
    assert "first: is empty (its earlier facts are kept)" in outcome.err


@given(st.lists(VALUES), st.integers(1, 200), st.booleans())
def test_values_and_lines_do_not_depend_on_where_blocks_end(values, block, as_array):
    texts = [json.dumps(value) for value in values]
    text = "[" + ",\n".join(texts) + "]" if as_array else "\n".join(f"[{each}]" for each in texts)
    walker = cursor.Cursor(StringIO(text).read, "x")
    with patch.object(cursor, "_BLOCK", block):
        found = [(walker.line, value) for value in walker.records()]
    assert found == list(enumerate(values, 1))


SAMPLES = [
    snapshot(("a", "b"), createdAt="2025-01-01", metadata={"root": "/x"}),
    test_streams.START,
    test_lsif.dump(),
    test_scip.as_json(test_scip.cart()),
    json.loads(test_jsonld.written()),
]
ODD_VALUES = [
    None,
    True,
    -1,
    2**70,
    0.5,
    "",
    "\ud800",
    "\0",
    "/",
    "x" * 3000,
    [],
    [[]],
    {},
    {"": 1},
]


def slots(value):
    keys = range(len(value)) if isinstance(value, list) else value if type(value) is dict else ()
    for key in keys:
        yield value, key
        yield from slots(value[key]) if key != "@context" else ()


def assert_valid_or_refused(path):
    """`load` relies on this: a feed that can be read can also be synced."""
    with suppress(InputError):
        for item in list(formats.read(Feed(path, "feed", "feed", FeedOptions(workspace="/x")))):
            if isinstance(item, dict):
                validated(item)
            elif isinstance(item, Draft) and hasattr(item.data, "records"):
                assert all(map(validated, item.data.records()))


@settings(max_examples=200)
@given(st.sampled_from(SAMPLES), st.integers(0, 999), st.sampled_from(ODD_VALUES))
def test_any_odd_value_is_read_or_refused(tmp_path, sample, position, odd):
    sample = copy.deepcopy(sample)
    places = list(slots(sample))
    holder, key = places[position % len(places)]
    holder[key] = odd
    (tmp_path / "feed").write_text(json.dumps(sample))
    assert_valid_or_refused(tmp_path / "feed")


@settings(max_examples=100)
@given(st.integers(0, 600), st.binary(max_size=3))
def test_any_damage_to_a_binary_index_is_read_or_refused(tmp_path, position, damage):
    index = test_scip.as_binary(test_scip.cart())
    (tmp_path / "feed").write_bytes(index[:position] + damage + index[position + 1 :])
    assert_valid_or_refused(tmp_path / "feed")
