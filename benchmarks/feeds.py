"""Large feeds: loading, growth with size, and shapes that defeat naive traversal."""

import statistics
from collections.abc import Iterable, Iterator

import networkx

from benchmarks import peers, workloads
from benchmarks.bare_driver import seconds_to_write
from benchmarks.harness import Bench, Figure, Run, bench, expect, median
from benchmarks.workloads import Edge, module, write_snapshot

_MEMORY_LIMIT_MB = 1000


def loading() -> Iterator[Figure]:
    work = "`load`, 50,000 entities and 150,000 relationships"
    loads, bares, peer_runs = [], [], []
    for _ in range(1 + 3):  # The first round only warms the server.
        with bench() as space:
            loads.append(_load(space, 50_000, workloads.packages(50_000, 3)).seconds)
            bares.append(seconds_to_write(space.project))
            peer_runs += filter(None, [peers.cartography(space.root.with_name("feed.json"))])
    del loads[0], bares[0], peer_runs[:1]
    load = statistics.median(loads)
    whole, writing = [*map(statistics.median, zip(*peer_runs, strict=True))] or (None, None)
    yield Figure(work, load, "bare driver", statistics.median(bares), 1.5)
    yield Figure(work, load, "cartography", whole, 1)
    yield Figure(work, load, "cartography's writing alone", writing)


def shapes() -> Iterator[Figure]:
    for name, size, edges in (
        ("a deep, dense graph of 50,000", 50_000, list(workloads.deep_and_dense(50_000))),
        ("a random tangle of 20,000", 20_000, list(workloads.tangle(20_000))),
    ):
        graph = networkx.DiGraph(edges)
        components = networkx.strongly_connected_components(graph)
        cycles = sorted(len(members) for members in components if len(members) > 1)
        with bench() as space:
            _load(space, size, edges)
            expect(
                "cycles",
                sorted(len(each["entities"]) for each in _cycles(space).data["conflicts"]),
                cycles,
            )
            expect(
                "impact", len(_impact(space).data["affected"]), len(networkx.ancestors(graph, 0))
            )
            bare = seconds_to_write(space.project)
            yield Figure(
                f"Cycles in {name}", median(lambda: _cycles(space), 3), "bare driver", bare, 1
            )
            seconds = median(lambda: _impact(space), 3)
            yield Figure(f"`impact` in {name}", seconds, "bare driver", bare, 1)
            if size == 50_000:
                before = _released_impact(space)
                yield Figure(f"`impact` in {name}", seconds, "the first release's", before, 0.5)


def _released_impact(space: Bench) -> float | None:
    theirs = space.root.with_name("released")
    theirs.mkdir()
    if not peers.released(theirs, "load", str(space.root.with_name("feed.json"))):
        return None
    return median(lambda: peers.released(theirs, "impact", module(0), "--json"), 3)


def growth() -> Iterator[Figure]:
    tenth, whole = _life_cycle(100_000), _life_cycle(1_000_000)
    for step, run in whole.items():
        yield Figure(f"{step}, 1,000,000 entities", run.seconds, "a tenth", tenth[step].seconds, 12)
    step = max(whole, key=lambda step: whole[step].megabytes)
    peak = whole[step].megabytes
    yield Figure(f"Most memory of those: {step}", peak, "the limit", _MEMORY_LIMIT_MB, 1, "MB")


def _life_cycle(size: int) -> dict[str, Run]:
    with bench() as space, bench() as copy:
        export = str(space.root.with_name("export.jsonld"))
        runs = {"`load` of a snapshot": _load(space, size, workloads.packages(size, 2))}
        runs["`check`"] = space.codex("check", "--json")
        expect("cycles", [len(each["entities"]) for each in runs["`check`"].data["conflicts"]], [2])
        runs["`impact`"] = _impact(space)
        expect("impact", len(runs["`impact`"].data["affected"]), 999)
        runs["`export-graph`"] = space.codex("export-graph", "-o", export)
        runs["`load` of that export"] = loaded = copy.codex("load", export, "--json")
        for part in ("entities", "relationships"):
            expect(part, loaded.data[part], runs["`load` of a snapshot"].data[part])
    return runs


def _load(space: Bench, files: int, edges: Iterable[Edge]) -> Run:
    feed = space.root.with_name("feed.json")
    write_snapshot(feed, files, edges)
    run = space.codex("load", str(feed), "--json")
    expect("entities", run.data["entities"]["added"], files)
    return run


def _cycles(space: Bench) -> Run:
    return space.codex("check", "code_cycle", "--json")


def _impact(space: Bench) -> Run:
    return space.codex("impact", module(0), "--json")
