"""May I edit this? Who else has edited a file, or holds a task that declares it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from codex.analysis.branches import warn_of_unjudged
from codex.analysis.targets import as_path
from codex.analysis.teamwork.asker import Asker
from codex.database.reader import Reader
from codex.errors import UsageError
from codex.model.ids import file_id
from codex.session import Session
from codex.support.answer import Answer
from codex.support.git import GitError, git, git_folder, repository_of


@dataclass(frozen=True)
class Other:
    path: str
    branch: str | None
    task: str | None
    holder: str | None
    edited: bool
    """The branch has changed the file."""
    declared: bool
    """The task declares it."""
    stops: bool
    """Whether a hook refuses the edit. It lets the asker change the files of its own tasks."""
    symbols: tuple[str, ...] = ()
    """The definitions that the branch has changed in the file."""


@dataclass(frozen=True)
class Guarded:
    others: tuple[Other, ...]


def guard(
    session: Session,
    paths: Sequence[str],
    *,
    staged: bool = False,
    holder: str | None = None,
    sync: bool = True,
) -> Answer[Guarded]:
    settings = session.settings
    asker = Asker(settings, holder)
    if not all(path.strip() for path in paths):
        raise UsageError("a path is empty")
    given = [as_path(settings, path) for path in paths]
    given += _staged(settings.root) if staged else []

    def ask(reader: Reader) -> Guarded:
        asked = given if paths or staged else [r["path"] for r in reader.rows("teamwork/own_edits")]
        files = []
        for path in dict.fromkeys(each.encode(errors="replace").decode() for each in asked):
            if path.split("/")[0] == "..":
                reader.warn(f"{path} is outside the workspace, so it was not looked at")
            else:
                files.append({"id": file_id(path), "path": path})
        warn_of_unjudged(reader)
        claims = asker.store.live()
        own = [claim for claim in claims if asker.owns(claim)]
        rows = reader.rows(
            "teamwork/guard",
            files=files,
            holder=asker.name,
            claimed=[claim.task for claim in claims],
            own_tasks=[claim.task for claim in own],
            own_worktrees=[claim.worktree for claim in own],
        )
        return Guarded(msgspec.convert(rows, tuple[Other, ...]))

    return session.answer(ask, sync=sync, symbols=False)


def _staged(root: Path) -> list[str]:
    """What the next commit changes. In a merge, only what differs from both sides."""
    if not (own := git_folder(root)):
        raise UsageError("--staged needs a git repository")
    options = ("--cached", "--name-only", "-z", "--no-renames", "--relative")
    sides = [(), ("MERGE_HEAD",)] if (own / "MERGE_HEAD").exists() else [()]
    try:
        listed = [
            git(root, "diff", *options, *s, "--", environment=_index(root, own)) for s in sides
        ]
    except GitError as error:
        raise UsageError(f"git does not tell what is staged: {error}") from None
    return sorted(set.intersection(*(set(each.split("\0")) for each in listed)) - {""})


def _index(root: Path, own: Path) -> dict[str, str]:
    """`git commit -a` stages into an index that only this variable names. In the hook of a
    superproject or of another worktree it names theirs."""
    if named := os.environ.get("GIT_INDEX_FILE"):
        index = ((repository_of(root) or root) / named).resolve()
        if index.is_file() and (index.parent == own or not (index.parent / "HEAD").exists()):
            return {"GIT_INDEX_FILE": str(index)}
    return {}
