from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codex.model.ids import file_id, id_from_iri, iri
from codex.model.records import entity, relationship
from codex.model.rows import words
from codex.model.validation import InvalidRecordError, validated


@given(st.text(min_size=1), st.text(min_size=1) | st.text("a#:/%", min_size=1))
def test_an_iri_is_the_quoted_project_and_id(project, entity_id):
    made = iri(project, entity_id)
    assert made == f"urn:codex:{quote(project, safe='')}:{quote(entity_id, safe=':/')}"
    assert id_from_iri(made) == entity_id


@pytest.mark.parametrize(
    "path", ["src/a.ts", "./src/a.ts", "src//a.ts", "src\\a.ts", "x/../src/a.ts"]
)
def test_a_path_has_one_id(path):
    assert file_id(path) == "file:src/a.ts"


def test_names_are_split_into_words():
    assert {"parse", "http", "header", "config"} <= set(words("src/config.ts parseHTTPHeader"))


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (relationship("file:a", "DEPENDS_ON", "file:b", confidence=7), "confidence"),
        (relationship("file:a", "LIKES", "file:b"), "relation"),
        (relationship("file:a", "DEPENDS_ON", "b"), "not an id"),
        (entity("robot:1"), "no known"),
        (entity("file:a", colour="red"), "colour"),
        (entity("file:a", line=1) | {"type": "Agent"}, "prefix"),
        (entity("agent:1", line=2**70), "64 bits"),
        (entity("agent:1", aliases=["a", None]), "aliases"),
        (entity("agent:1", name="\ud800"), "surrogate"),
        (entity("file:" + "é" * 2000), "longer than the limit"),
    ],
)
def test_what_the_ontology_or_neo4j_would_not_hold_is_refused(record, cause):
    with pytest.raises(InvalidRecordError, match=cause):
        validated(record)
