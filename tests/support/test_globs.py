import re

from hypothesis import given
from hypothesis import strategies as st

from codex.support.globs import matcher, matcher_pattern

GLOBS = ["a", "*.lock", "/b", "a/", "a/*", "**/b/a", "a/**", "*", "[ab].lock", "b/**/a", "# a", ""]
NAMES = ["a", "b", "a.lock", "c.lock", "ab"]


@given(
    st.lists(st.sampled_from([*GLOBS, "!a.lock", "!c.lock"]), max_size=5).map(tuple),
    st.lists(st.sampled_from(NAMES), max_size=3),
    st.sampled_from(NAMES),
)
def test_the_pattern_for_neo4j_matches_what_the_globs_do(globs, folders, name):
    path = "/".join([*(each.partition(".")[0] for each in folders), name])
    assert bool(re.fullmatch(matcher_pattern(globs), path)) == matcher(globs)(path)
