"""Facilities: their configuration, what explorations found, and the code that relies on them."""

from collections.abc import Iterable
from typing import Any

from codex.model.generated import make
from codex.model.records import place
from codex.sources.base import BaseLoader, Draft, Linked, Lookup, Offer, Parsed, Source
from codex.sources.facilities.layout import SCRIPT_SUFFIXES, sites
from codex.sources.listing import Listing
from codex.support.text import read_text


class FacilityLoader(BaseLoader):
    """A facility is one source, because a later record can retract what an earlier one said."""

    name = "facility"
    tables = ("facility",)

    def find(self, listing: Listing) -> Iterable[Source]:
        return [site.source for site in sites(self.settings, listing)]

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.facilities.graph import records
        from codex.sources.facilities.knowledge import read_knowledge
        from codex.sources.facilities.layout import Site

        knowledge = read_knowledge(Site.of(self.settings, source))
        yield from knowledge.notices
        for record in records(knowledge):
            yield record
            if record["type"] == "MDSplusTree" or (
                record["type"] == "Package" and record.get("available")
            ):
                kind = record["id"].partition(":")[0]
                yield Offer(_offer_key(kind, record["id"].rpartition("#")[2]), record["id"])


class FacilityUseLoader(BaseLoader):
    """Links workspace code to the trees that it opens and the facility packages that it imports."""

    name = "facility-use"
    essential = False
    tables = ("facility",)
    consults = (FacilityLoader.name,)

    def find(self, listing: Listing) -> Iterable[Source]:
        if not sites(self.settings, listing):
            return []
        return [Source.of(path) for path in listing.free if path.lower().endswith(SCRIPT_SUFFIXES)]

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.facilities.scripts import uses

        script = read_text(self.settings.root / source.name, source.name, keep_conflicts=True)
        if found := uses(source.name, script):
            yield Draft(found)

    def link(self, source: Source, draft: Any, lookup: Lookup) -> Iterable[Linked]:
        for kind, name, line in draft:
            for target in lookup.offered(_offer_key(kind, name)):
                evidence = [place(source.name, line)]
                yield make.relationship(f"file:{source.name}", "USES", target, evidence=evidence)


def _offer_key(kind: str, name: str) -> str:
    return f"facility-{kind}:{name}"


LOADERS = [FacilityLoader, FacilityUseLoader]
