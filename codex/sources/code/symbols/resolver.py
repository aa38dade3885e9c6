"""Works out what the expressions of one file name, through the entries that all files offer."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import msgspec

from codex.sources.code.mentions import Referrer
from codex.sources.code.symbols.facts import (
    BASE,
    KINDS,
    REQUIRED,
    SELF,
    WILDCARD,
    Entry,
    Operation,
    Tree,
    extension_space,
)
from codex.sources.code.symbols.language import SymbolRules

_NEVER_GENERIC = frozenset((Operation.NAME, Operation.SPACE, Operation.MODULE))
_MAX_DEPTH = 60
_MAX_THINGS = 8
_MAX_STEPS = 20_000  # For one use. Hostile types could otherwise take exponential time.


class Thing(NamedTuple):
    """A module, type or function of the workspace, or with neither space nor entry a library's."""

    name: str
    space: str = ""
    entry: Entry | None = None
    arguments: "tuple[Value, ...]" = ()
    given: "Given | None" = None
    """For a method, the type arguments of its receiver."""
    is_outside: bool = False
    """It was imported from outside the workspace."""


Value = tuple[Thing, ...]
"""Everything that an expression may be. It is empty when nothing is known."""
Given = Mapping[str, Value]


class Hit(NamedTuple):
    """What a name was found to be: an entry, or with none a module or a library's thing."""

    entry: Entry | None
    given: Given | None = None
    value: Value = ()
    is_by_receiver: bool = False
    is_guess: bool = False


def offer_key(family: str, space: str, name: str) -> str:
    return f"{family} {space} {name}"


