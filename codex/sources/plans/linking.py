"""Makes records of a document, once the workspace has settled who holds each number."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from codex.model.generated import make
from codex.model.records import Record, place
from codex.sources.base import Lookup
from codex.sources.plans.draft import Document, Feature
from codex.sources.plans.layout import agent_number, is_archived, split_name
from codex.sources.plans.naming import Names, member_id, share_out
from codex.sources.plans.references import Resolver


def link_document(file: str, draft: object, lookup: Lookup, plans: str) -> Iterator[Record]:
    document = msgspec.convert(draft, Document)
    names = Names(lookup, plans)
    plan_id = names.plan(document.folder).id
    archived = is_archived(document.folder, plans)

    if document.kind == "plan":
        own_id = plan_id
        yield make.plan(plan_id, **document.slots, path=file, line=1)
        yield from _features(document.features, plan_id, file, archived)
    else:
        own_id, lost = names.agent(document.folder, file)
        number = agent_number(split_name(file).digits)
        evidence = [place(file, 1)]
        yield make.agent(
            own_id,
            **document.slots,
            number=number,
            line=1,
            duplicate_of=lost,
            path=file,
            archived=archived,
            evidence=evidence,
        )
        yield make.relationship(plan_id, "CONTAINS", own_id, evidence=evidence)

    resolver = Resolver(document, names, lookup)
    for edge in document.edges:
        if target := resolver.target(edge):
            yield make.relationship(
                own_id,
                edge.relation,
                target,
                confidence=edge.confidence,
                action=edge.action,
                evidence=[place(file, edge.line)],
            )


def _features(features: list[Feature], plan_id: str, file: str, archived: bool) -> Iterator[Record]:
    by_number = defaultdict(list)
    for feature in features:
        by_number[feature.number].append(feature)
    for number, rivals in by_number.items():
        identities = share_out(member_id("feature", plan_id, number), [""] * len(rivals))
        for feature, (own_id, lost) in zip(rivals, identities, strict=True):
            evidence = [place(file, feature.slots["line"])]
            yield make.feature(
                own_id,
                **feature.slots,
                number=number,
                duplicate_of=lost,
                path=file,
                archived=archived,
                evidence=evidence,
            )
            yield make.relationship(plan_id, "CONTAINS", own_id, evidence=evidence)
