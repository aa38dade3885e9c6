"""Workspaces of plans: sync, check, impact, search and watch."""

import json
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.bare_driver import seconds_to_write
from benchmarks.harness import CODEX, Bench, Figure, Run, bench, expect, median
from benchmarks.workloads import NOW, Planted, write_plans

_SETTLE = 0.5


def figures() -> Iterator[Figure]:
    with bench() as small, bench() as large:
        planted = write_plans(small.root, 1_000)
        _verify(small, planted)
        alone = median(lambda: _check(small))
        health = peers.limps(small.root, "health")
        yield Figure("`check`, 1,000 tasks", alone, "limps `health`", health, 1 / 20)

        planted = write_plans(large.root, 10_000)
        _verify(large, planted)
        yield from _syncs(large, planted)
        check = median(lambda: _check(large))
        yield Figure("`check`, 10,000 tasks", check, "limps `health`, 1,000", health, 1 / 10)
        yield from _questions(large, planted)
        beside = median(lambda: _check(small))
        yield Figure("`check`, 1,000 tasks beside 10,000", beside, "alone", alone, 1.25)
    with bench() as apart:
        _verify(apart, write_plans(apart.root, 1_000, sharing=False))
        check, health = median(lambda: _check(apart)), peers.limps(apart.root, "health")
        yield Figure("`check`, 1,000 tasks that share one file", check, "limps `health`", health)


def _check(space: Bench) -> Run:
    return space.codex("check", "--now", NOW, "--json")


def _verify(space: Bench, planted: Planted) -> None:
    found = {
        (each["type"], frozenset(each["entities"])) for each in _check(space).data["conflicts"]
    }
    expect("conflicts", found, planted.conflicts)
    affected = space.codex("impact", planted.impact_target, "--json").data["affected"]
    expect("impact", len(affected), planted.impact_size)
    best = space.codex("search", planted.search_text, "--json").data["results"][0]
    expect("search", best["id"], planted.search_hit)


def _syncs(space: Bench, planted: Planted) -> Iterator[Figure]:
    firsts, bares, released = [], [], [_released_first_sync(space)]  # That one warms its server.
    for _ in range(3):
        released.append(_released_first_sync(space))
        bares.append(seconds_to_write(space.project))
        with bench() as fresh:
            shutil.copytree(space.root / "plans", fresh.root / "plans")
            firsts.append(fresh.codex("sync").seconds)
    first, bare = statistics.median(firsts), statistics.median(bares)
    yield Figure("First `sync`, 10,000 tasks", first, "bare driver", bare, 2)
    before = (
        statistics.median(each.seconds for each in released[1:] if each) if released[0] else None
    )
    yield Figure("First `sync`, 10,000 tasks", first, "the first release's", before, 0.9)
    yield Figure(
        "First `sync`, 10,000 tasks", first, "limps `reindex`", peers.limps(space.root, "reindex")
    )

    state = space.project.state()
    idle = median(lambda: space.codex("sync"))
    expect("the project after an idle sync", space.project.state(), state)
    yield Figure("`sync`, nothing changed", idle, "bare driver", bare, 1 / 10)
    edit = median(lambda: _edit_and_sync(space, planted.editable, "m9_2", "m9_2x"))
    yield Figure("`sync`, one edit among 10,000 tasks", edit, "nothing changed", idle, 2)


def _released_first_sync(space: Bench) -> Run | None:
    with bench() as fresh:
        theirs = fresh.root.with_name(fresh.project.name)
        shutil.copytree(space.root / "plans", theirs / "plans")
        return peers.released(theirs, "sync")


def _questions(space: Bench, planted: Planted) -> Iterator[Figure]:
    peer = peers.limps(space.root, "search", planted.search_text)
    for name, argument in (("impact", planted.impact_target), ("search", planted.search_text)):
        seconds = median(lambda name=name, argument=argument: space.codex(name, argument))
        yield Figure(f"`{name}`, 10,000 tasks", seconds, "limps `search`", peer, 1)


def with_model() -> Iterator[Figure]:
    with bench() as space:
        planted = write_plans(space.root, 10_000)
        _verify(space, planted)
        plain = median(lambda: space.codex("search", planted.search_text))

        def search(text: str = planted.search_text, *flags: str) -> Run:
            return space.codex("search", text, *flags, "--json", CODEX_GRAPH_EMBEDDINGS="on")

        first = search()
        expect("search", first.data["results"][0]["id"], planted.search_hit)
        yield Figure("First `search` with the model, which embeds", first.seconds, "without", plain)
        rest = search(planted.search_text, "--embed-all")
        yield Figure("Then `search --embed-all`, for the rest", rest.seconds, "without", plain)
        # A repeated query's vector is cached, and the model is then not even loaded.
        texts = (f"{planted.search_text} {word}" for word in ("now", "soon", "too", "all", "again"))
        later = median(lambda: search(next(texts)))
        yield Figure("`search` with the model, for a new query", later, "without", plain)
        yield Figure("`search` with the model, repeated", median(search), "without", plain)


def watching() -> Iterator[Figure]:
    with bench() as space:
        planted = write_plans(space.root, 10_000)
        _verify(space, planted)
        calm = planted.editable.read_text()
        colliding = calm.replace("GAP", "WIP").replace("m9_2.ts", "m4_0.ts")
        command = [CODEX, "-C", space.root, "watch", "--settle", str(_SETTLE), "--json"]
        environment = os.environ | space.environment
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as watcher:
            try:
                watcher.stdout.readline()
                delays = []
                for text, event in [(colliding, "appeared"), (calm, "cleared")] * 3:
                    time.sleep(1)
                    saved = time.perf_counter()
                    planted.editable.write_text(text)
                    events = json.loads(watcher.stdout.readline())["data"]["events"]
                    delays.append(time.perf_counter() - saved - _SETTLE)
                    expect("events", {each["event"] for each in events}, {event})
            finally:
                watcher.terminate()
        work = "`watch`, from a save among 10,000 tasks to the notice, less the settle time"
        yield Figure(work, statistics.median(delays), "the limit", 2, 1)


def source_tree() -> Iterator[Figure]:
    tree = peers.django_source()
    work = "`sync`, one edit in Django's source"
    if tree is None:
        yield Figure(work, 0, "nothing changed", None, 2)
        return
    with bench() as space:
        shutil.copytree(tree, space.root, dirs_exist_ok=True)
        subprocess.run(["git", "init", "-q"], cwd=space.root, check=True)
        space.codex("sync")
        idle = median(lambda: space.codex("sync"))
        file = space.root / "django/db/models/query.py"
        edit = median(lambda: _edit_and_sync(space, file, "import copy", "\nimport copy"))
        yield Figure(work, edit, "nothing changed", idle, 2)


def _edit_and_sync(space: Bench, file: Path, old: str, new: str) -> Run:
    file.write_text(file.read_text().replace(old, new, 1))
    time.sleep(0.1)
    run = space.codex("sync", "--json")
    expect("changed sources", run.data["sources"]["changed"], 1)
    return run
