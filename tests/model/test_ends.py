import json
from itertools import product

import pytest
from pyld import jsonld

from codex.model.description import describe_schema
from codex.model.document import context
from codex.model.ends import wrong_ends
from codex.model.generated.vocabulary import LABELS_OF_CLASS, RELATIONS
from codex.model.records import entity, relationship
from codex.model.validation import WrongEndsError, validated
from codex.sources.base import Source
from codex.sources.decisions import DecisionLoader

WRONG = relationship("tag:a", "MODIFIES", "plan:0001")
RIGHT = relationship("agent:0001#001", "MODIFIES", "file:a.py")


def links(records):
    return [(each["source"], each["target"]) for each in records if "relation" in each]


def test_the_cause_names_the_end_that_is_wrong():
    with pytest.raises(WrongEndsError, match=r"MODIFIES starts at Plan, .*, not at Tag"):
        validated(WRONG)
    with pytest.raises(WrongEndsError, match="from File to Tag or Concept, not to Plan"):
        validated(relationship("file:a", "TAGGED_WITH", "plan:0001"))


def test_whatever_feeds_named_graphs_and_decisions_can_say_is_allowed():
    of_feeds = ("DOCUMENTS", "IMPLEMENTS", "DEPENDS_ON", "REFERENCES")
    allowed = [
        *product(of_feeds, ("File", "Artifact"), ("File", "Artifact")),
        *product(("LINKED", "SIMILAR_TO"), LABELS_OF_CLASS, LABELS_OF_CLASS),
        *product(("CONTAINS",), ("NamedGraph",), LABELS_OF_CLASS),
        *product(RELATIONS, ("GraphNode",), ("GraphNode",)),
    ]
    assert [each for each in allowed if wrong_ends(*each)] == []


def test_the_schema_gives_the_ends_of_every_relationship():
    ends = describe_schema()["relationship_ends"]
    assert ends.keys() == RELATIONS
    assert ends["TAGGED_WITH"] == ["(:Entity)->(:Tag|Concept)"]


def test_a_document_loses_only_its_wrong_link(sandbox):
    nodes = ",\n".join(map(json.dumps, [entity("tag:a"), WRONG, RIGHT]))
    (sandbox.root / "given.jsonld").write_text(
        f'{{"@context": {json.dumps(context())}, "@graph": [\n{nodes}]}}'
    )
    loaded = sandbox.cli("load", sandbox.root / "given.jsonld")
    records, unreadable, notices = sandbox.records()
    assert (loaded.code, links(records), list(unreadable)) == (0, links([RIGHT]), [])
    assert "given.jsonld:3: left out tag:a MODIFIES plan:0001: MODIFIES starts" in notices[0]


def test_many_wrong_links_in_a_foreign_document_are_counted(sandbox):
    wrong = [WRONG | {"source": f"tag:{number}"} for number in range(25)]
    expanded = jsonld.expand({"@context": context(), "@graph": [*wrong, RIGHT]})
    assert sandbox.cli("load", "-", stdin=json.dumps(expanded)).code == 0
    records, _, notices = sandbox.records()
    assert (links(records), len(notices)) == (links([RIGHT]), 11)
    assert any("left out 15 more links" in notice for notice in notices)


def test_a_loader_loses_only_its_wrong_link(sandbox, monkeypatch):
    given = [WRONG | {"evidence": ["notes.txt:7"]}, RIGHT]
    (sandbox.root / "notes.txt").write_text("")
    monkeypatch.setattr(DecisionLoader, "find", lambda *_: [Source.of("notes.txt")])
    monkeypatch.setattr(DecisionLoader, "parse", lambda *_: given)
    records, unreadable, notices = sandbox.records()
    assert (links(records), list(unreadable)) == (links([RIGHT]), [])
    assert notices[0].startswith("notes.txt:7: left out tag:a MODIFIES plan:0001")
