"""Questions that are asked before every edit, with a resident process."""

import asyncio
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import psutil
from mcp import Client, StdioServerParameters

from benchmarks import peers
from benchmarks.harness import CODEX, Bench, Figure, Run, bench, expect, median, timed
from benchmarks.workloads import NOW, write_plans
from codex.cli.resident.wire import private_folder

_AGENTS = 8
_RUNS = 9
_RESIDENT = {"CODEX_GRAPH_RESIDENT": "on"}
_edits = count()


def among_tasks() -> Iterator[Figure]:
    with bench() as space:
        planted = write_plans(space.root, 10_000)
        space.codex("sync")
        start = median(lambda: timed([sys.executable, "-c", "pass"], space.root), 15)
        _warm(space, "impact", planted.impact_target)
        for words in (
            ("guard", "src/hot.ts"),
            ("impact", planted.impact_target),
            ("search", planted.search_text),
            ("check", "--now", NOW),
            ("next",),
        ):
            seconds = median(lambda words=words: _ask(space, *words), _RUNS)
            yield Figure(f"`{words[0]}`, nothing changed", seconds, "a start", start, 12)
        for verb in ("guard", "impact"):
            seconds = median(lambda verb=verb: _edit_and_ask(space, 9, verb), _RUNS)
            yield Figure(f"`{verb}` after an edit", seconds, "a start", start, 20)
        yield from _dispatch(space, planted.editable)
        yield _crowd(space)
        largest = max(each.memory_info().rss for each in _residents()) / 10**6
        yield Figure("The resident process after all that", largest, "the limit", 500, 1, "MB")


def _dispatch(space: Bench, editable: Path) -> Iterator[Figure]:
    def after_an_edit(root: Path, ask: Callable[[], Run]) -> float:
        task = root / editable.relative_to(space.root)
        return median(lambda: _declare_new_file(task) and ask(), _RUNS)

    released, theirs = None, space.root.with_name("released")
    shutil.copytree(space.root / "plans", theirs / "plans")
    if peers.released(theirs, "next"):
        released = after_an_edit(theirs, lambda: peers.released(theirs, "next"))
    plans = count(100)

    def finish_a_task_and_claim() -> Run:
        """In this workload every task waits for one in progress, until that is finished."""
        plan = next(plans)
        task = space.root / f"plans/{plan:04}-work/agents/004-task.agent.md"
        task.write_text(task.read_text().replace("status: WIP", "status: PASS"))
        run = _ask(space, "claim", "--json")
        expect("the claimed task", run.data["task"], f"agent:{plan:04}#005")
        return run

    for verb, seconds in (
        ("next", after_an_edit(space.root, lambda: _ask(space, "next"))),
        ("claim", median(finish_a_task_and_claim, _RUNS)),
    ):
        yield Figure(
            f"`{verb}` after an edit", seconds, "the first release's `next`", released, 0.4
        )


def _crowd(space: Bench) -> Figure:
    def work(agent: int) -> list[float]:
        return [_edit_and_ask(space, 20 + agent, "guard").seconds for _ in range(15)]

    alone = statistics.median(work(0))
    with ThreadPoolExecutor(_AGENTS) as agents:
        times = [each for own in agents.map(work, range(_AGENTS)) for each in own]
    work_done = f"Eight agents editing and asking; the slowest answer took {max(times):.1f} s"
    return Figure(work_done, statistics.median(times), "one alone", alone, 5)


def _edit_and_ask(space: Bench, plan: int, verb: str) -> Run:
    path = _declare_new_file(space.root / f"plans/{plan:04}-work/agents/004-task.agent.md")
    run = _ask(space, verb, path, "--json")
    expect(f"the task in `{verb}`", f"agent:{plan:04}#004".encode() in run.output, True)
    return run


def _declare_new_file(task: Path) -> str:
    path = f"src/new{next(_edits)}.ts"
    task.write_text(re.sub(r"files: \[[^,]*", f"files: [{path}", task.read_text()))
    return path


