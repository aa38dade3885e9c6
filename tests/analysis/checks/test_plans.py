import json
import shutil

import pytest

from codex.model.records import entity, relationship
from tests.analysis.checks.helpers import archive, conflicts, entities, write_graph
from tests.helpers.plans import agent_path, write_agent, write_plan

LOGIN, SIGN_IN = "feature:0001#1", "feature:0002#1"


def test_equal_titles_overlap_whatever_their_case_and_markup(sandbox):
    write_plan(sandbox, 1, "User login", "Basket")
    write_plan(sandbox, 2, "**user**  Login", "Reports")
    write_plan(sandbox, 3, "Basket")
    archive(sandbox, 3, "0003-old")
    [found] = conflicts(sandbox, "feature_overlap")
    assert found.entities == (LOGIN, SIGN_IN)
    assert (found.file, found.line) == ("plans/0002-work/0002-work-plan.md", 4)
    assert len(conflicts(sandbox, "feature_overlap", archived=True)) == 2


@pytest.mark.parametrize(("namesakes", "findings"), [(3, 3), (30, 29)])
def test_a_crowd_of_equal_titles_is_not_reported_pair_by_pair(sandbox, namesakes, findings):
    write_plan(sandbox, 1, *["Tests"] * namesakes)
    assert len(conflicts(sandbox, "feature_overlap")) == findings


@pytest.mark.parametrize(
    ("title", "likeness", "overlaps"),
    [
        ("Sign in", {"confidence": 0.85}, True),
        ("Sign in", {"confidence": 0.84}, False),
        ("Login", {"confidence": 0.9}, True),
        ("Login", {"confidence": 0.0, "kind": "rejected"}, False),
    ],
)
def test_similar_features_overlap_once_unless_rejected(sandbox, title, likeness, overlaps):
    write_plan(sandbox, 1, "Login")
    write_plan(sandbox, 2, title)
    pairs = [(LOGIN, SIGN_IN), (SIGN_IN, LOGIN), (LOGIN, "feature:0009#1")]
    write_graph(sandbox, [relationship(a, "SIMILAR_TO", b, **likeness) for a, b in pairs])
    expected = [[LOGIN, SIGN_IN]] if overlaps else []
    assert entities(sandbox, "feature_overlap", "dangling_reference") == expected


def test_a_reference_dangles_until_something_defines_it(sandbox):
    write_agent(sandbox, 1, 0, status="GAP", depends_on=[7], files=["new.ts"], tags=["new"])
    [found] = conflicts(sandbox)
    assert (found.type, found.severity) == ("dangling_reference", "warning")
    assert found.entities == ("agent:0001#000", "agent:0001#007")
    assert (found.file, found.line) == (agent_path(1, 0), 4)
    write_agent(sandbox, 1, 7, status="GAP")
    assert not conflicts(sandbox)


def test_a_reused_number_is_reported_once_unless_both_plans_are_archived(sandbox):
    for plan, name in [(1, "0001-old"), (2, "0002-a"), (2, "0002-b")]:
        write_agent(sandbox, plan, 0, status="PASS")
        archive(sandbox, plan, name)
    write_agent(sandbox, 1, 0, status="PASS")
    assert entities(sandbox, "duplicate_id") == [["plan:0001", "plan:0001@old"]]
    assert len(conflicts(sandbox, "duplicate_id", archived=True)) == 2


def test_only_a_tool_known_to_be_absent_is_missing(sandbox):
    tools = [entity("tool:lab#rg", available=False), entity("tool:lab#git", available=True)]
    write_graph(sandbox, [entity("facility:lab"), *tools])
    write_agent(sandbox, 1, 0, status="GAP", facility="lab", requires=["rg", "git", "jq"])
    write_agent(sandbox, 1, 1, status="PASS", facility="lab", requires=["rg"])
    [found] = conflicts(sandbox)
    assert (found.type, found.entities) == ("missing_tool", ("agent:0001#000", "tool:lab#rg"))
    assert (found.file, found.line) == (agent_path(1, 0), 5)


@pytest.mark.corpus
def test_real_plans_have_their_known_conflicts(sandbox, corpus):
    shutil.copytree(corpus / "plans/plans", sandbox.root / "plans")
    expected = json.loads((corpus / "plans/expected.json").read_text())
    assert not conflicts(sandbox, "circular_dependency", "feature_overlap")

    def found(kind):
        return sorted(map(sorted, entities(sandbox, kind, archived=True, now="2026-03-01")))

    assert found("circular_dependency") == expected["cycles"]
    assert found("feature_overlap") == sorted(map(sorted, expected["duplicate_features"]))
    assert found("stale_wip") == [[agent] for agent in expected["wip"]]
    assert found("dangling_reference") == found("file_contention") == []
    assert found("duplicate_id") == [["plan:0042", "plan:0042@limps-headless-pivot"]]


def test_a_saved_graph_that_names_a_missing_plan_does_not_dangle(sandbox):
    write_graph(
        sandbox, [entity("graph:view"), relationship("graph:view", "CONTAINS", "plan:0007")]
    )
    assert not conflicts(sandbox, "dangling_reference")
