import os
import sys
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import (
    board,
    facility_scan,
    feeds,
    peers,
    plans,
    quick,
    report,
    signals,
    starting,
    symbols,
    trackers,
    worktrees,
)
from codex.database import local as localdb

SUITES = {
    "quick": quick.among_tasks,
    "httpx": quick.in_httpx,
    "webpack": quick.in_webpack,
    "programs": starting.programs,
    "start": starting.figures,
    "plans": plans.figures,
    "source-tree": plans.source_tree,
    "symbols": symbols.first_syncs,
    "first-check": symbols.first_check,
    "loading": feeds.loading,
    "shapes": feeds.shapes,
    "watch": plans.watching,
    "worktrees": worktrees.figures,
    "board": board.figures,
    "facility": facility_scan.figures,
    "signals": signals.figures,
    "model": plans.with_model,
    "trackers": trackers.figures,
    "growth": feeds.growth,
}
Suite = StrEnum("Suite", list(SUITES))


def main(
    suites: Annotated[list[Suite] | None, typer.Argument()] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the ratios into this PNG.")] = None,
) -> None:
    """Verify and time SUITES, by default all, on a new server. Exits 1 when a target is missed."""
    figures = []
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("NEO4J_URI", None)
        os.environ["CODEX_GRAPH_HOME"] = os.environ["XDG_RUNTIME_DIR"] = home
        try:
            typer.echo(report.HEADER)
            for name in suites or SUITES:
                for figure in SUITES[name]():
                    figures.append(figure)
                    typer.echo(report.row(figure))
        finally:
            localdb.stop()
            peers.released(Path(home), "db", "stop")
    if plot:
        report.plot(figures, plot)
    sys.exit(any(figure.verdict == "missed" for figure in figures))


typer.run(main)