class Resolver:
    def __init__(
        self, language: SymbolRules, site: Referrer, own: Mapping[tuple[str, str], list[Entry]]
    ) -> None:
        """`own` has the entries of this file, including those that it does not offer."""
        self._language = language
        self._site = site
        self._own = own
        self._narrowed = language.visibility(site) if language.visibility else None
        self._own_prefix = f"{site.path}::"
        self._entries: dict[tuple[str, str], Sequence[Entry]] = {}
        self._values: dict[int, Value] = {}
        self._hits: dict[int, list[Hit]] = {}
        self._modules: dict[tuple[str, str], Value] = {}
        self._bases: dict[str, Value] = {}
        self._open: set[int] = set()
        self._steps = 0

    def targets(self, tree: Tree) -> list[Hit]:
        """What a use names."""
        self._steps = 0
        return self._named(tree, None)

    def value(self, tree: Tree, given: Given | None = None) -> Value:
        if tree is None:
            return ()
        key = id(tree)
        if given and tree[0] in _NEVER_GENERIC:
            given = None
        if not given and (known := self._values.get(key)) is not None:
            return known
        self._steps += 1
        if key in self._open or len(self._open) > _MAX_DEPTH or self._steps > _MAX_STEPS:
            return ()
        self._open.add(key)
        value = self._evaluated(tree, given)[:_MAX_THINGS]
        self._open.discard(key)
        if not given and (value or not self._open):  # A cycle may have hidden it for now.
            self._values[key] = value
        return value

    def module(self, text: str, path: str) -> Value:
        if (known := self._modules.get((text, path))) is None:
            spaces = self._language.modules(text, self._site._replace(path=path))
            known = tuple(Thing(text, space) for space in spaces)
            known = self._modules[text, path] = known or (Thing(text, is_outside=True),)
        return known

    def bases(self, thing: Thing) -> Value:
        """The workspace's own come first."""
        if not thing.arguments and (known := self._bases.get(thing.space)) is not None:
            return known
        given = _given(thing, thing) if thing.arguments else None
        values = [self.value(entry.value, given) for entry in self._members(thing, BASE)]
        found = tuple(sorted(chain.from_iterable(values), key=lambda base: not base.space))
        if thing.entry and not thing.arguments and (all(values) or not self._open):
            self._bases[thing.space] = found
        return found

    def satisfied(self, owner: Tree, name: str, arguments: int) -> list[Hit]:
        """This method in each interface that `owner` satisfies without saying so.

        It is a guess where `owner` has only half or more of the methods, as a part for embedding.
        """
        hits = []
        for entry in self.entries(REQUIRED, name):
            _, names, (method,), _, _ = entry.value
            self._steps = 0
            has = [bool(self._find_in(owner, (each, 0, -1), None)) for each in names.split()]
            if all(has) or sum(has) > max(1, (len(has) - 1) // 2):
                hits += [
                    Hit(hit.entry, is_by_receiver=True, is_guess=not all(has))
                    for hit in self._named(method, None)
                    if hit.entry and _takes(hit.entry, arguments)
                ]
        return hits

    def overridden(self, owner: Tree, name: str, arguments: int) -> list[Hit]:
        """The nearest method of this name above `owner`, along each of its bases."""
        self._steps = 0
        return [
            hit
            for thing in self.value(owner)
            for base in self.bases(thing)
            for hit in self._find(base, (name, 0, arguments), base, {thing.space})
            if hit.entry and hit.entry.kind == "method" and _takes(hit.entry, arguments)
        ]

    def _evaluated(self, tree: Tree, given: Given | None) -> Value:
        operation, text, operands, _, position = tree
        if operation in (Operation.NAME, Operation.MEMBER):
            return _joined(map(self._value_of, self._named(tree, given)))
        if operation == Operation.SPACE:
            return (Thing("", text),)
        if operation == Operation.MODULE:
            return self.module(text, operands[0][1]) if operands[0] else ()
        if operation == Operation.PARAMETER:
            return (given and given.get(text)) or self.value(operands[0], given)
        values = [self.value(each, given) for each in operands]
        if operation == Operation.CALL:
            return _joined(map(self._result, values[0]))
        if operation == Operation.APPLY:
            return _joined(self._applied(each, tuple(values[1:])) for each in values[0])
        if operation == Operation.LIBRARY:
            return (Thing(text, arguments=tuple(values)),)
        if operation == Operation.ELEMENT:
            return _joined(self._element(each, position, set()) for each in values[0])
        if operation == Operation.BASES:
            return _joined(map(self.bases, values[0]))
        if operation == Operation.FIRST:
            ours = (
                value for value in values if any(t.space or t.entry or t.arguments for t in value)
            )
            return next(ours, None) or next(filter(None, values), ())
        return _joined(values)

    def _named(self, tree: Tree, given: Given | None) -> list[Hit]:
        if tree is None:
            return []
        operation, name, operands, want, arguments = tree
        if operation not in (Operation.NAME, Operation.MEMBER):
            return [Hit(None, value=self.value(tree, given))]
        if not given and (known := self._hits.get(id(tree))) is not None:
            return known
        hits = self._find_in(operands[0], (name, want, arguments), given)
        if hits and not given:
            self._hits[id(tree)] = hits
        if not hits and operation == Operation.NAME:
            return [Hit(None, value=(Thing(name),))]
        return hits

    def _find_in(self, owner: Tree, sought: tuple[str, int, int], given: Given | None) -> list[Hit]:
        pending = [owner]
        while pending:
            owner = pending.pop()
            if owner and owner[0] == Operation.FIRST:
                pending += reversed(owner[2])
                continue
            hits: list[Hit] = []
            for thing in self.value(owner, given):
                hits += self._find(thing, sought, thing, set())
                if hits and owner[0] == Operation.BASES:
                    break
            if hits and (not pending or not all(map(_is_outside, hits))):
                return hits
        return []

    def _find(
        self,
        thing: Thing,
        sought: tuple[str, int, int],
        receiver: Thing,
        seen: set[str],
        by_wildcard: bool = False,
    ) -> list[Hit]:
        self._steps += 1
        if not thing.space:
            return self._in_library(thing, sought, seen)
        if thing.space in seen or len(seen) > 2 * _MAX_DEPTH or self._steps > _MAX_STEPS:
            return []
        seen.add(thing.space)
        name, want, arguments = sought
        is_type = thing.entry is not None and thing.entry.kind == "type"
        entries = self._members(thing, name)
        if entries:
            entries = [
                each
                for each in entries
                if (each.kind is None or each.kind in KINDS[want])
                and not (by_wildcard and each.is_private)
            ]
        fitting = [each for each in entries if _takes(each, arguments)]
        if fitting and len(fitting) < len(entries):
            fitting += _bodies(fitting, entries)
        given = _given(thing, receiver) if is_type and entries else None
        if fitting and (hits := self._hits_of(fitting, want, given)):
            return hits
        inherited = self.bases(thing) if is_type else self._wildcards(thing, by_wildcard)
        for position, each in enumerate(inherited, 1):
            # In a diamond, the shared base comes after all that derive from it.
            shared = self._ancestors(inherited[position:]) - seen if is_type else set()
            seen |= shared
            hits = self._find(each, sought, receiver, seen, not is_type)
            seen -= shared
            if hits and not _is_outside(hits[0]):
                return hits
        if entries and not fitting:
            return self._hits_of(entries, want, given)
        if thing.entry is None and thing.name and not by_wildcard:
            return [Hit(None, value=value) for value in self._submodule(thing, name)]
        return []

    def _wildcards(self, thing: Thing, by_wildcard: bool) -> Value:
        return _joined(
            self.value(each.value)
            for each in self.entries(thing.space, WILDCARD)
            if not (by_wildcard and each.is_private)
        )

    def _ancestors(self, things: Value) -> set[str]:
        found: set[str] = set()
        pending = [each for each in things if each.space]
        while pending and len(found) < _MAX_DEPTH:
            for base in self.bases(pending.pop()):
                if base.space and base.space not in found:
                    found.add(base.space)
                    pending.append(base)
        return found

    def _submodule(self, module: Thing, name: str) -> Iterable[Value]:
        if spaces := tuple(self._language.submodules(module.space, name, self._site)):
            yield tuple(Thing(name, space) for space in spaces)

    def _in_library(self, thing: Thing, sought: tuple[str, int, int], seen: set[str]) -> list[Hit]:
        name, arguments = sought[0], thing.arguments
        if self._language.has_extensions and thing.name:
            added = [
                each
                for each in self.entries(extension_space(thing.name), name)
                if each.kind in KINDS[sought[1]] and _is_library(self.value(each.owner))
            ]
            if added:
                return self._hits_of(added, sought[1], _given(thing, thing))
        if not arguments:
            return [Hit(None, value=(Thing(name, is_outside=True),))] if thing.is_outside else []
        if thing.name in self._language.wrappers:
            inner = [hit for each in arguments[0] for hit in self._find(each, sought, each, seen)]
            if inner:
                return inner
        match self._language.library.get(name):
            case "same":
                value: Value = (thing,)
            case "first":
                value = arguments[0]
            case "last":
                value = arguments[-1]
            case "firsts":
                value = (Thing("", arguments=arguments[:1]),)
            case "lasts":
                value = (Thing("", arguments=arguments[-1:]),)
            case "pairs":
                value = (Thing("", arguments=((Thing("", arguments=arguments),),)),)
            case _:
                return []
        return [Hit(None, value=value)]

    def _hits_of(self, entries: Sequence[Entry], want: int, given: Given | None) -> list[Hit]:
        is_guess = False
        if len(entries) > 1:
            entries = [each for each in entries if not each.is_declaration] or entries
            if len({each.path for each in entries}) > 1:
                entries = [each for each in entries if each.path == self._site.path] or (
                    self._language.choose(entries, self._site)
                )
                is_guess = len({each.path for each in entries}) > 1
                is_guess &= not self._language.has_variants
        hits = []
        for entry in entries[:_MAX_THINGS]:
            if entry.kind is not None:
                hits.append(Hit(entry, given, (), given is not None, is_guess))
            elif id(entry) not in self._open and len(self._open) < _MAX_DEPTH:
                self._open.add(id(entry))
                found = self._named(entry.value, None)
                self._open.discard(id(entry))
                hits += [hit for hit in found if not hit.entry or hit.entry.kind in KINDS[want]]
        return hits

    def _value_of(self, hit: Hit) -> Value:
        entry = hit.entry
        if entry is None:
            return hit.value
        if entry.kind == "term" or entry.is_property:
            return self.value(entry.value, hit.given)
        name = entry.dotted.rpartition(".")[2]
        itself = (Thing(name, entry.space, entry, (), hit.given),)
        if entry.kind == "type" and entry.value and not entry.type_parameters:
            return self.value(entry.value, hit.given) or itself
        return itself

    def _applied(self, thing: Thing, arguments: tuple[Value, ...]) -> Value:
        thing = thing._replace(arguments=arguments, is_outside=False)
        if thing.entry and thing.entry.kind == "type" and thing.entry.value:
            return self.value(thing.entry.value, _given(thing, thing))
        return (thing,)

    def _result(self, thing: Thing) -> Value:
        entry = thing.entry
        if entry is None:
            return (thing,) if thing.arguments or thing.space else ()
        if entry.kind in ("method", "macro"):
            explicit = dict(zip(entry.type_parameters, thing.arguments, strict=False))
            return self.value(entry.value, {**(thing.given or {}), **explicit})
        return (thing,)

    def _element(self, thing: Thing, position: int, seen: set[str]) -> Value:
        if not thing.space:
            fits = -len(thing.arguments) <= position < len(thing.arguments)
            return thing.arguments[position] if fits else ()
        if thing.space in seen or len(seen) > _MAX_DEPTH:
            return ()
        seen.add(thing.space)
        return _joined(self._element(base, position, seen) for base in self.bases(thing))

    def _members(self, thing: Thing, name: str) -> Sequence[Entry]:
        entries = self.entries(thing.space, name)
        if not (self._language.has_extensions and thing.entry and thing.entry.kind == "type"):
            return entries
        added = self.entries(extension_space(thing.name), name)
        return [
            *entries,
            *(e for e in added if any(t.space == thing.space for t in self.value(e.owner))),
        ]

    def entries(self, space: str, name: str) -> Sequence[Entry]:
        key = (space, name)
        if (known := self._entries.get(key)) is None:
            known = self._own.get(key, ())
            if space != self._site.path and not space.startswith(self._own_prefix):
                offered = self._site.lookup.offered(offer_key(self._language.family, space, name))
                others = (entry for text in offered for entry in _decoded(text))
                known = [*known, *(each for each in others if each.path != self._site.path)]
                if offered and self._narrowed:
                    known = self._narrowed(known)
            self._entries[key] = known
        return known


_decoded = lru_cache(maxsize=20_000)(msgspec.json.Decoder(list[Entry]).decode)


def _given(thing: Thing, receiver: Thing) -> Given:
    names = thing.entry.type_parameters if thing.entry else ()
    return {SELF: (receiver,), **dict(zip(names, thing.arguments, strict=False))}


def _takes(entry: Entry, arguments: int) -> bool:
    return arguments < 0 or not entry.arity or entry.arity[0] <= arguments <= entry.arity[1]


def _bodies(fitting: Sequence[Entry], entries: Sequence[Entry]) -> list[Entry]:
    """Those of prototypes that fit a call only by their default arguments."""
    if not all(each.is_declaration for each in fitting):
        return []
    bodies = [each for each in entries if not each.is_declaration]
    counts = {each.arity[1] for each in fitting if each.arity}
    return [each for each in bodies if each.arity and each.arity[1] in counts] or bodies


def _is_library(value: Value) -> bool:
    return bool(value) and not any(each.space or each.entry for each in value)


def _is_outside(hit: Hit) -> bool:
    return bool(hit.value) and hit.value[0].is_outside


def _joined(values: Iterable[Value]) -> Value:
    joined: Value = ()
    for value in values:
        if not joined:
            joined = value
        elif value is not joined:
            known = {(each.name, each.space) for each in joined if not each.arguments}
            joined += tuple(
                each
                for each in value
                if (each.entry and not each.space)
                or each.arguments
                or (each.name, each.space) not in known
            )
    return joined
