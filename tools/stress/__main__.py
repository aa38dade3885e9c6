"""`python -m tools.stress`: exits 1 when a promise is broken."""

import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import click

from tools.stress.crowd import run_crowd
from tools.stress.inputs import run_inputs
from tools.stress.kills import run_kills
from tools.stress.sequences import run_sequences
from tools.stress.server import own_server
from tools.stress.trial import Tally

PARTS = ("sequences", "kills", "crowd", "inputs")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--seed", default=1, show_default=True, help="The first seed.")
@click.option("--sequences", default=1000, show_default=True)
@click.option("--kills", default=100, show_default=True)
@click.option("--turns", default=50, show_default=True, help="For each process of the crowd.")
@click.option("--inputs", default=20_000, show_default=True, help="Spoiled files.")
@click.option("--jobs", default=2, show_default=True, help="Processes for sequences and inputs.")
def main(
    parts: tuple[str, ...],
    seed: int,
    sequences: int,
    kills: int,
    turns: int,
    inputs: int,
    jobs: int,
) -> None:
    """Put codex through accidents, on a Neo4j of its own in a temporary folder."""
    failed = False
    with own_server() as kill_server:
        runs: list[tuple[str, Callable[[], Tally]]] = [
            ("sequences", partial(_spread, run_sequences, range(seed, seed + sequences), jobs)),
            ("crowd in one project", partial(run_crowd, seed, 1, turns)),
            ("crowd in four projects", partial(run_crowd, seed, 4, turns)),
            ("inputs", partial(_spread, run_inputs, range(seed, seed + inputs), jobs)),
            ("kills", partial(run_kills, seed, kills, kill_server)),
        ]
        for name, run in runs:
            if not parts or name.split()[0] in parts:
                started, tally = time.monotonic(), run()
                seconds = time.monotonic() - started
                click.echo(f"{name}: {len(tally.failures)} failures in {seconds:.0f} s")
                for what, count in sorted(tally.counts.items()):
                    click.echo(f"  {count:7,} {what}")
                for failure in tally.failures:
                    click.echo(f"  FAILED {failure[:2000]!a}")
                failed |= bool(tally.failures)
    sys.exit(failed)


def _spread(run: Callable[[Iterable[int]], Tally], seeds: range, jobs: int) -> Tally:
    tally = Tally()
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for part in pool.map(run, (seeds[job::jobs] for job in range(jobs))):
            tally.add(part)
    return tally


if __name__ == "__main__":
    main()
