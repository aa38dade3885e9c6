"""`python -m tools.stress`: exits 1 when a promise is broken."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from enum import StrEnum
from multiprocessing import get_context
from typing import Annotated

import typer

from tools.stress.crowd import run_crowd
from tools.stress.inputs import run_inputs
from tools.stress.kills import run_kills
from tools.stress.sequences import run_sequences
from tools.stress.server import own_server
from tools.stress.team import run_team
from tools.stress.trial import Tally

Part = StrEnum("Part", ("sequences", "kills", "crowd", "team", "inputs"))
_KILLS_TOGETHER = 20  # In one workspace.


def main(
    parts: Annotated[list[Part] | None, typer.Argument()] = None,
    seed: Annotated[int, typer.Option(help="The first seed.")] = 1,
    sequences: int = 1000,
    kills: int = 100,
    turns: Annotated[int, typer.Option(help="For each process of the crowd.")] = 50,
    edits: Annotated[int, typer.Option(help="By the team, each with a question.")] = 3000,
    inputs: Annotated[int, typer.Option(help="Spoiled files.")] = 20_000,
    jobs: Annotated[int, typer.Option(help="Processes for sequences and inputs.")] = 2,
) -> None:
    """Put codex through accidents, on a Neo4j of its own in a temporary folder."""
    failed = False
    with own_server() as kill_server:
        runs: dict[str, Iterable[Tally]] = {
            "sequences": _spread(run_sequences, range(seed, seed + sequences), 50, jobs),
            "crowd in one project": map(run_crowd, [seed], [1], [turns]),
            "crowd in four projects": map(run_crowd, [seed], [4], [turns]),
            "team": map(run_team, [seed], [edits]),
            "inputs": _spread(run_inputs, range(seed, seed + inputs), 1000, jobs),
            "kills": (
                run_kills(seed + number, min(_KILLS_TOGETHER, kills - done), kill_server)
                for number, done in enumerate(range(0, kills, _KILLS_TOGETHER))
            ),
        }
        for name, pieces in runs.items():
            if not parts or name.split()[0] in parts:
                failed |= bool(_reported(name, pieces).failures)
    sys.exit(failed)


def _spread(run: Callable[[range], Tally], seeds: range, size: int, jobs: int) -> Iterator[Tally]:
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        yield from pool.map(run, (seeds[at : at + size] for at in range(0, len(seeds), size)))


def _reported(name: str, pieces: Iterable[Tally]) -> Tally:
    started, tally = time.monotonic(), Tally()
    for number, piece in enumerate(pieces, 1):
        tally.add(piece)
        typer.echo(f"{name}: piece {number} done, {time.monotonic() - started:.0f} s", err=True)
        for failure in piece.failures:
            typer.echo(f"FAILED {failure[:2000]!a}")
    typer.echo(f"{name}: {len(tally.failures)} failures")
    for what, count in sorted(tally.counts.items()):
        typer.echo(f"  {count:7,} {what}")
    return tally


if __name__ == "__main__":
    typer.run(main)
