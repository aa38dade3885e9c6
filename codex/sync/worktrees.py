"""Makes worktrees cheap: a new one borrows a sibling's readings, and a removed one is dropped."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from codex.database.project import DisplacedError, Project, all_projects
from codex.settings import Settings
from codex.settings.approvals import ASKS_FOR_TRUST
from codex.settings.boundary import Boundary
from codex.sources.branches.survey import MEMORY_FILE
from codex.support.git import common_folder, path_in_repository, worktree_tops
from codex.support.progress import Progress
from codex.sync.ledger import LEDGER_VERSION, Ledger
from codex.sync.ownership import is_abandoned, repository_name

# These read a file the same way wherever its checkout lies. A feed may hold absolute paths.
_PORTABLE_LOADERS = ("branches", "inference", "symbols", "plans", "plan-folders")


def borrow_ledger(settings: Settings, path: Path) -> None:
    """Start from another worktree's ledger. Sync then parses only the files that differ."""
    common, inner = common_folder(settings.root), path_in_repository(settings.root)
    aside = path.with_suffix(".borrowed")
    for top in worktree_tops(common) if common else ():
        ledger = Boundary(top / inner).state_folder / path.name
        with suppress(sqlite3.Error, OSError):
            if ledger.is_file() and _copy(ledger, aside):
                aside.replace(path)
                with suppress(OSError):
                    shutil.copyfile(ledger.with_name(MEMORY_FILE), path.with_name(MEMORY_FILE))
                return
        aside.unlink(missing_ok=True)


def drop_removed_worktrees(
    settings: Settings, project: Project, ledger: Ledger, progress: Progress
) -> None:
    """The server is asked only when the repository's worktrees have changed."""
    if not (common := common_folder(settings.root)):
        return
    listed = common / "worktrees"
    with suppress(OSError):
        # Git removes the folder with the last worktree, which may have come and gone unseen.
        changed = (listed if listed.exists() else common).stat().st_mtime_ns
        seen = f"{changed} {len(worktree_tops(common))}"
        if seen != ledger.fact("worktrees"):
            drop_abandoned(project, progress, repository_name(settings))
            ledger.set_fact("worktrees", seen)


def drop_abandoned(
    own: Project, progress: Progress, worktree_of: str | None = None
) -> tuple[str, ...]:
    """Drop the projects whose folder is gone, or only those of one repository's worktrees."""
    dropped = []
    for state in all_projects(own.connection):
        chosen = worktree_of is None or (
            state.worktree_of == worktree_of and state.name != own.name
        )
        if chosen and is_abandoned(state):
            with (
                progress.task(f"Dropping the graph of {state.owner_path}"),
                suppress(DisplacedError),
            ):
                Project(own.connection, state.name).drop()
                dropped.append(state.name)
    return tuple(dropped)


def _copy(ledger: Path, copy: Path) -> bool:
    with (
        closing(sqlite3.connect(f"{ledger.as_uri()}?mode=ro", uri=True, timeout=0)) as theirs,
        closing(sqlite3.connect(copy)) as ours,
    ):
        theirs.execute("BEGIN")  # Fails at once under a writer, for which a backup would wait.
        if theirs.execute("PRAGMA user_version").fetchone() != (LEDGER_VERSION,):
            return False
        if not theirs.execute("SELECT 1 FROM facts WHERE key = ?", (ASKS_FOR_TRUST,)).fetchall():
            return False
        ours.execute("PRAGMA synchronous = OFF")
        theirs.backup(ours)
        again = f"fault IS NOT NULL OR loader NOT IN {_PORTABLE_LOADERS}"
        ours.execute(f"UPDATE sources SET digest = '' WHERE {again}")
        ours.execute("UPDATE sources SET stats = ''")
        ours.execute("DELETE FROM facts WHERE key = 'token'")
        ours.commit()
    return True
