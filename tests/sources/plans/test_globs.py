"""A glob covers the same files in Python and in Neo4j."""

import re
from fnmatch import fnmatchcase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.support.globs import id_pattern

CASES = [
    ("src/*", "src/a.py", True),
    ("src/*", "src/a/b.py", False),
    ("src/**", "src/a/b.py", True),
    ("src/**.py", "src/a/b.py", True),
    ("**/*.py", "a.py", True),
    ("**/*.py", "web:src/a.py", False),
    ("**/tests/**/a?.py", "x/tests/y/tests/ab.py", True),
    ("src/*.{ts,tsx}", "src/a.tsx", True),
    ("src/*.[ch]", "src/a.h", True),
    ("src/*.[!ch]", "src/a.h", False),
    ("app/[id]/*.tsx", "app/[id]/page.tsx", True),
    ("é (1)+$ [z-a]&&/*", "é (1)+$ [z-a]&&/x", True),
    ("a.*", "ab", False),
    ("*a" * 40 + "b", "a" * 200, False),
    ("**/a/" * 40 + "b", "a/" * 200 + "c", False),
]


@pytest.mark.parametrize(("glob", "path", "covered"), CASES, ids=lambda value: str(value)[:20])
def test_in_python(glob, path, covered):
    assert bool(re.fullmatch(id_pattern(glob, None), f"file:{path}")) is covered


def test_in_neo4j(sandbox):
    pairs = [[f"file:{path}", id_pattern(glob, None)] for glob, path, _ in CASES]
    rows = sandbox.rows("UNWIND $pairs AS pair RETURN pair[0] =~ pair[1] AS covered", pairs=pairs)
    assert [row["covered"] for row in rows] == [covered for _, _, covered in CASES]


def test_a_glob_stays_in_its_repo():
    pattern = re.compile(id_pattern("**", "web"))
    assert pattern.fullmatch("file:web:a.py")
    assert not pattern.fullmatch("file:a.py")


def covers(glob, path):
    if not glob or not path:
        return glob == path
    if glob[0] == "**":
        return len(glob) == 1 or covers(glob[1:], path) or covers(glob, path[1:])
    return fnmatchcase(path[0], glob[0]) and covers(glob[1:], path[1:])


names = st.text("ab*?", min_size=1, max_size=4).filter(lambda name: "**" not in name)


@settings(max_examples=200)
@given(
    st.lists(names | st.just("**"), min_size=1, max_size=4),
    st.lists(st.text("ab", min_size=1, max_size=3), min_size=1, max_size=5),
)
def test_it_agrees_with_a_naive_matcher(glob, path):
    matched = re.fullmatch(id_pattern("/".join(glob), None), "file:" + "/".join(path))
    assert bool(matched) == covers(glob, path)
