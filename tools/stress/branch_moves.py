"""What agents do in a repository's worktrees. Outside one, these moves find no object."""

import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

from codex.analysis.teamwork import claiming
from codex.errors import NotFoundError
from codex.sources.branches.claims import ClaimStore
from tools.stress import contents
from tools.stress.contents import PLACES
from tools.stress.trial import Trial

_BRANCHES = ("red", "green")
_KINDS = (contents.python,) * 3 + (contents.typescript, contents.agent, contents.checklist)


def git(folder: Path, *words: str, may_fail: bool = False) -> bool:
    identity = ("-c", "user.name=Stress", "-c", "user.email=stress@example.invalid")
    command = ["git", *identity, *words]
    return not subprocess.run(
        command, cwd=folder, check=not may_fail, capture_output=True
    ).returncode


def begin_a_repository(trial: Trial, random: Random) -> None:
    git(trial.root, "init", "-qb", "main")
    _commit(trial.root)
    for _ in range(4):
        edit_on_a_branch(trial, random)


def edit_on_a_branch(trial: Trial, random: Random) -> bool:
    if not trial.is_repository:
        return False
    name, kind = random.choice(_BRANCHES), random.choice(_KINDS)
    if not (trial.folder / name).exists():
        git(trial.root, "worktree", "add", "-qB", name, f"../{name}")
    file = trial.write(f"../{name}/{random.choice(PLACES[kind])}", kind(random))
    if random.random() < 0.15:
        file.unlink()
    return True


def commit(trial: Trial, random: Random) -> bool:
    if trial.is_repository:
        _commit(random.choice([trial.root, *_worktrees(trial)]))
    return trial.is_repository


def merge_a_branch(trial: Trial, random: Random) -> bool:
    """Into main, or main into it. A merge that conflicts is given up."""
    if not (worktrees := _worktrees(trial)):
        return False
    worktree = random.choice(worktrees)
    _commit(trial.root)
    _commit(worktree)
    into, other = random.choice(((trial.root, worktree.name), (worktree, "main")))
    merged = git(into, "merge", "--no-edit", other, may_fail=True)
    if not merged:
        git(into, "merge", "--abort", may_fail=True)
    return merged


def remove_a_worktree(trial: Trial, random: Random) -> bool:
    worktrees = _worktrees(trial)
    return bool(worktrees) and git(
        trial.root, "worktree", "remove", "--force", str(random.choice(worktrees))
    )


def claim_or_release(trial: Trial, random: Random) -> bool:
    if not trial.is_repository:
        return False
    if (held := ClaimStore(trial.settings).live()) and random.random() < 0.4:
        claiming.release(trial.session, random.choice(held).task, force=True)
        return True
    task = f"agent:000{random.choice('12')}#00{random.choice('01')}"
    with suppress(NotFoundError, claiming.ClaimRefusedError):
        claiming.claim(trial.session, task, holder=random.choice(_BRANCHES), force=True)
        return True
    return False


def _worktrees(trial: Trial) -> list[Path]:
    return [trial.folder / name for name in _BRANCHES if (trial.folder / name).exists()]


def _commit(folder: Path) -> None:
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Work", "--allow-empty")
