"""Which definitions a side changes, and what that changes for the files that name them."""

import re
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing

import msgspec
from msgspec import Struct

from codex.model.generated import make
from codex.model.ids import file_id
from codex.settings import Settings
from codex.sources.base import Draft, Notice, Offer, Parsed
from codex.sources.branches.contents import files_at, files_now
from codex.sources.branches.edits import edits_between
from codex.sources.branches.repository import Repository, as_text
from codex.sources.branches.sides import Side, own_side, rivalries
from codex.sources.branches.versions import Named, Version
from codex.sources.branches.work import MOST_CODE_FILES, Branch, Edit, Survey
from codex.sources.code.symbols.facts import Use
from codex.sources.code.symbols.languages import has_symbols
from codex.sources.code.symbols.loader import SymbolLoader
from codex.support.git import common_folder

MAX_BYTES = 2**19
_MOST_NAMED = 200


class Delta(Struct):
    space: str
    name: str
    before: Named | None
    after: Named | None


class Change(Struct):
    """What a side does to one file, as far as other files can tell."""

    path: str
    action: str
    renamed_to: str | None
    shared_with: list[str]
    deltas: list[Delta] = []
    offers: list[tuple[str, str]] = []
    imports: list[str] = []
    """The names that it now imports from somewhere new."""


class NewCode(Struct):
    path: str
    text: str
    lines: list[int]
    uses: list[tuple[int, str]]
    """The line and name of each use that the file did not have."""


class Writing(Struct):
    side: Side
    files: list[NewCode]


def changes_key(side: Side) -> str:
    return f"changes of {side.key}"


def rivals_key(user: Side) -> str:
    return f"rivals of {user.key}"


def offer_rivalries(found: Survey) -> Iterator[Offer]:
    for each in rivalries(found):
        yield Offer(rivals_key(each.user), msgspec.json.encode(each).decode())


def parse_branch(
    settings: Settings, branch: Branch, edits: Sequence[Edit], partings: Mapping[str, str]
) -> Iterator[Parsed]:
    """An edit that has no blob and deletes nothing is only that of a branch that it parted from.

    Raises `GitError`.
    """
    own, read = own_side(branch), _readable(settings, edits)
    now = files_now(settings, branch, read, MAX_BYTES)
    made = [each for each in edits if each.blob or each.action == "delete"]
    symbols = yield from _parse_side(settings, own, made, now)
    since = {own.start: symbols}
    for start in sorted(set(partings.values())):
        there = files_at(settings, start, read, MAX_BYTES)
        later = [
            msgspec.structs.replace(
                each,
                action="add" if path not in there else "modify" if path in now else "delete",
                renamed_from=None if path in there else each.renamed_from,
            )
            for each in edits
            if there.get(path := each.path) != now.get(path)
        ]
        since[start] = yield from _parse_side(settings, Side(branch.id, start), later, now)
    for path, names in symbols.items():
        shared = [
            f"{other} {name}"
            for other, start in partings.items()
            for name in names
            if name not in since[start].get(path, ())
        ]
        yield make.relationship(
            branch.id,
            "EDITS",
            file_id(path),
            symbols=names,
            shared_symbols=shared or None,
            evidence=[],
        )


def parse_base(settings: Settings, side: Side) -> Iterator[Parsed]:
    """Raises `GitError`."""
    with closing(Repository(settings.root, common_folder(settings.root) or settings.root)) as git:
        edits = [x for x in edits_between(git, side.start, side.end) if as_text(x.path) == x.path]
    read = _readable(settings, edits)
    if left_out := set(read[MOST_CODE_FILES:]):
        yield Notice(
            f"only {MOST_CODE_FILES} of these {len(read):,} files are searched for merge_breaks: "
            "rebase the branch that is so far behind"
        )
    now = files_at(settings, side.end, read[:MOST_CODE_FILES], MAX_BYTES)
    yield from _parse_side(settings, side, [x for x in edits if x.path not in left_out], now)


