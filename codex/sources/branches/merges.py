"""Trial merges: where git would stop."""

from typing import NamedTuple

from codex.sources.branches.repository import Repository
from codex.sources.branches.work import Edit
from codex.support.git import GitError


class Merge(NamedTuple):
    tree: str
    conflicts: list[list[str]]
    """The workspace's paths that each conflict involves."""


def trial_merge(repository: Repository, ours: str, theirs: str) -> Merge:
    try:
        output = repository.git(
            "merge-tree", "--write-tree", "--name-only", "-z", ours, theirs, answers=[1]
        )
    except GitError as error:
        if str(error).startswith("usage") or "--write-tree" in str(error):
            raise GitError("a trial merge needs git 2.38 or later") from error
        raise
    if not output:
        raise GitError("git could not make a trial merge")
    listed, _, messages = output.partition("\0\0")
    tree, *unmerged = listed.rstrip("\0").split("\0")
    conflicts, fields = [], messages.split("\0")[::-1]
    while fields and fields[-1].isdigit():
        paths = [fields.pop() for _ in range(int(fields.pop()))]
        kind, _ = fields.pop(), fields.pop()
        if kind.startswith("CONFLICT"):
            conflicts.append(paths)
    told = {path for paths in conflicts for path in paths}
    conflicts += [[path] for path in unmerged if path not in told]
    prefix = repository.prefix
    inside = (
        [p.removeprefix(prefix) for p in paths if p.startswith(prefix)] for paths in conflicts
    )
    return Merge(tree, [paths for paths in inside if paths])


def involved(edits: list[Edit], paths: list[str]) -> list[Edit]:
    """The edits that a conflict is about, under either name or else as part of a folder."""
    named = [
        edit
        for edit in edits
        if not {edit.path, edit.renamed_to, edit.path_in_base}.isdisjoint(paths)
    ]
    folders = tuple(f"{path}/" for path in paths)
    return named or [edit for edit in edits if edit.path.startswith(folders)][:1]
