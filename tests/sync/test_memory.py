"""A look that goes by what a process remembers finds what a full scan finds."""

import os
import random
import shutil
from dataclasses import replace

import pytest

from codex.sync import memory
from codex.sync.scan import scan
from tests.helpers.plans import write_agent

pytestmark = pytest.mark.usefixtures("remembering_every_scan")


class Process:
    def __init__(self, sandbox):
        self.settings, self.last, self.shortcuts = sandbox.settings, None, 0
        self.look(), self.look()

    def look(self):
        seen = memory.look(self.settings, self.last.known if self.last else {}, self.last, False)
        self.shortcuts += bool(
            self.last and self.last.kept and seen.kept.shape is self.last.kept.shape
        )
        known = {key: each.state for key, each in seen.scan.sources.items()}
        self.last = replace(seen, known=known)
        return seen.scan


def test_thousands_of_edits_are_each_seen_at_once(sandbox):
    files = [sandbox.write(f"notes/{number}.md", "0000") for number in range(3)]
    process = Process(sandbox)
    for turn in range(1, 2001):
        file = files[turn % 7 % 3]
        before = file.stat()
        written = file.with_suffix(".new") if turn % 3 == 0 else file
        written.write_text(f"{turn:04}")  # The same size, and often the same tick of the clock.
        written.replace(file)
        if turn % 5 == 0:
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert {each.source.name for each in process.look().changed} == {f"notes/{file.name}"}
    assert process.shortcuts >= 2000


@pytest.mark.parametrize("in_git", [False, True])
def test_no_change_of_names_or_of_what_git_ignores_is_missed(sandbox, in_git):
    write_agent(sandbox, 1, 0)
    sandbox.write("src/a.py", "")
    sandbox.write(".gitignore", "build/\nplans/\n")
    (sandbox.root / "empty/inner").mkdir(parents=True)
    if in_git:
        sandbox.write("codex.toml", "[branches]\nenabled = false")
        sandbox.commit()
    chance, process = random.Random(1), Process(sandbox)
    folders = ["src", "empty/inner", "build", ".hidden", "plans/0001-work/agents", ".kiro/specs/x"]
    for turn in range(150):
        folder, name = chance.choice(folders), chance.choice(["a.py", "001-b.agent.md", "tasks.md"])
        match chance.randrange(8):
            case 0:
                (sandbox.root / folder / name).unlink(missing_ok=True)
            case 1:
                shutil.rmtree(sandbox.root / folder, ignore_errors=True)
            case 2:
                rules = chance.choice(
                    [".gitignore", "src/.gitignore", ".git/info/exclude"][: 2 + in_git]
                )
                sandbox.write(rules, chance.choice(["", "build/\n", "*.py\n", "plans/\nempty/\n"]))
            case 3 if in_git:
                sandbox.git("add", "--force", "--all")
            case _:
                sandbox.write(f"{folder}/{name}", f"- [ ] 1. Turn {turn}\n")
        assert process.look().digest() == scan(process.settings, {}).digest(), turn
    assert process.shortcuts >= 5
