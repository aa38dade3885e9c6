"""A repository of source files, with eight agents at work in its worktrees."""

import os
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Bench, Figure, Run, bench, expect, median
from codex.database.project import Project

_WORKTREES = 8
_EDITS = 10
_FUNCTIONS = 8


def figures(files: int = 3_000) -> Iterator[Figure]:
    with bench() as warm:  # So that the first checkout does not pay for a cold server.
        _write_repository(warm.root, 200)
        _check(warm)
    with bench() as main:
        _write_repository(main.root, files)
        first = _check(main).seconds
        alone = median(lambda: _check(main))
        busy = [_add_busy_worktree(main, number) for number in range(_WORKTREES)]
        found = [each["entities"] for each in _check(main).data["conflicts"]]
        expect("conflicts", found, [["branch:agent-0", "branch:agent-1", f"file:{_path(0)}"]])
        beside = median(lambda: _check(main))
        work = f"`check`, {files:,} files, eight busy worktrees"
        yield Figure(work, beside, "no worktrees", alone, 2)

        def after_an_edit() -> Run:
            with (busy[-1].root / _path(_EDITS * _WORKTREES)).open("a") as file:
                file.write("# Another line.\n")
            return _check(main)

        yield Figure(f"{work}, after an edit", median(after_an_edit), "no worktrees", alone, 2)
        new = _check(busy[2])
        expect("conflicts", [each["entities"] for each in new.data["conflicts"]], found)
        yield Figure(
            "A new worktree's first answer", new.seconds, "the first checkout's", first, 0.5
        )


def _check(space: Bench) -> Run:
    return space.codex("check", "--json")


def _path(number: int) -> str:
    return f"app/part_{number // 50}/module_{number}.py"


def _write_repository(root: Path, files: int) -> None:
    """Each module imports from up to four earlier ones, and has about 75 lines."""
    chance = random.Random(1)
    for number in range(files):
        used = chance.sample(range(number), min(number, 4))
        lines = [f"from {_path(x)[:-3].replace('/', '.')} import work_{x}_0" for x in used]
        for function in range(_FUNCTIONS):
            lines += ["", "", f"def work_{number}_{function}(items, limit={function}):"]
            lines += ['    """Sum the items up to a limit."""', "    total = 0"]
            lines += ["    for item in items:", "        if item > limit:", "            break"]
            call = f"work_{chance.choice(used)}_0([item])" if used else "item"
            lines += [f"        total += {call}", "    return total"]
        (root / _path(number)).parent.mkdir(parents=True, exist_ok=True)
        (root / _path(number)).write_text("\n".join(lines) + "\n")
    _git(root, "init", "-q", "-b", "main")
    _git(root, "add", "-A")
    _git(root, "commit", "-qm", "Start")


def _add_busy_worktree(main: Bench, number: int) -> Bench:
    """Half of its edits are committed. The first two worktrees conflict in one file."""
    name = f"agent-{number}"
    root = main.root.with_name(name)
    _git(main.root, "worktree", "add", "-q", "-b", name, str(root))
    edited = [_path(1 + number * _EDITS + offset) for offset in range(_EDITS)]
    for position, path in enumerate([*edited, _path(0)] if number < 2 else edited):
        with (root / path).open("a") as file:
            file.write(f"CHANGED_BY = {number}\n")
        if position == _EDITS // 2:
            _git(root, "commit", "-qam", "Work")
    (root / f"app/new_{number}.py").write_text("NEW = True\n")
    return Bench(root, Project(main.project.connection, f"{main.project.name}-{name}"))


def _git(root: Path, *arguments: str) -> None:
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid")
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", *identity, *arguments], cwd=root, env=environment, check=True)
