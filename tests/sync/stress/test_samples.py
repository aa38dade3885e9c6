"""A few rounds of each part of `python -m tools.stress`, on the tests' server."""

from random import Random

import pytest

from tools.stress.crowd import run_crowd
from tools.stress.kills import run_kills
from tools.stress.moves import populate
from tools.stress.sequences import run_sequences
from tools.stress.trial import new_trial


def test_random_sequences_end_in_the_graph_of_a_fresh_copy():
    tally = run_sequences(range(1, 5))
    assert (tally.failures, tally.counts["sequences"]) == ([], 4)


@pytest.mark.usefixtures("remembering_every_scan")
def test_so_do_those_in_a_process_that_goes_by_its_last_scan():
    tally = run_sequences(range(5, 9))
    assert (tally.failures, tally.counts["sequences"]) == ([], 4)


def test_the_next_command_repairs_a_kill():
    tally = run_kills(seed=1, count=3)
    assert (tally.failures, tally.counts["kills"]) == ([], 3)


@pytest.mark.parametrize("projects", [1, 4])
def test_writers_and_readers_at_once_get_no_error_and_no_torn_answer(projects):
    tally = run_crowd(seed=1, projects=projects, turns=2)
    assert (tally.failures, tally.counts["writes"]) == ([], 8)
    assert tally.counts["whole answers"]


@pytest.mark.parametrize(
    "damage",
    [
        "MATCH (n:Agent {project: $project}) SET n.status = 'odd'",
        "MATCH (n:Agent {project: $project}) REMOVE n:Agent",
        "MATCH (:Agent {project: $project})-[link]->() DELETE link",
        "MATCH (a:Plan {project: $project})-[old:CONTAINS]->(b) "
        "CREATE (a)-[new:CONTAINS]->(b) SET new = properties(old)",
    ],
    ids=["property", "label", "lost link", "doubled link"],
)
def test_the_comparison_notices_a_wrong_graph(connection, damage):
    with new_trial(connection) as trial:
        populate(trial, Random(1))
        trial.session.sync()
        assert trial.differences() == []
        trial.project.write(lambda transaction: transaction.run(damage, {}), token=None)
        assert trial.differences()
