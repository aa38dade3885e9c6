"""Puts branches, their edits and their tasks in the graph."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any
from zlib import crc32

from codex.errors import InputError
from codex.model.generated import make
from codex.model.ids import file_id
from codex.model.records import Record, place
from codex.settings import Settings
from codex.sources.base import BaseLoader, Linked, Lookup, Notice, Parsed, Source
from codex.sources.branches.claims import ClaimStore
from codex.sources.branches.repository import as_text
from codex.sources.branches.sides import Side, may_break, partings, sides_of_the_base
from codex.sources.branches.survey import survey
from codex.sources.branches.work import MOST_CODE_FILES, Branch, Edit, Survey
from codex.sources.code.symbols.languages import has_symbols
from codex.sources.listing import Listing
from codex.support.git import GitError

UNJUDGED = "branches"
"""The source of the notices that say what could not be seen of the branches."""
REMARKS = "git"
"""The source of the lesser ones."""
_CODE = f"{REMARKS}: the code of "
_CODE_PARTS = 8


class BranchLoader(BaseLoader):
    """Its sources are no files, so `find` looks at git and each source has a stamp."""

    name = "branches"
    version = 2
    precedence = 5
    essential = False
    local = True
    tables = ("branches", "trackers", "inference")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._found: dict[str, tuple[object, Callable[[], Iterable[Parsed]]]] = {}

    def find(self, listing: Listing) -> Iterable[Source]:
        found = survey(self.settings)
        self._found = {}
        alone, may_meet = len(found.branches) == 1, may_break(found)
        if may_meet:
            self._add_rivals(found)
        for branch in found.branches:
            self._found[branch.id] = (found.base, branch, alone), partial(_records, found, branch)
            if tasks := [(edit.path, edit.blob) for edit in branch.edits if edit.task_file]:
                stamp = tasks, branch.merge_base, branch.base_tip, branch.current
                self._found[f"the tasks of {branch.id}"] = stamp, partial(self._tasks, branch)
            if may_meet or not alone:
                self._add_code(found, branch)
            if branch.current and found.missed:
                ends = branch.merge_base, branch.base_tip, found.base
                self._found["the tasks of the base"] = ends, partial(self._tasks, branch, found)
        gaps = [f"{each.name}: {cause}" for each in found.branches for cause in each.unjudged]
        # A checkout on its own, as in CI, has nobody to collide with unseen.
        self._add(UNJUDGED, map(Notice, found.unjudged + ([] if alone else gaps)))
        self._add(REMARKS, map(Notice, found.notices + (gaps if alone else [])))
        self._add("claims", self._claims(found))
        return [Source(name, ()) for name in self._found]

    def stamp(self, source: Source) -> str:
        return hashlib.sha256(ascii(self._found[source.name][0]).encode()).hexdigest()[:16]

    def parse(self, source: Source) -> Iterable[Parsed]:
        return self._found[source.name][1]()

    def link(self, source: Source, draft: Any, lookup: Lookup) -> Iterable[Linked]:
        if source.name.startswith(_CODE):
            from codex.sources.branches.breaks import link_breaks

            return link_breaks(self.settings, draft, lookup)
        from codex.sources.branches.tasks import link_copies

        return link_copies(self.settings, draft, lookup)

    def _add(self, name: str, items: Iterable[Parsed]) -> None:
        if listed := list(items):
            self._found[name] = listed, lambda: listed

    def _add_code(self, found: Survey, branch: Branch) -> None:
        """In parts, so that after one edit most of the branch's files are not read again."""
        parted, name = partings(found, branch), f"{_CODE}{branch.name}"
        edits = {each.path: each for each in branch.edits if not each.task_file}
        for other in (each for each in found.branches if each.id in parted):
            for path in (each.path for each in other.edits if not each.task_file):
                edits.setdefault(path, Edit(path, "modify", ""))  # It may have undone that edit.
        parts = defaultdict(list)
        for edit in sorted(edits.values(), key=lambda x: not has_symbols(x.path))[:MOST_CODE_FILES]:
            parts[crc32(edit.path.encode(errors="replace")) % _CODE_PARTS + 1].append(edit)
        for number, part in sorted(parts.items()):
            read = partial(self._code, branch, part, parted)
            self._found[f"{name}, part {number}"] = (part, branch.merge_base, parted), read
        if sum(map(has_symbols, edits)) > MOST_CODE_FILES:
            cause = f"only the first {MOST_CODE_FILES} of its files are searched for merge_breaks"
            self._add(name, [Notice(cause)])

    def _add_rivals(self, found: Survey) -> None:
        for side in sides_of_the_base(found):
            name = f"{_CODE}{found.base} from {side.start[:12]} to {side.end[:12]}"
            self._found[name] = side, partial(self._code_of_the_base, side)
        self._found[f"{_CODE}all branches"] = found, partial(self._rivalries, found)

    def _code(self, branch: Branch, edits: list[Edit], parted: dict[str, str]) -> Iterator[Parsed]:
        from codex.sources.branches.symbol_changes import parse_branch

        return _from_git(parse_branch(self.settings, branch, edits, parted))

    def _code_of_the_base(self, side: Side) -> Iterator[Parsed]:
        from codex.sources.branches.symbol_changes import parse_base

        return _from_git(parse_base(self.settings, side))

    def _rivalries(self, found: Survey) -> Iterator[Parsed]:
        from codex.sources.branches.symbol_changes import offer_rivalries

        return offer_rivalries(found)

    def _tasks(self, branch: Branch, found: Survey | None = None) -> Iterator[Parsed]:
        """Those of the branch; or with `found`, those that the base has taken without it."""
        from codex.sources.branches.tasks import parse_copies, parse_missed

        try:
            if found:
                yield parse_missed(self.settings, branch, found)
            else:
                yield from parse_copies(self.settings, branch)
        except GitError as error:
            raise InputError(f"git cannot give their files: {error}") from error

    def _claims(self, found: Survey) -> Iterator[Parsed]:
        try:
            claims = ClaimStore(self.settings).live()
        except (InputError, OSError) as error:
            yield Notice(f"they are left out: {error}")
            return
        branch_in = {branch.worktree: branch.id for branch in found.branches}
        for claim in claims:
            holder = as_text(claim.holder)
            if branch := branch_in.get(claim.worktree):
                yield make.relationship(branch, "WORKS_ON", claim.task, holder=holder)
            else:
                yield make.agent(claim.task, claimed_by=holder)


