"""Starting a command, an MCP session, and a server that has run before."""

import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from mcp import Client, StdioServerParameters

from benchmarks import peers
from benchmarks.harness import CODEX, Figure, Run, bench, expect, timed
from benchmarks.workloads import write_plans
from codex.database.local import archive
from codex.database.local.home import Home
from codex.database.local.java import find_java


def programs() -> Iterator[Figure]:
    with bench() as space, bench() as theirs:
        for each in (space, theirs):
            write_plans(each.root, 10)
        for words in (["--help"], ["check"]):
            runs = [(space.codex(*words), peers.released(theirs.root, *words)) for _ in range(12)]
            ours = statistics.median(run.seconds for run, _ in runs[3:])
            before = runs[0][1] and statistics.median(run.seconds for _, run in runs[3:] if run)
            yield Figure(f"`{words[0]}`, 10 tasks", ours, "the first release's", before, 1)
        released = peers.released_program()
        before = released and _handshake(released[0], theirs.root, released[1])
        ours = _handshake(CODEX, space.root, space.environment)
        yield Figure("The MCP handshake", ours, "the first release's", before)


def _handshake(program: str, root: Path, environment: dict[str, str]) -> float:
    arguments = ["-C", str(root), "mcp"]
    server = StdioServerParameters(command=program, args=arguments, env=os.environ | environment)

    async def seconds() -> float:
        began = time.perf_counter()
        async with Client(server):
            return time.perf_counter() - began

    return statistics.median(asyncio.run(seconds()) for _ in range(5))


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
