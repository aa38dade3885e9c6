"""Starting a server that has run before."""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.harness import CODEX, Figure, Run, expect, timed
from codex.database.local import archive
from codex.database.local.home import Home
from codex.database.local.java import find_java


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        home = Home(root / "ours", Home.current().release)

        def server_of(program: str, place: Path) -> Callable[[str], Run]:
            settings = {"CODEX_GRAPH_HOME": str(place), "CODEX_GRAPH_RESIDENT": "off"}
            return lambda verb: timed([program, "db", verb], root, **settings)

        before = None
        if released := peers.released_program():
            theirs = server_of(released[0], root / "theirs")
            _start(theirs, 1)
            before = _start(theirs, 3)
        ours = server_of(CODEX, home.root)
        _start(ours, 1)
        baseline = "the first release's"
        yield Figure("A later start, before its class archive", _start(ours, 3), baseline, before)
        archive.refresh(home, find_java().executable)  # As the idle monitor does after 5 minutes.
        expect("an archive", any(home.folder.glob("*.jsa")), True)
        yield Figure("A later start", _start(ours, 3), baseline, before, 0.6)


def _start(server: Callable[[str], Run], runs: int) -> float:
    times = []
    for _ in range(runs):
        try:
            times.append(server("start").seconds)
        finally:
            server("stop")
    return statistics.median(times)
