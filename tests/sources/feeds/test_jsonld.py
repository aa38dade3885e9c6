import json
from io import BytesIO

import pyoxigraph
import pytest
from pyld import jsonld

from codex.model.document import context, write_document
from codex.model.records import entity, relationship
from codex.model.rows import entity_record, relationship_record
from tests.sources.feeds.builders import read

VOCABULARY = "https://w3id.org/codex-graph/"
ODD = "file:src/a b[1]%20#é.ts"
RECORDS = [
    entity(ODD, layer="code", metadata={"a": [1, None], "@id": "x"}, evidence=["x.md:3"]),
    entity("symbol:a.py::f", name="f", line=3, evidence=["index"]),
    entity("plan:0042", placeholder=True, evidence=[]),
    relationship(ODD, "USES", "symbol:a.py::f", confidence=0.25, evidence=["i"], created_by="me"),
    relationship("node:g#a", "LINKED", "node:g#b", label="knows", evidence=["g"], created_by="me"),
]


def written(records=RECORDS):
    stream = BytesIO()
    write_document(records, "some other: project", stream)
    return stream.getvalue()


def document(*nodes):
    return {"@context": context(), "@graph": list(nodes)}


def through_oxigraph(text):
    quads = pyoxigraph.parse(text, pyoxigraph.RdfFormat.JSON_LD)
    return pyoxigraph.serialize(quads, format=pyoxigraph.RdfFormat.JSON_LD)


def test_an_export_loaded_into_an_empty_project_gives_the_same_graph(new_sandbox):
    first, second = new_sandbox(), new_sandbox()
    assert first.cli("load", "-", stdin=written()).code == 0
    entities, links = first.graph()
    assert (entities[ODD]["evidence"], len(entities), len(links)) == (["x.md:3"], 5, 2)

    stored = [{k: v for k, v in each.items() if k != "labels"} for each in entities.values()]
    export = [*map(entity_record, stored), *(relationship_record(*each) for each in links)]
    assert second.cli("load", "-", stdin=written(export)).code == 0
    assert second.graph() == first.graph()


@pytest.mark.parametrize(
    "respell",
    [
        lambda given: json.dumps(given, indent=4, sort_keys=True),
        lambda given: dict(reversed(given.items())),
        jsonld.expand,
        lambda given: jsonld.compact(given, {"c": VOCABULARY}),
        lambda given: jsonld.flatten(given, {"@vocab": VOCABULARY}),
        lambda given: through_oxigraph(json.dumps(given)),
    ],
    ids=["indented", "context last", "expanded", "other context", "flattened", "oxigraph"],
)
def test_any_spelling_of_a_document_gives_the_same_records(sandbox, respell):
    claimed = [record for record in RECORDS if record["evidence"]]  # RDF has no empty list.
    expected = read(sandbox, written(claimed)).records
    found = read(sandbox, respell(json.loads(written(claimed))))
    assert (found.unreadable, found.notices) == ((), ())
    assert found.records == expected


def test_our_context_allows_the_other_spellings_of_json_ld(sandbox):
    node = {"@id": "urn:codex:p:file:a", "@type": ["File", "Artifact"], "codex:owner": "me"}
    node |= {"evidence": "x", "DEPENDS_ON": {"type": "File", "id": "file:b"}}
    found = read(sandbox, document(node))
    assert (found.entities["file:a"]["owner"], found.entities["file:a"]["evidence"]) == (
        "me",
        ["x"],
    )
    assert found.edges == {("a", "DEPENDS_ON", "b")}


def test_what_the_ontology_lacks_is_dropped_and_reported(sandbox):
    terms = {"File": VOCABULARY + "File", "size": "https://example.org/size"}
    nodes = [
        {"@id": "urn:codex:p:file:a", "@type": "File", "size": 3, "unmapped": 1},
        {"@id": "https://example.org/x", "@type": "https://example.org/Thing"},
    ]
    found = read(sandbox, {"@context": terms, "@graph": nodes})
    assert set(found.entities) == {"file:a"}
    for name in ("`https://example.org/size`", "`unmapped`", "`https://example.org/Thing`"):
        assert name in " ".join(found.notices)
    assert "`colour` (1)" in read(sandbox, document(entity("file:a", colour="red"))).notices[0]


@pytest.mark.parametrize(
    "spell", [lambda url: url, lambda url: [{}, url], lambda url: {"@import": url}]
)
def test_a_context_that_is_not_inline_is_refused(sandbox, tmp_path, spell):
    (tmp_path / "context.json").write_text(json.dumps({"@context": context()}))
    url = (tmp_path / "context.json").as_uri()
    found = read(sandbox, {"@context": spell(url), **entity("file:a")})
    assert f"{url} is remote" in found.fault


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (written().replace(b"format/1", b"format/2"), "reads version 1, not 2: upgrade"),
        (written().replace(b"0.25", b"7"), f"feed:6: {ODD} USES symbol:a.py::f: `confidence`"),
        (written()[:-4], "cut off"),
        (written([]), "holds no entities"),
        (document(relationship("https://example.org", "USES", "file:a")), "is neither"),
        ({"@context": 7, "@type": "File"}, "invalid JSON-LD"),
        (written().replace(b'"type":"Plan"', b'"type":"Plot"'), "feed:5: plan:0042: `Plot` is not"),
    ],
    ids=["newer", "bad value", "cut", "empty", "unknown end", "bad context", "bad class"],
)
def test_a_bad_document_is_refused_with_the_cause(sandbox, content, cause):
    assert cause in read(sandbox, content).fault
