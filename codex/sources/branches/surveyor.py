"""Asks git about the branches, reusing each earlier answer whose question is the same."""

import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import deepcopy
from itertools import combinations, permutations
from pathlib import Path

import msgspec

from codex.model.ids import MAX_ID_BYTES
from codex.settings import CONFIG_FILE, Settings
from codex.sources.branches import pairs
from codex.sources.branches.edits import ABBREVIATED, work_of
from codex.sources.branches.memory import Look, Memory
from codex.sources.branches.options import options_of
from codex.sources.branches.repository import (
    Base,
    Checkout,
    Repository,
    as_text,
    base_of,
    short_name,
)
from codex.sources.branches.snapshots import snapshot, status_of
from codex.sources.branches.stillness import FilesStamp, files_stamp, folders_under, paths_stamp
from codex.sources.branches.work import Branch, Meeting, Survey, Work
from codex.sources.trackers.tasks import is_task_file
from codex.support.git import GitError
from codex.support.globs import matches_whole

MAX_REFS = 100

_NAME_THE_BASE = f"set `base` under [branches] in {CONFIG_FILE}"


def survey_anew(
    settings: Settings,
    common: Path,
    before: Memory,
    now: Memory,
    stamps: Mapping[str, FilesStamp],
    started_ns: int,
) -> bool:
    """Fill in `now`. False if it should not be remembered, as when files changed meanwhile.

    `stamps` are the present ones of the folders that `before` looked at.
    """
    with closing(Repository(settings.root, common)) as repository:
        surveyor = _Surveyor(settings, repository, before, now, stamps, started_ns)
        surveyor.run()
        return surveyor.steady