def in_httpx() -> Iterator[Figure]:
    if not (source := os.environ.get("BENCH_HTTPX")):
        yield Figure("`callers` in httpx", 0, "codegraph", None, 0.5)
        return
    with bench() as space, bench() as theirs:
        for each in (space, theirs):
            _check_out(Path(source), each.root)
        _warm(space, "callers", "urlparse")

        def callers() -> Run:
            run = _ask(space, "callers", "httpx/_urlparse.py::urlparse", "--json")
            expect("callers", "httpx/_urls.py" in {x["path"] for x in run.data["callers"]}, True)
            return run

        file, question, sync = "httpx/_urls.py", None, None
        if peers.codegraph(theirs.root, "init", "."):
            question = median(lambda: peers.codegraph(theirs.root, "callers", "urlparse"))
            sync = median(
                lambda: _append(theirs.root / file) or peers.codegraph(theirs.root, "sync")
            )
        yield Figure("`callers` in httpx", median(callers, _RUNS), "codegraph's", question, 0.5)
        seconds = median(lambda: _append(space.root / file) or callers(), _RUNS)
        yield Figure("`callers` in httpx after an edit", seconds, "codegraph's `sync`", sync, 0.5)
        ours = asyncio.run(_over_mcp(CODEX, space.root, space.environment))
        released = peers.released_program()
        before = released and asyncio.run(_over_mcp(released[0], theirs.root, released[1]))
        yield Figure("`impact` over MCP in httpx", ours, "the first release's", before, 0.25)


def in_webpack() -> Iterator[Figure]:
    work = "`check` after an edit in webpack"
    if not (source := os.environ.get("BENCH_WEBPACK")):
        yield Figure(work, 0, "the first release's", None, 0.25)
        return
    with bench() as space, bench() as theirs:
        for each in (space, theirs):
            _check_out(Path(source), each.root)
        space.codex("sync")
        _warm(space, "check")
        file, before = "lib/Compiler.js", None
        ours = median(lambda: _append(space.root / file, "//") or _ask(space, "check"))
        if peers.released(theirs.root, "check"):
            before = median(
                lambda: _append(theirs.root / file, "//") or peers.released(theirs.root, "check")
            )
        yield Figure(work, ours, "the first release's", before, 0.25)


async def _over_mcp(program: str, root: Path, environment: dict[str, str]) -> float:
    arguments, times = ["-C", str(root), "mcp"], []
    server = StdioServerParameters(command=program, args=arguments, env=os.environ | environment)
    async with Client(server) as client:
        for _ in range(30):
            began = time.perf_counter()
            result = await client.call_tool("impact", {"targets": ["httpx/_urlparse.py"]})
            times.append(time.perf_counter() - began)
            expect("impact", "httpx/_urls.py" in result.content[0].text, True)
    return statistics.median(times[10:])


def _ask(space: Bench, *words: str) -> Run:
    return space.codex(*words, **_RESIDENT)


def _warm(space: Bench, *words: str) -> None:
    """The first command starts the resident process, and the next two let it learn."""
    _ask(space, *words)
    time.sleep(4)
    for _ in range(3):
        _ask(space, *words)


def _residents() -> Iterator[psutil.Process]:
    for each in psutil.process_iter(["cmdline"]):
        if any(word.startswith(private_folder()) for word in each.info["cmdline"] or ()):
            yield each


def _append(file: Path, comment: str = "#") -> None:
    with file.open("a") as stream:
        stream.write(f"{comment} Edit {next(_edits)}.\n")


def _check_out(source: Path, root: Path) -> None:
    shutil.copytree(source, root, symlinks=True, dirs_exist_ok=True)
    identity = ("-c", "user.name=Bench", "-c", "user.email=bench@example.invalid")
    for words in (("init", "-qb", "main"), ("add", "-A"), (*identity, "commit", "-qm", "Start")):
        subprocess.run(["git", *words], cwd=root, check=True, capture_output=True)
