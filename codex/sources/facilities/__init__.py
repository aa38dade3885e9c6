"""Facilities: their configuration, what explorations found, and the code that relies on them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from codex.sources.base import BaseLoader, Draft, Linked, Lookup, Offer, Parsed, Source
from codex.sources.facilities.layout import SCRIPT_SUFFIXES, sites
from codex.sources.listing import Listing
from codex.support.text import NotTextError, read_text

_READ_IN_THE_WORKSPACE = (*SCRIPT_SUFFIXES, ".md", ".rst")


class FacilityLoader(BaseLoader):
    """A facility is one source, because a later record can retract what an earlier one said."""

    name = "facility"
    version = 2
    tables = ("facility",)

    def find(self, listing: Listing) -> Iterable[Source]:
        return [site.source for site in sites(self.settings, listing)]

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.facilities.graph import records
        from codex.sources.facilities.knowledge import read_knowledge
        from codex.sources.facilities.layout import Site
        from codex.sources.signals.offers import FACILITIES, offer

        knowledge = read_knowledge(Site.of(self.settings, source))
        name, signals = knowledge.config.id, knowledge.signals
        yield from knowledge.notices
        yield Offer(FACILITIES, name)
        for record in records(knowledge):
            yield record
            if record["type"] == "MDSplusTree" or (
                record["type"] == "Package" and record.get("available")
            ):
                yield offer(name, record["id"].partition(":")[0], record["id"].rpartition("#")[2])
        yield from (offer(name, "signal", key) for key in signals.reported)
        for tag, nodes in signals.tags.items():
            yield from (offer(name, "tag", tag, key) for key in nodes.values())
        for tree, keys in signals.subtrees.items():
            yield from (offer(name, "mounts", tree, key) for key in keys)


class FacilityUseLoader(BaseLoader):
    """Links the workspace's files to the trees, signals and facility packages that they use."""

    name = "facility-use"
    version = 2
    precedence = 20
    essential = False
    tables = ("facility",)
    consults = (FacilityLoader.name,)

    def find(self, listing: Listing) -> Iterable[Source]:
        if not sites(self.settings, listing):
            return []
        read = (path for path in listing.free if path.lower().endswith(_READ_IN_THE_WORKSPACE))
        return [Source.of(path) for path in read]

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.facilities.workspace import draft_of

        with suppress(NotTextError):
            text = read_text(self.settings.root / source.name, source.name, keep_conflicts=True)
            if found := draft_of(source.name, text):
                yield Draft(found)

    def link(self, source: Source, draft: Any, lookup: Lookup) -> Iterable[Linked]:
        from codex.sources.facilities.workspace import link_file

        return link_file(source.name, draft, lookup)


LOADERS = [FacilityLoader, FacilityUseLoader]