class _Surveyor:
    def __init__(
        self,
        settings: Settings,
        repository: Repository,
        before: Memory,
        now: Memory,
        stamps: Mapping[str, FilesStamp],
        started_ns: int,
    ) -> None:
        self.steady = True
        self._settings = settings
        self._repository = repository
        self._before = before
        self._now = now
        self._started_ns = started_ns
        self._survey = now.survey = Survey()
        self._stamps = stamps
        self._checkouts: dict[str, Checkout] = {}
        self._made: dict[str, str] = {}
        """The trial commits that exist in this run, by worktree."""

    def run(self) -> None:
        repository, options = self._repository, options_of(self._settings)
        refs = repository.refs()
        worktrees = repository.worktrees(refs)
        self._now.missing = repository.missing
        base = base_of(refs, options.base)
        checkouts = worktrees + self._named(refs, options.refs, worktrees, base)
        if base is None and checkouts:
            base = self._stand_in(options.base, checkouts)
        if base is None:
            return
        self._survey.base = base.name
        self._checkouts = {f"branch:{each.name}": each for each in checkouts}
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            found = list(pool.map(lambda each: self._branch(base, each), checkouts))
            branches = sorted(_without_copies(found), key=lambda branch: branch.id)
            near = [
                pair
                for pair in combinations(branches, 2)
                if not _are_twins(*pair) and pairs.may_meet(*pair)
            ]
            meetings = list(pool.map(lambda pair: self._meeting(*pair), near))
        for meeting, pair in zip(meetings, near, strict=True):
            pairs.note(meeting, *pair)
        for branch, other in permutations(branches, 2):
            if _are_twins(branch, other):
                pairs.share(branch, other, {edit.path for edit in other.edits})
            elif pairs.is_stacked_on(branch, other):
                branch.stacked_on.append(other.id)
        self._survey.branches = branches
        self._survey.missed = [path for x in branches if x.current for path in self._missed(x)]

    def _missed(self, branch: Branch) -> list[str]:
        if not (branch.merge_base and branch.base_tip) or branch.merge_base == branch.base_tip:
            return []
        changed = self._repository.changed(branch.merge_base, branch.base_tip)
        return sorted(x for x in changed if _has_id(x) and is_task_file(self._settings, x))

    def _named(
        self,
        refs: Mapping[str, str],
        globs: tuple[str, ...],
        worktrees: list[Checkout],
        base: Base | None,
    ) -> list[Checkout]:
        heads = {short_name(ref): head for ref, head in refs.items() if "/" not in head}
        taken = {each.name for each in worktrees}
        if base:
            taken |= {base.name, f"origin/{base.name}", base.name.removeprefix("origin/")}
        chosen = set()
        for glob in globs:
            short = glob.removeprefix("refs/heads/").removeprefix("refs/remotes/")
            matched = {name for name in heads if matches_whole(short, name)}
            if not matched:
                self._survey.notices.append(f"no branch matches `{glob}`, and codex never fetches")
            chosen |= matched - taken
        if len(chosen) > MAX_REFS:
            cause = f"only {MAX_REFS} of the {len(chosen):,} named refs were looked at"
            self._survey.unjudged.append(f"{cause}: name fewer")
        return [Checkout(name, heads[name]) for name in sorted(chosen)[:MAX_REFS]]

    def _stand_in(self, named: str | None, checkouts: list[Checkout]) -> Base | None:
        """With no base to be found, the first worktree is the likeliest."""
        first = checkouts[0]
        if named:
            cause = f"the branches were not looked at, because there is no branch `{named}`"
            self._survey.unjudged.append(f"{cause}: fetch it, or {_NAME_THE_BASE}")
            return None
        if len(checkouts) > 1:
            cause = f"there is no main or master, so {first.name} is taken as the base"
            self._survey.notices.append(f"{cause}: to choose another, {_NAME_THE_BASE}")
        return Base(first.name, (first.head,))

    def _branch(self, base: Base, checkout: Checkout) -> Branch:
        branch = Branch(
            id=f"branch:{checkout.name}",
            head=checkout.head,
            worktree=checkout.worktree,
            current=checkout.worktree == str(self._repository.top),
        )
        try:
            if checkout.worktree:
                look = self._now.looks[checkout.worktree] = self._look(checkout, checkout.worktree)
                branch.dirty, branch.unjudged = look.dirty, list(look.unjudged)
            key = " ".join((self._content(branch), base.name, *base.tips))
            work = self._before.works.get(key) or work_of(
                self._repository, base, checkout.head, self._commit(branch)
            )
        except GitError as error:
            self.steady = False
            branch.unjudged.append(f"its edits could not be read: {error}")
            return branch
        if not work.unjudged:
            self._now.works[key] = work
        return self._with_work(branch, deepcopy(work))

    def _with_work(self, branch: Branch, work: Work) -> Branch:
        edits = [edit for edit in work.edits if _has_id(edit.path)]
        if unnamed := len(work.edits) - len(edits):
            work.unjudged.append(f"{unnamed:,} of its files have names that codex cannot store")
        for edit in edits:
            edit.task_file = is_task_file(self._settings, edit.path)
        changes = {"edits": edits, "unjudged": branch.unjudged + work.unjudged}
        return msgspec.structs.replace(branch, **msgspec.structs.asdict(work) | changes)

    def _look(self, checkout: Checkout, worktree: str) -> Look:
        state = f"{checkout.head} {checkout.merging} {checkout.rebasing}"
        last, stamp = self._before.looks.get(worktree), self._stamps.get(worktree, FilesStamp())
        look = last if last and stamp.times and stamp == last.stamp else None
        git_stamp = paths_stamp(checkout.git_files, self._started_ns)
        if look and git_stamp and (look.state, look.git_stamp) == (state, git_stamp):
            return look
        status = status_of(self._repository, checkout)
        if look and (look.state, look.dirty) == (state, status.dirty):
            commit = look.commit
        else:
            commit = self._made[worktree] = snapshot(self._repository, checkout, status.dirty)
        top, ignored = f"{worktree}/{self._repository.prefix}", set(status.ignored)
        if last and stamp.names and (stamp.names, ignored) == (last.stamp.names, last.ignored):
            folders = last.folders
        else:
            folders = [""] if "" in ignored else folders_under(top, ignored)
            stamp = files_stamp(top, folders, ignored, self._started_ns)
        return Look(
            state, git_stamp, commit, status.dirty, status.unjudged, folders, ignored, stamp
        )

    def _meeting(self, first: Branch, second: Branch) -> Meeting:
        stacked = not set(first.commits).isdisjoint(second.commits)
        key = f"{self._content(first)} {self._content(second)} {stacked}"
        meeting = self._before.meetings.get(key) or pairs.meet(
            self._repository, first, second, self._commit
        )
        if not meeting.fault:
            self._now.meetings[key] = meeting
        return meeting

    def _content(self, branch: Branch) -> str:
        return self._now.looks[branch.worktree].commit if branch.worktree else branch.head

    def _commit(self, branch: Branch) -> str:
        """The commit that holds its files. One from an earlier run is made again."""
        if not branch.worktree:
            return branch.head
        if branch.worktree not in self._made:
            made = snapshot(self._repository, self._checkouts[branch.id], branch.dirty)
            self._made[branch.worktree] = made
            self.steady &= made == self._content(branch)
        return self._made[branch.worktree]


def _has_id(path: str) -> bool:
    return as_text(path) == path and len(path.encode()) < MAX_ID_BYTES - len("file:")


def _are_twins(first: Branch, second: Branch) -> bool:
    """A branch and its copy on a remote are one piece of work, even after a rewrite."""
    return _is_copy(first, second) or _is_copy(second, first)


def _is_copy(remote: Branch, local: Branch) -> bool:
    return not remote.worktree and remote.name == f"origin/{local.name}"


def _without_copies(branches: list[Branch]) -> list[Branch]:
    """Less each remote copy that has nothing which its local branch lacks."""
    return [
        branch
        for branch in branches
        if not any(
            _is_copy(branch, local) and branch.head[:ABBREVIATED] in local.commits
            for local in branches
        )
    ]
