"""Work is counted in database hits, which a busy machine does not change."""

from codex.analysis.search import search
from tests.helpers.hits import database_hits
from tests.helpers.plans import write_plan

QUESTIONS = ["plan:0001", "plans/0001-work", "basket totals", "what is in 0001"]


def fill(sandbox, others):
    write_plan(sandbox, 1, "Basket totals", "Basket layout")
    write_plan(sandbox, 2, *others)
    sandbox.session.sync()


def cost(sandbox, questions=QUESTIONS):
    with database_hits() as hits:
        for question in questions:
            assert search(sandbox.session, question, sync=False).data.results
    return sum(hits)


def test_a_neighbour_with_the_same_words_adds_no_work(new_sandbox):
    own, neighbour = new_sandbox(), new_sandbox()
    fill(own, ["Login"])
    alone = cost(own)
    fill(neighbour, [f"Basket totals {number}" for number in range(500)])
    assert cost(own) == alone < 2_000


def test_entities_that_do_not_match_are_only_counted(new_sandbox):
    small, large = new_sandbox(), new_sandbox()
    fill(small, ["Login"])
    fill(large, ["Login"] * 501)
    assert cost(large, ["basket totals"]) - cost(small, ["basket totals"]) < 3 * 500


def test_meaning_reads_only_the_projects_own_vectors(new_sandbox, with_the_model):
    own, neighbour = new_sandbox(), new_sandbox()
    fill(own, ["Login"])
    fill(neighbour, ["Basket totals"] * 600)
    for sandbox in (own, neighbour):
        assert "semantic" in search(sandbox.session, "basket totals").data.channels
    with database_hits() as hits:
        found = search(own.session, "basket totals", sync=False).data.results
    assert found[0].id == "feature:0001#1"
    assert sum(hits) < 2_000
