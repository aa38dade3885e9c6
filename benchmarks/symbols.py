"""What reading symbols costs. `BENCH_SYMBOLS` names a folder with one project for each language."""

import os
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import peers
from benchmarks.harness import Bench, Figure, Run, bench, expect

_ROUNDS = 3
_MEMORY_LIMIT_MB = 1000
_COUNT = "MATCH (s:Symbol {project: $project}) RETURN count(s) > 0 AS any"


def first_syncs() -> Iterator[Figure]:
    folder = os.environ.get("BENCH_SYMBOLS")
    if not folder:
        yield Figure("The first `sync` of a project", 0, "codegraph's index", None, 1)
    for project in sorted(Path(folder).iterdir()) if folder else ():
        ours, theirs = [], []
        for _ in range(1 + _ROUNDS):
            with _copy_of(project) as space:
                ours.append(space.codex("sync"))
                expect("symbols", b"true" in space.codex("query", _COUNT, "--json").output, True)
                theirs.append(peers.codegraph(space.root, "init", "."))
        work = f"The first `sync` of the {project.name} project"
        yield Figure(work, _warm(ours) or 0, "codegraph's index", _warm(theirs), 1)


def first_check() -> Iterator[Figure]:
    work, baseline = "The first `check` of Django's source", "the first release"
    if (tree := peers.django_source()) is None:
        yield Figure(work, 0, baseline, None, 1.5)
        return
    ours, theirs = [], []
    for number in range(1 + _ROUNDS):
        with _copy_of(tree) as space:
            other = shutil.copytree(space.root, space.root.with_name(space.project.name))
            ours.append(space.codex("check", "--json"))
            theirs.append(peers.released(other, "check", "--json"))
            found = {each["type"] for each in ours[-1].data["conflicts"]}
            expect("a cycle", "code_cycle" in found, True)
            if number == _ROUNDS:
                rest = space.codex("sync")
    yield Figure(work, _warm(ours) or 0, baseline, _warm(theirs), 1.5)
    yield Figure("Then `sync`, which reads its symbols", rest.seconds, "that check", _warm(ours))
    yield Figure(
        "The memory of that `sync`", rest.megabytes, "the limit", _MEMORY_LIMIT_MB, 1, "MB"
    )


@contextmanager
def _copy_of(tree: Path) -> Iterator[Bench]:
    with bench() as space:
        shutil.copytree(tree, space.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git"))
        subprocess.run(["git", "init", "-q"], cwd=space.root, check=True)
        yield space


def _warm(runs: list[Run] | list[Run | None]) -> float | None:
    """The first round only warms the server."""
    seconds = [each.seconds for each in runs[1:] if each]
    return statistics.median(seconds) if seconds else None
