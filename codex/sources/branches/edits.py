"""What a branch changed that its base does not hold."""

import re
from collections.abc import Iterator
from itertools import takewhile

from codex.sources.branches.merges import involved, trial_merge
from codex.sources.branches.repository import Base, Repository
from codex.sources.branches.work import Edit, Work
from codex.support.git import GitError

ABBREVIATED = 12

_MOST_COMMITS = 1_000
_MOST_SQUASHES_TRIED = 20
_MOST_PATHS_NAMED = 200
_MOST_CHANGES = 200
_HUNK = re.compile(r"\n@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


def work_of(repository: Repository, base: Base, head: str, now: str) -> Work:
    """`now` is the commit that holds the branch's files, and `head` its last real one."""
    tip, start = _nearest_tip(repository, base, now)
    if start is None:
        cause = f"this shallow clone lacks its start from {base.name}: run `git fetch --unshallow`"
        return Work(unjudged=[cause] if repository.is_shallow else [])
    work = Work(start, tip)
    if start == now:
        return work
    work.edits = edits_between(repository, start, now)
    if start != head:
        listed = repository.git("rev-list", f"-{_MOST_COMMITS}", head, f"^{tip}")
        work.commits = [commit[:ABBREVIATED] for commit in listed.split()]
    if start != tip and work.edits:
        try:
            _compare_with_base(repository, base, work, start, tip, now)
        except GitError as error:
            work.unjudged.append(f"whether it merges into {base.name} is not known: {error}")
            differing = repository.changed(tip, now)
            work.edits = [edit for edit in work.edits if edit.path in differing]
    return work


def edits_between(repository: Repository, old: str, new: str) -> list[Edit]:
    return list(_edits(repository.diff(old, new, "-M", "--raw", "-p", "-U0")))


def _nearest_tip(repository: Repository, base: Base, now: str) -> tuple[str, str | None]:
    """The copy of the base that holds more of the branch, else the newer; and the merge base."""
    tip, *others = base.tips
    start = tip if tip == now else repository.merge_base(tip, now)
    for other in others:
        other_start = repository.merge_base(other, now)
        behind, ahead = (tip, other) if other_start == start else (start, other_start)
        if ahead and (behind is None or repository.merge_base(behind, ahead) == behind):
            tip, start = other, other_start
    return tip, start


def _edits(diff: str) -> Iterator[Edit]:
    """From git's raw list of files, which is followed by a patch for each in the same order."""
    listed, _, patches = diff.partition("\0\0")
    fields, sections = iter(listed.split("\0")), iter(patches.split("\ndiff --git "))
    for header in takewhile(bool, fields):
        *_, blob, status = header.split()
        path, patch = next(fields), next(sections, "")
        if status == "T":  # Between file and link, which git shows as a removal and an addition.
            patch += next(sections, "")
        hunks = _HUNK.findall(patch)
        before, after = _ranges([h[:2] for h in hunks]), _ranges([h[2:] for h in hunks])
        if status[0] == "R":
            new = next(fields)
            yield Edit(path, "delete", "", base_lines=before, renamed_to=new)
            yield Edit(new, "add", blob, after, before, renamed_from=path)
        elif status == "D":
            yield Edit(path, "delete", "", base_lines=before)
        elif status == "A":
            yield Edit(path, "add", blob, after)
        else:
            yield Edit(path, "modify", blob, after, before)


def _ranges(hunks: list[tuple[str, str]]) -> list[int]:
    """Where one side has no lines, the line before stands for the place."""
    bounds = []
    for start, count in hunks:
        first = max(1, int(start))
        bounds += [first, first + max(0, int(count or 1) - 1)]
    return bounds if len(hunks) <= _MOST_CHANGES else [*bounds[: 2 * _MOST_CHANGES - 1], bounds[-1]]


def _compare_with_base(
    repository: Repository, base: Base, work: Work, start: str, tip: str, now: str
) -> None:
    """Drop what the base holds already, and mark where a merge into it would stop."""
    merge = trial_merge(repository, tip, now)
    work.stops_at = sorted({path for paths in merge.conflicts for path in paths})
    pending = repository.changed(tip, merge.tree).union(work.stops_at)
    if not pending <= {edit.path for edit in work.edits}:
        moves = repository.diff(start, tip, "-M", "--diff-filter=R", "--name-status").split("\0")
        new_names = dict(zip(moves[1::3], moves[2::3], strict=False))
        for edit in work.edits:
            edit.path_in_base = new_names.get(edit.path)
    stopping = {edit.path for paths in merge.conflicts for edit in involved(work.edits, paths)}
    pending = (pending | stopping) - _squashed(repository, work.edits, stopping, start, tip, now)
    work.edits = [
        edit
        for edit in work.edits
        if not pending.isdisjoint((edit.path, edit.path_in_base, edit.renamed_to))
    ]
    for paths in merge.conflicts:
        for edit in involved(work.edits, paths)[:1]:
            edit.conflicts_with = [f"branch:{base.name}"]


def _squashed(
    repository: Repository, edits: list[Edit], stopping: set[str], start: str, tip: str, now: str
) -> set[str]:
    """The conflicting files whose edits the base once took in, and has changed since."""
    if not stopping:
        return set()
    named = [repository.prefix + path for path in sorted(stopping)[:_MOST_PATHS_NAMED]]
    commits = repository.git("rev-list", "--reverse", f"{start}..{tip}", "--", *named).split()
    held: set[str] = set()
    for commit in commits[:-1][:_MOST_SQUASHES_TRIED]:
        held |= stopping - _still_changed(repository, edits, commit, now)
        if held == stopping:
            break
    return held


def _still_changed(repository: Repository, edits: list[Edit], commit: str, now: str) -> set[str]:
    merge = trial_merge(repository, commit, now)
    groups = [*merge.conflicts, list(repository.changed(commit, merge.tree))]
    return {edit.path for paths in groups for edit in involved(edits, paths)}
