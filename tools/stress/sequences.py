"""After any sequence of moves, a sync gives the graph of a fresh copy."""

from collections.abc import Iterable
from contextlib import closing
from random import Random

from codex.database.connection import Connection
from tools.stress.branch_moves import begin_a_repository
from tools.stress.moves import make_a_move, populate
from tools.stress.trial import Tally, Trial, new_trial

_IN_REPOSITORIES = 0.4


def run_sequences(seeds: Iterable[int]) -> Tally:
    tally = Tally()
    with closing(Connection()) as connection:
        for seed in seeds:
            with new_trial(connection) as trial:
                try:
                    faults = _play(trial, Random(seed), tally)
                except Exception as error:
                    faults = [repr(error)]
            tally.counts["sequences"] += 1
            tally.failures += [f"sequence {seed}: {fault}" for fault in faults[:3]]
    return tally


def _play(trial: Trial, random: Random, tally: Tally) -> list[str]:
    populate(trial, random)
    if random.random() < _IN_REPOSITORIES:
        begin_a_repository(trial, random)
        tally.counts["sequences with worktrees"] += 1
    trial.session.sync()
    for _ in range(random.randint(3, 9)):
        tally.counts[f"move: {make_a_move(trial, random)}"] += 1
        if random.random() < 0.5:
            trial.session.sync()
    trial.session.sync()
    if differences := trial.differences():
        return differences
    rebuilt = trial.session.sync(rebuild=True).data
    return [f"a rebuild changed {rebuilt}"] if rebuilt.entities or rebuilt.relationships else []
