"""What git would make of two branches together."""

from collections.abc import Callable
from posixpath import dirname

from codex.sources.branches.edits import ABBREVIATED
from codex.sources.branches.merges import involved, trial_merge
from codex.sources.branches.repository import Repository
from codex.sources.branches.work import Branch, Edit, Meeting
from codex.support.git import GitError


def may_meet(first: Branch, second: Branch) -> bool:
    """False when no merge of the two could stop at their edits, so that none need be tried."""
    return _reaches(first.edits, second.edits) or _reaches(second.edits, first.edits)


def meet(
    repository: Repository, first: Branch, second: Branch, commit_of: Callable[[Branch], str]
) -> Meeting:
    meeting = Meeting()
    try:
        ours, theirs = commit_of(first), commit_of(second)
        if set(first.commits) & set(second.commits) and (
            parting := repository.merge_base(ours, theirs)
        ):
            meeting.since_parting = [sorted(repository.changed(parting, x)) for x in (ours, theirs)]
        meeting.conflicts = trial_merge(repository, ours, theirs).conflicts
    except GitError as error:
        meeting.fault = str(error)
    return meeting


def note(meeting: Meeting, first: Branch, second: Branch) -> None:
    """Mark the edits of both branches with what their meeting showed."""
    if meeting.fault:
        first.unjudged.append(f"whether it merges with {second.name} is not known: {meeting.fault}")
    for branch, other, own in zip(
        (first, second), (second, first), meeting.since_parting, strict=False
    ):
        share(branch, other, {edit.path for edit in other.edits}.difference(own))
    moves = [edit for edit in (*first.edits, *second.edits) if edit.renamed_to]
    for named in meeting.conflicts:
        paths = [*named, *(edit.path for edit in moves if edit.renamed_to in named)]
        ours, theirs = involved(first.edits, paths), involved(second.edits, paths)
        both = {edit.path for edit in ours} & {edit.path for edit in theirs}
        if both:
            ours, theirs = ([x for x in side if x.path == min(both)] for side in (ours, theirs))
        elif not (ours and theirs) and not {*first.stops_at, *second.stops_at}.isdisjoint(paths):
            continue  # One of them conflicts with the base, of which the other holds more.
        else:
            ours, theirs = ours[:1], [] if ours else theirs[:1]
        for edits, other in ((ours, second), (theirs, first)):
            for edit in edits:
                edit.conflicts_with = sorted({*edit.conflicts_with, other.id})


def share(branch: Branch, other: Branch, paths: set[str]) -> None:
    for edit in branch.edits:
        if edit.path in paths:
            edit.shared_with = [*edit.shared_with, other.id]


def is_stacked_on(branch: Branch, other: Branch) -> bool:
    ahead = branch.head != other.head or (bool(branch.dirty) and not other.dirty)
    return ahead and bool(other.edits) and other.head[:ABBREVIATED] in branch.commits


def _reaches(ours: list[Edit], theirs: list[Edit]) -> bool:
    """Whether we change their file or a folder above it, or move a folder that they add to."""
    paths = {path for edit in ours for path in (edit.path, edit.path_in_base)}
    left = {
        folder
        for edit in ours
        if edit.renamed_to and dirname(edit.renamed_to) != dirname(edit.path)
        for folder in _folders(edit.path)
    }
    return any(
        not paths.isdisjoint((edit.path, *_folders(edit.path)))
        or (edit.action == "add" and not left.isdisjoint(_folders(edit.path)))
        for edit in theirs
    )


def _folders(path: str) -> list[str]:
    return [path[:end] for end, letter in enumerate(path) if letter == "/"]