def _readable(settings: Settings, edits: Sequence[Edit]) -> list[str]:
    loader = SymbolLoader(settings)
    paths = (each.path for each in edits if has_symbols(each.path))
    return list(filter(loader.reads, paths)) if loader.options.symbols else []


def _parse_side(
    settings: Settings, side: Side, edits: Sequence[Edit], now: Mapping[str, bytes]
) -> Generator[Parsed, None, dict[str, list[str]]]:
    """Returns the definitions that it changes, by file."""
    read = set(_readable(settings, edits))
    earlier = {each.renamed_from or each.path for each in edits if each.path in read}
    old = files_at(settings, side.start, earlier, MAX_BYTES)
    symbols, written = {}, []
    for edit in edits:
        path = edit.path
        change = Change(path, edit.action, edit.renamed_to, edit.shared_with)
        if path in read:
            if edit.action != "delete" and path not in now:
                yield Notice(f"{path} is no plain file of up to {MAX_BYTES >> 10} KiB: left out")
                continue
            before, after = Version(path, old.get(path)), Version(path, now.get(path))
            _compare(change, edit, before, after)
            if edit.renamed_from:
                before = Version(path, old.get(edit.renamed_from))
            if not side.end and (names := _changed_definitions(before, after)):
                symbols[path] = names[:_MOST_NAMED]
            if lines := _new_lines(edit, before.text, after.text):
                uses = _new_uses(before, after, set(lines))
                change.imports = sorted({each.name for each in uses if each.role == "import"})
                places = sorted({(each.line, each.name) for each in uses})
                written.append(NewCode(path, after.text, lines, places))
        if change.deltas or change.imports or edit.action != "modify":
            yield Offer(changes_key(side), msgspec.json.encode(change).decode())
    if written:
        yield Draft(Writing(side, written))
    return symbols


def _compare(change: Change, edit: Edit, before: Version, after: Version) -> None:
    old, new = before.names(), after.names()
    is_mid_edit = after.has_errors and not before.has_errors
    for space, name in sorted(old.keys() | new.keys()):
        was, now = old.get((space, name)), new.get((space, name))
        if is_mid_edit and not now and (not name.isidentifier() or _names(after.text, name)):
            continue  # The error may only hide it.
        if (was and (was.entries, was.signatures)) != (now and (now.entries, now.signatures)):
            if was and not was.line:
                was.line = _line_of(name, edit, before.text)
            change.deltas.append(Delta(space, name, was, now))
    for reader in filter(None, (before.reader, after.reader)):
        change.offers += reader.offers


def _names(text: str, name: str) -> bool:
    return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def _line_of(name: str, edit: Edit, before: str) -> int:
    """An import or a field has no line of its own, so it is sought among those that changed."""
    lines = before.split("\n")
    changed = list(_numbers(edit.base_lines, len(lines)))
    return next((at for at in changed if _names(lines[at - 1], name)), next(iter(changed), 0))


def _changed_definitions(before: Version, after: Version) -> list[str]:
    was, now = before.code(), after.code()
    return sorted(each for each in was.keys() | now.keys() if was[each] != now[each])


def _new_lines(edit: Edit, before: str, after: str) -> list[int]:
    """Those that the side wrote, and did not just move or indent."""
    lines = [each.strip() for each in after.split("\n")]
    added = Counter(lines) - Counter(each.strip() for each in before.split("\n"))
    return [at for at in _numbers(edit.lines, len(lines)) if lines[at - 1] in added]


def _numbers(ranges: list[int], count: int) -> Iterator[int]:
    for first, last in zip(ranges[::2], ranges[1::2], strict=True):
        yield from range(first, min(last, count) + 1)


def _new_uses(before: Version, after: Version, lines: set[int]) -> list[Use]:
    """A use that was there already is the other side's to update, even on a line that changed."""
    known = before.uses()
    grown = (uses for key, uses in after.uses().items() if len(uses) > len(known[key]))
    return [use for uses in grown for use in uses if use.line in lines]
