"""Agents in worktrees claim, edit and ask at once, through resident processes that get killed.

Every answer must hold the edit that came just before it, and no task may be handed out twice.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import Any

import psutil

from codex.cli.resident.wire import private_folder
from codex.database.connection import Connection
from tools.stress.branch_moves import git
from tools.stress.trial import Tally, new_trial

_AGENTS = 3
_MODULES = 120  # Enough for a resident process to go by their stats.


def run_team(seed: int, edits: int) -> Tally:
    tally = Tally()
    with closing(Connection()) as connection, new_trial(connection) as trial:
        trial.write("core.py", "def load(): ...\n")
        for number in range(_MODULES):
            trial.write(f"m{number}.py", "")
        tasks = "".join(f"- [ ] T{n + 1:03} [P] Change lib/t{n}.py\n" for n in range(_AGENTS))
        trial.write("specs/001-work/tasks.md", f"## Phase 1: Work\n\n{tasks}")
        for words in (("init", "-qb", "main"), ("add", "-A"), ("commit", "-qm", "Start")):
            git(trial.root, *words)
        worktrees = [trial.folder / f"agent-{number}" for number in range(_AGENTS)]
        for worktree in worktrees:
            git(trial.root, "worktree", "add", "-q", str(worktree))
        with ThreadPoolExecutor(_AGENTS) as agents:
            claimed = [each["task"] for each in agents.map(_ask, worktrees, ["claim"] * _AGENTS)]
            if len(set(claimed)) != _AGENTS:
                tally.failures.append(f"team {seed}: the claims were {claimed}")
            for own in agents.map(lambda each: _work(each, seed, edits // _AGENTS), worktrees):
                tally.add(own)
    return tally


def _work(worktree: Path, seed: int, edits: int) -> Tally:
    tally, random = Tally(), Random(f"{seed} {worktree.name}")
    for turn in range(edits):
        name = f"m{random.randrange(_MODULES + 5)}.py"
        function = f"use_{turn:05}"  # The file keeps its size.
        (worktree / name).write_text(f"from core import load\ndef {function}(): load()\n")
        if random.random() < 0.01:
            tally.counts["resident processes killed"] += _kill_a_resident(random)
        if turn % 10:
            wanted = f"symbol:{name}::{function}"
            seen = [each["id"] for each in _ask(worktree, "callers", "core.py::load")["callers"]]
        else:
            wanted, elsewhere = f"branch:{worktree.name}", worktree.with_name("workspace")
            seen = [each["branch"] for each in _ask(elsewhere, "guard", name)["others"]]
        tally.counts["edits"] += 1
        if wanted not in seen:
            tally.failures.append(f"team {seed}: the answer after edit {turn} lacks {wanted}")
    return tally


def _ask(root: Path, *words: str) -> Any:
    done = subprocess.run(
        [sys.executable, "-m", "codex", "-C", str(root), *words, "--json"],
        env=os.environ | {"CODEX_GRAPH_RESIDENT": "on"},
        capture_output=True,
    )
    answer = json.loads(done.stdout)
    if not answer["success"]:
        raise AssertionError(f"{words} failed: {done.stderr.decode()}")
    return answer["data"]


def _kill_a_resident(random: Random) -> bool:
    """Those of this run are known by the temporary folder of their sockets."""
    own = [
        each
        for each in psutil.process_iter(["cmdline"])
        if any(word.startswith(private_folder()) for word in each.info["cmdline"] or ())
    ]
    if own:
        with suppress(psutil.NoSuchProcess):
            random.choice(own).kill()
    return bool(own)