def _from_git(items: Iterator[Parsed]) -> Iterator[Parsed]:
    try:
        yield from items
    except GitError as error:
        raise InputError(f"git cannot give its files: {error}") from error


def _records(found: Survey, branch: Branch) -> Iterator[Record]:
    # So that a copy of a lone checkout has the very same graph.
    worktree = "." if branch.current and len(found.branches) == 1 else branch.worktree
    yield make.branch(
        branch.id,
        name=branch.name,
        worktree=worktree and as_text(worktree),
        base=found.base,
        head=branch.head,
        merge_base=branch.merge_base,
        current=branch.current,
        stacked_on=branch.stacked_on or None,
        unjudged=branch.unjudged or None,
        evidence=[],
    )
    for edit in branch.edits:
        yield make.relationship(
            branch.id,
            "EDITS",
            file_id(edit.path),
            action=edit.action,
            lines=edit.lines or None,
            base_lines=edit.base_lines or None,
            renamed_from=edit.renamed_from and as_text(edit.renamed_from),
            renamed_to=edit.renamed_to and as_text(edit.renamed_to),
            conflicts_with=edit.conflicts_with or None,
            shared_with=edit.shared_with or None,
            task_file=edit.task_file or None,
            evidence=[place(edit.path, next(iter(edit.lines), None))],
        )
