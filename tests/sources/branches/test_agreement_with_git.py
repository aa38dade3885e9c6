"""A conflict is told exactly when a real merge stops."""

import random
import subprocess
from itertools import combinations

import pytest

from tests.helpers.branches import conflicts, edits, numbered

NAMES = ("one", "two", "three", "four")


def work_at_random(sandbox, chance, mark):
    files = sorted(sandbox.root.glob("*/*.txt"))
    file = chance.choice(files or [sandbox.write("src/again.txt", numbered(name=mark))])
    new = f"{chance.choice(['src', 'lib'])}/{chance.choice('xy')}.txt"
    action = chance.choice(["edit"] * 4 + ["add", "delete", "rename", "rename", "move", "clash"])
    if action == "edit":
        lines = file.read_text().splitlines()
        at = chance.randrange(min(8, len(lines)))
        lines[at : at + chance.randrange(2)] = [chance.choice([mark, mark, "the same"])]
        file.write_text("\n".join(lines) + "\n")
    elif action == "delete":
        file.unlink()
    elif action == "move" and not (sandbox.root / "moved").exists():
        file.parent.rename(sandbox.root / "moved")
    elif (sandbox.root / "lib").is_file():
        return
    elif action == "add":
        sandbox.write(new, numbered(name=chance.choice([mark, "the same"])))
    elif action == "rename":
        file.rename(sandbox.write(new, "") if file != sandbox.root / new else file)
    elif not (sandbox.root / "lib").exists():
        sandbox.write("lib", f"a file where others make a folder, by {mark}\n")


def merge_stops(judge, first, second):
    judge.git("reset", "-q", "--hard", first)
    try:
        judge.git("merge", "--no-commit", "--no-ff", second)
    except subprocess.CalledProcessError as error:
        if "CONFLICT" not in error.stdout:
            raise
        return True
    return False


@pytest.mark.parametrize("seed", [*range(12), 21])
def test_conflicts_are_those_of_real_merges(main, worktree, seed):
    chance = random.Random(seed)
    sandboxes = {name: worktree(name) for name in NAMES}
    for name, sandbox in sandboxes.items():
        for _ in range(chance.randint(1, 3)):
            work_at_random(sandbox, chance, name)
            if (then := chance.choice(["commit", "stage", "leave"])) != "leave":
                sandbox.commit() if then == "commit" else sandbox.git("add", "-A")
    if seed % 2:
        work_at_random(main, chance, "main")
        main.commit()
    told = {found[:2] for found in conflicts(main)}

    for sandbox in sandboxes.values():
        sandbox.commit()
    working = {name for name, paths in edits(main).items() if paths} | {"main"}
    assert {found[:2] for found in conflicts(main)} == told
    judge = worktree(None)
    pairs = combinations(sorted(working), 2)
    assert told == {pair for pair in pairs if merge_stops(judge, *pair)}
