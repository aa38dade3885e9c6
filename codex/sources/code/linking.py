"""Turns the mentions of one file into relationships and broken links."""

import json
from collections import defaultdict
from collections.abc import Iterator

from codex.model.generated import make
from codex.model.generated.vocabulary import Relation
from codex.model.records import Record, place
from codex.sources.code import links, wiki
from codex.sources.code.languages import language_of
from codex.sources.code.layers import (
    Placing,
    declaration_key,
    layer_named,
    place_by_path,
    relation_between,
)
from codex.sources.code.mentions import IMPORT, WIKI_LINK, Broken, Mention, Referrer, Resolved

_MAX_QUOTED = 300


def link_file(mentions: list[Mention], site: Referrer) -> Iterator[Record]:
    edges: dict[tuple[Relation, str], list[Resolved]] = defaultdict(list)
    broken = set()
    for outcome in _outcomes(mentions, site):
        if isinstance(outcome, Broken):
            broken.add(outcome)
        elif outcome.path != site.path:
            edges[_relation(outcome, site), outcome.path].append(outcome)
    for (relation, target), found in edges.items():
        best = min(found, key=lambda each: (-each.confidence, each.mention.type_only))
        # An import that runs is why the link can close a cycle, so it alone is cited.
        running = [each for each in found if not each.mention.type_only]
        lines = sorted({each.mention.line for each in running or found})
        yield make.relationship(
            f"file:{site.path}",
            relation,
            f"file:{target}",
            confidence=best.confidence,
            created_by="inference",
            evidence=[place(site.path, line) for line in lines],
            rationale=_rationale(best, site),
            type_only=not running or None,
        )
    if broken:
        texts = [json.dumps(each._asdict(), ensure_ascii=False) for each in sorted(broken)]
        yield make.file(f"file:{site.path}", broken_links=texts)


def _outcomes(mentions: list[Mention], site: Referrer) -> Iterator[Resolved | Broken]:
    if imports := [mention for mention in mentions if mention.syntax == IMPORT]:
        yield from language_of(site.path).module.resolve(imports, site)
    for mention in mentions:
        if mention.syntax != IMPORT:
            yield from (wiki if mention.syntax == WIKI_LINK else links).follow(mention, site)


def _relation(found: Resolved, site: Referrer) -> Relation:
    if found.mention.syntax == IMPORT:
        return "DEPENDS_ON"
    return relation_between(_placing(site.path, site), _placing(found.path, site))


def _placing(path: str, site: Referrer) -> Placing:
    declared = site.lookup.offered(declaration_key(path))
    layer = layer_named(declared[0]) if declared else None
    return Placing(layer) if layer else place_by_path(path, site.options.layers)


def _rationale(found: Resolved, site: Referrer) -> str:
    quoted = f"`{found.mention.text[:_MAX_QUOTED]}`"
    if found.mention.syntax == IMPORT:
        parts = [quoted, found.how]
    else:
        source, target = (_placing(path, site).layer for path in (site.path, found.path))
        layers = f"from {source} to {target}" if source and target else ""
        parts = [f"{found.mention.syntax} {quoted}", found.how, layers]
    return ", ".join(filter(None, parts))
