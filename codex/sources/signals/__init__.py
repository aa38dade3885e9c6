"""Signals: their names, the trees that hold them, the code that reads them, and their mappings."""

from collections.abc import Iterable
from typing import Any

from codex.sources.base import BaseLoader, Linked, Lookup, Parsed, Source
from codex.sources.listing import Listing
from codex.support.text import read_text


class MappingLoader(BaseLoader):
    """Reads `facilities/mappings/*.yaml`, which tie signals to IMAS paths."""

    name = "signal-mapping"
    precedence = 15
    consults = ("facility",)

    def find(self, listing: Listing) -> Iterable[Source]:
        folder = self.settings.paths.facilities
        start = f"{folder}/mappings/".removeprefix("./")
        return [
            Source.of(file)
            for file in listing.under(folder)
            if file.startswith(start) and file.lower().endswith((".yaml", ".yml"))
        ]

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.signals.mappings import read_mappings

        return read_mappings(read_text(self.settings.root / source.name, source.name), source.name)

    def link(self, source: Source, draft: Any, lookup: Lookup) -> Iterable[Linked]:
        from codex.sources.signals.mappings import link_mappings

        return link_mappings(source.name, draft, lookup)


LOADERS = [MappingLoader]
