"""Real plans give exactly the graph that the corpus expects."""

import json

import pytest

from codex.settings import Settings
from codex.sync.offline import read_offline
from codex.sync.scan import scan

pytestmark = pytest.mark.corpus


@pytest.fixture(scope="module")
def expected(corpus):
    return json.loads((corpus / "plans" / "expected.json").read_text())


@pytest.fixture(scope="module")
def records(corpus):
    found = scan(Settings(corpus / "plans", "corpus"), {})
    with read_offline(
        found, {key for key in found.sources if key[0].startswith("plan")}
    ) as reading:
        assert (reading.unreadable, reading.notices) == ((), ())
        return list(reading.records)


def entities(records, kind):
    return {record["id"]: record for record in records if record["type"] == kind}


@pytest.mark.parametrize("kind", ["Plan", "Agent", "Feature"])
def test_the_same_entities_are_found_and_archived(records, expected, kind):
    found = {key: record["archived"] for key, record in entities(records, kind).items()}
    wanted = expected[f"{kind.lower()}s"]
    assert found == {key: value["scope"] == "archived" for key, value in wanted.items()}


@pytest.mark.parametrize("kind", ["Plan", "Agent"])
def test_statuses_agree(records, expected, kind):
    found = {key: record.get("status") for key, record in entities(records, kind).items()}
    assert found == {key: value["status"] for key, value in expected[f"{kind.lower()}s"].items()}


@pytest.mark.parametrize("kind", ["Plan", "Feature"])
def test_titles_agree(records, expected, kind):
    wanted = {
        key: each["title"] for key, each in expected[f"{kind.lower()}s"].items() if each["title"]
    }
    assert {key: entities(records, kind)[key]["name"] for key in wanted} == wanted


@pytest.mark.parametrize("relation", ["DEPENDS_ON", "BLOCKS", "MODIFIES", "IMPLEMENTS"])
def test_edges_agree(records, expected, relation):
    found = {(r["source"], r["target"]) for r in records if r.get("relation") == relation}
    assert found == {(edge["source"], edge["target"]) for edge in expected["edges"][relation]}
