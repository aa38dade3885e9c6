"""Why the new code of one file would stop working with the changes of another side."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from codex.errors import InputError
from codex.model.records import place
from codex.sources.branches.symbol_changes import (
    Change,
    Delta,
    NewCode,
)
from codex.sources.code.languages import language_of
from codex.sources.code.mentions import IMPORT, Mention, Referrer
from codex.sources.code.symbols.entries import entries_of
from codex.sources.code.symbols.expressions import trees_of
from codex.sources.code.symbols.facts import BASE, WILDCARD, Entry, Operation, Parameter, Tree, Use
from codex.sources.code.symbols.reader import Reader
from codex.sources.code.symbols.resolver import Hit, Resolver

_ANY_MEMBER = "__getattr__"


class Cause(NamedTuple):
    kind: str
    name: str
    where: str
    told: str


class MergedFile:
    def __init__(
        self, code: NewCode, reader: Reader, theirs: list[Change], alone: Referrer, merged: Referrer
    ) -> None:
        self._code, self._reader, self._theirs = code, reader, theirs
        self._sites = alone, merged
        self._new, self._new_uses = set(code.lines), set(code.uses)
        self._deltas = [(change, delta) for change in theirs for delta in change.deltas]
        self._deleted = {each.path: each for each in theirs if each.action == "delete"}
        self._asked: list[Tree] = []
        """A resolver knows a tree by its address, so none may be freed before it."""
        own = entries_of(reader)[0]
        self._before = Resolver(reader.language, alone, own)
        self._after = Resolver(reader.language, merged, self._with_their_changes(own))

    def breaks(self) -> list[tuple[Cause, list[int]]]:
        """The lines that call or mention it come before those that import it."""
        if self._code.path in self._deleted:
            return []  # Git itself moves these lines, or stops at them.
        found: dict[Cause, set[tuple[bool, int]]] = defaultdict(set)
        trees = trees_of(self._reader.rows)
        for use in self._reader.uses:
            is_new = (use.line, use.name) in self._new_uses
            if is_new and (cause := self._cause(use, trees[use.expression])):
                found[cause].add((use.role == "import", use.line))
        for path, line in self._lost_imports():
            found[self._file_cause(self._deleted[path])].add((True, line))
        return [
            (cause, list(dict.fromkeys(line for _, line in sorted(lines))))
            for cause, lines in sorted(found.items())
            if not any(cause.name.startswith(f"{each.name}.") for each in found)
        ]

    def _with_their_changes(
        self, own: dict[tuple[str, str], list[Entry]]
    ) -> dict[tuple[str, str], list[Entry]]:
        merged = dict(own)
        for change, delta in self._deltas:
            key = delta.space, delta.name
            ours = msgspec.json.encode(own[key]).decode() if key in own else None
            if change.path == self._code.path and ours == (delta.before and delta.before.entries):
                text = delta.after.entries if delta.after else "[]"
                merged[key] = msgspec.json.decode(text, type=list[Entry])
        return merged

    def _cause(self, use: Use, tree: Tree) -> Cause | None:
        before = _bound(self._before.targets(tree))
        if not before:
            return None
        after = _bound(self._after.targets(tree))
        if not after or (_has_body(before) and not _has_body(after)):
            return None if self._may_resolve(tree) else self._loss(use, tree, before[0])
        return self._misfit(use, tree, before, after) if use.arguments is not None else None

    def _may_resolve(self, tree: Tree) -> bool:
        """Whether its owner has come to make up members as the program runs."""
        return tree[0] == Operation.MEMBER and bool(_bound(self._member(tree[2][0], _ANY_MEMBER)))

    def _member(self, owner: Tree, name: str) -> list[Hit]:
        self._asked.append((Operation.MEMBER, name, [owner], 0, -1))
        return self._after.targets(self._asked[-1])

    def _loss(self, use: Use, tree: Tree, hit: Hit) -> Cause | None:
        entry = hit.entry
        if entry and not entry.dotted and not self._reader.language.links_files:
            return None  # A field that is no longer seen may still be set.
        home = entry.path if entry else hit.value[0].space.partition("::")[0]
        if entry and use.role != "import" and self._imports_anew(entry):
            return None
        if home in self._deleted:
            return self._file_cause(self._deleted[home])
        lost = [
            (change, delta)
            for change, delta in self._deltas
            if delta.before and not (delta.after and delta.after.has_body >= delta.before.has_body)
        ]
        itself = [
            (change, delta)
            for change, delta in lost
            if entry
            and delta.before
            and (change.path, delta.before.dotted) == (home, entry.dotted)
            and (entry.dotted or delta.name == use.name)
        ]
        on_the_way = [(change, delta) for change, delta in lost if delta.name == use.name]
        causes = (self._name_cause(*each) for each in itself + on_the_way)
        return next(causes, None) or self._hiding(use, tree)

    def _hiding(self, use: Use, tree: Tree) -> Cause | None:
        """It still exists, but a list of exports, a wildcard or a base no longer brings it."""
        spaces = {delta.space for _, delta in self._deltas if delta.name == use.name}
        for space in spaces:
            hits = self._member((Operation.SPACE, space, [], 0, -1), use.name)
            if any(hit.value and hit.value[0].is_outside for hit in hits):
                return None  # It now comes from a library.
        owners = self._after.value(tree[2][0]) if tree[0] == Operation.MEMBER else None
        if owners is not None and not any(each.space for each in owners):
            return None  # Only its receiver's type is no longer known.
        is_member = bool(owners and owners[0].entry and owners[0].entry.kind == "type")
        for sought in (use.name, BASE if is_member else WILDCARD):
            for change, delta in self._deltas:
                if delta.name == sought and delta.before:
                    where = place(change.path, delta.before.line or None)
                    return Cause("removed", use.name, where, f"stops offering {use.name} ({where})")
        return None

    def _imports_anew(self, entry: Entry) -> bool:
        """Whether they moved it, and in this same file mended the import that the new code uses."""
        name = entry.dotted.partition(".")[0]
        is_moved = any(d.name == name and not d.before for _, d in self._deltas)
        return is_moved and any(
            each.path == self._code.path and name in each.imports for each in self._theirs
        )

    def _file_cause(self, change: Change) -> Cause:
        path, to = change.path, change.renamed_to
        told = f"moves {path} to {to}" if to else f"removes {path}"
        return Cause("moved" if to else "removed", path, path, told)

    def _name_cause(self, change: Change, lost: Delta) -> Cause:
        if change.action == "delete" or lost.before is None:
            return self._file_cause(change)
        name, line = lost.before.dotted or lost.name, lost.before.line
        where = place(change.path, line or None)
        added = [
            (c, d, d.after) for c, d in self._deltas if d.after and d.after.dotted and not d.before
        ]
        if homes := [other.path for other, _, after in added if after.dotted == name]:
            to = "another namespace" if change.path in homes else homes[0]
            return Cause("moved", name, where, f"moves {name} ({where}) to {to}")
        siblings = [after for c, d, after in added if c is change and d.space == lost.space]
        alike = [
            x for x in siblings if lost.before.dotted and x.signatures == lost.before.signatures
        ]
        if renamed := min(alike, key=lambda each: abs(each.line - line), default=None):
            return Cause("renamed", name, where, f"renames {name} ({where}) to {renamed.dotted}")
        return Cause("removed", name, where, f"removes {name} ({where})")

    def _misfit(self, use: Use, tree: Tree, before: list[Hit], hits: list[Hit]) -> Cause | None:
        """A call that one of the old signatures took, and none of the new ones takes."""
        called = [hit.entry for hit in hits if hit.entry]
        for name in self._reader.language.constructors if _has_type(called) else ():
            called += [hit.entry for hit in self._member(tree, name) if hit.entry]
        changed = [
            [(c, d) for c, d in self._deltas if _is_signature_of(c, d, entry)] for entry in called
        ]
        if not all(found or e.kind == "type" for e, found in zip(called, changed, strict=True)):
            return None
        deltas = [each for found in changed for each in found]
        earlier = called + [hit.entry for hit in before if hit.entry]  # It may have moved too.
        old = [
            each
            for c, d in self._deltas
            if d.before and any(_is_signature_of(c, d, entry) for entry in earlier)
            for each in d.before.signatures
        ]
        new = [each for _, d in deltas if d.after for each in d.after.signatures]
        is_lenient = self._reader.language.family == "js"
        faults = [_fault(each, use, is_lenient) for each in new]
        if not (faults and all(faults)) or all(
            _fault(each, use, is_lenient) for each in old or [()]
        ):
            return None
        change, after = next((c, d.after) for c, d in deltas if d.after and d.after.signatures)
        where = place(change.path, after.line)
        return Cause("signature", after.dotted, where, f"{faults[0]} {after.dotted} ({where})")

    def _lost_imports(self) -> Iterator[tuple[str, int]]:
        """Imports of whole files that they remove."""
        if not self._deleted:
            return
        path = self._code.path
        for text, line in self._reader.dependencies:
            before, after = (each.module(text, path) for each in (self._before, self._after))
            if line in self._new and not any(each.space for each in after):
                yield from ((each.space, line) for each in before if each.space in self._deleted)
        if language_of(path).has_imports_read:
            module = language_of(path).module
            with suppress(InputError):
                read = module.read(self._code.text, path)
                imports = [m for m in read if isinstance(m, Mention) and m.syntax == IMPORT]
                alone, merged = (list(module.resolve(imports, site)) for site in self._sites)
                kept = {each.mention for each in merged}
                for each in alone:
                    is_lost = each.path in self._deleted and each.mention not in kept
                    if is_lost and each.mention.line in self._new:
                        yield each.path, each.mention.line


def _bound(hits: Iterable[Hit]) -> list[Hit]:
    return [hit for hit in hits if hit.entry or (hit.value and hit.value[0].space)]


def _has_body(hits: Iterable[Hit]) -> bool:
    return any(not (hit.entry and hit.entry.is_declaration) for hit in hits)


def _has_type(entries: Iterable[Entry]) -> bool:
    return any(each.kind == "type" for each in entries)


def _is_signature_of(change: Change, delta: Delta, entry: Entry) -> bool:
    """Its own, that of its prototype in any file, or for a type that of its constructor."""
    named = delta.after or delta.before
    if named is None or not named.signatures:
        return False
    if entry.kind == "type":
        is_constructor = delta.name == entry.dotted.rpartition(".")[2]
        return is_constructor and named.dotted.startswith(f"{entry.dotted}.")
    return named.dotted == entry.dotted and (change.path == entry.path or not named.has_body)


def _fault(parameters: Sequence[Parameter], call: Use, ignores_extra: bool) -> str:
    """Why the call does not fit, in words that the function's name completes."""
    positional = [each for each in parameters if not each.keyword_only and not each.variadic]
    passed = {*map(id, positional[: call.arguments])}
    for each in parameters:
        if each.required and id(each) not in passed and each.name not in call.keywords:
            return f"adds the required parameter `{each.name}` to"
    open_ends = {each.keyword_only for each in parameters if each.variadic}
    if (call.arguments or 0) > len(positional) and False not in open_ends and not ignores_extra:
        return "removes a parameter of"
    unknown = [name for name in call.keywords if all(name != each.name for each in parameters)]
    return f"removes the parameter `{unknown[0]}` of" if unknown and True not in open_ends else ""
