"""Turns the facts of one file into Symbols and their relationships."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from codex.model.generated import make
from codex.model.generated.vocabulary import Relation
from codex.model.ids import MAX_ID_BYTES
from codex.model.records import Record, place
from codex.sources.code.mentions import EXACT, LIKELY, Referrer
from codex.sources.code.symbols.expressions import trees_of
from codex.sources.code.symbols.facts import Entry, Operation, symbol_id
from codex.sources.code.symbols.language import SymbolRules
from codex.sources.code.symbols.languages import rules_for
from codex.sources.code.symbols.parsing import Defined, FileFacts, Used
from codex.sources.code.symbols.resolver import Hit, Resolver

AMBIGUOUS = 0.4
SAME_PACKAGE = "same_package"
_RANK = {"type": 0, "method": 1, "macro": 2, "term": 3, "namespace": 4}


def link_symbols(draft: Any, site: Referrer) -> Iterator[Record]:
    if language := rules_for(site.path):
        yield from _Linker(msgspec.convert(draft, FileFacts), language, site).records()


class _Linker:
    def __init__(self, facts: FileFacts, language: SymbolRules, site: Referrer) -> None:
        self._facts = facts
        self._language = language
        self._site = site
        self._file = f"file:{site.path}"
        own = {(space, name): entries for space, name, entries in facts.entries}
        self._resolver = Resolver(language, site, own)
        self._trees = trees_of(facts.rows)
        self._symbols: dict[str, Defined] = {}
        self._latest = ""
        self._links: dict[tuple[str, Relation, str], dict[int, float]] = defaultdict(dict)
        self._unbound: dict[str, set[str]] = defaultdict(set)

    def records(self) -> Iterator[Record]:
        for defined in self._facts.definitions:
            self._define(defined)
        for used in self._facts.uses:
            self._use(used)
        for defined in self._facts.definitions:
            self._link_upwards(defined)
        for text, line in self._facts.dependencies:
            for module in self._resolver.module(text, self._site.path):
                if module.space and self._site.lookup.is_file(module.space):
                    self._depend(module.space, [line], EXACT)
        yield from self._nodes()
        yield from self._relationships()

    def _define(self, defined: Defined) -> None:
        """Overloads share a node, which spans the first and those that follow it directly."""
        if defined.is_declaration:
            hits, path = self._resolver.targets(self._trees[defined.itself]), self._site.path
            if bodies := [hit for hit in hits if hit.entry and not hit.entry.is_declaration]:
                elsewhere = [hit for hit in bodies if hit.entry and hit.entry.path != path]
                self._link_all(self._file, "REFERENCES", elsewhere, [defined.line])
                return
        if first := self._symbols.get(defined.dotted):
            if _RANK[first.kind] > _RANK[defined.kind]:
                first = defined
            elif self._latest == defined.dotted and first.kind == defined.kind:
                first = first._replace(end_line=max(first.end_line, defined.end_line))
            else:
                return
            defined = first._replace(doc=first.doc or defined.doc)
        self._latest = defined.dotted
        if _fits(symbol_id(self._site.path, defined.dotted)):
            self._symbols[defined.dotted] = defined

    def _use(self, used: Used) -> None:
        tree = self._trees[used.expression]
        hits = self._resolver.targets(tree)
        within = used.within if used.within in self._symbols else ""
        if not hits and tree and tree[0] == Operation.MEMBER and used.role != "import":
            self._unbound[within].add(tree[1])
        for hit in hits:
            if not (entry := hit.entry):
                continue
            confidence = _confidence(hit)
            if entry.path != self._site.path:
                self._depend(entry.path, used.lines, confidence)
            if not (target := self._id_of(entry)):
                continue
            if entry.path != self._site.path:
                self._link(self._file, "USES", target, used.lines, confidence)
            if used.role != "import":
                source = symbol_id(self._site.path, within) if within else self._file
                relation: Relation = "CALLS" if used.role == "call" else "REFERENCES"
                if source != target or relation == "CALLS":
                    self._link(source, relation, target, used.lines, confidence)

    def _link_upwards(self, defined: Defined) -> None:
        """A type implements its bases, and a method those that it overrides."""
        if defined.dotted not in self._symbols:
            return
        resolver, itself = self._resolver, self._trees[defined.itself]
        hits: list[Hit] = []
        if defined.kind == "type":
            resolver.targets(itself)
            own = [each for each in resolver.value(itself) if each.name == defined.name]
            hits = [Hit(base.entry) for thing in own for base in resolver.bases(thing)]
        elif defined.kind == "method" and defined.name not in self._language.constructors:
            count = defined.parameters if self._language.has_overloads else -1
            hits = resolver.overridden(itself[2][0], defined.name, count)
            if self._language.has_implicit_interfaces and "." in defined.dotted:
                hits += resolver.satisfied(itself[2][0], defined.name, defined.parameters)
        source = symbol_id(self._site.path, defined.dotted)
        self._link_all(source, "IMPLEMENTS", hits, [defined.line])

    def _id_of(self, entry: Entry) -> str | None:
        if not entry.dotted or (
            entry.path == self._site.path and entry.dotted not in self._symbols
        ):
            return None
        found = symbol_id(entry.path, entry.dotted)
        return found if _fits(found) else None

    def _link_all(self, source: str, relation: Relation, hits: list[Hit], lines: list[int]) -> None:
        for hit in hits:
            if hit.entry and (target := self._id_of(hit.entry)) and target != source:
                self._link(source, relation, target, lines, _confidence(hit))

    def _depend(self, path: str, lines: Iterable[int], confidence: float) -> None:
        if self._language.links_files and path != self._site.path:
            self._link(self._file, "DEPENDS_ON", f"file:{path}", lines, confidence)

    def _link(
        self, source: str, relation: Relation, target: str, lines: Iterable[int], confidence: float
    ) -> None:
        found = self._links[source, relation, target]
        for line in lines:
            found[line] = max(confidence, found.get(line, 0))

    def _nodes(self) -> Iterator[Record]:
        path = self._site.path
        for dotted, each in self._symbols.items():
            node, evidence = symbol_id(path, dotted), [place(path, each.line)]
            yield make.symbol(
                node,
                name=dotted if dotted.endswith(each.name) else _renamed(dotted, each.name),
                kind=each.kind,
                path=path,
                line=each.line,
                end_line=each.end_line,
                text=each.doc or None,
                unbound=sorted(self._unbound.get(dotted, ())) or None,
                evidence=evidence,
            )
            yield make.relationship(
                self._file, "DEFINES", node, confidence=EXACT, evidence=evidence
            )
        if names := self._unbound.get(""):
            yield make.file(self._file, unbound=sorted(names))

    def _relationships(self) -> Iterator[Record]:
        site = self._site
        for (source, relation, target), lines in self._links.items():
            is_inside = relation == "DEPENDS_ON" and self._language.same_package(
                site, target.removeprefix("file:")
            )
            yield make.relationship(
                source,
                relation,
                target,
                confidence=max(lines.values()),
                evidence=[place(site.path, line) for line in sorted(lines)],
                kind=SAME_PACKAGE if is_inside else None,
            )


def _renamed(dotted: str, name: str) -> str:
    owner, dot, _ = dotted.rpartition(".")
    return owner + dot + name


def _confidence(hit: Hit) -> float:
    return AMBIGUOUS if hit.is_guess else LIKELY if hit.is_by_receiver else EXACT


def _fits(node: str) -> bool:
    return len(node) * 4 <= MAX_ID_BYTES or len(node.encode(errors="replace")) <= MAX_ID_BYTES
