"""Chooses the files whose symbols are read. The work is in modules that only a change imports."""

from collections.abc import Iterable, Iterator
from typing import Any

from codex.sources.base import Linked, Lookup, Parsed, Source
from codex.sources.code.languages import language_of
from codex.sources.code.loader import InferenceLoader
from codex.sources.code.symbols.languages import has_symbols
from codex.sources.listing import Listing

MOST_READ_AT_ONCE = 200


class SymbolLoader(InferenceLoader):
    """Apart from the imports, which keep their last valid state while a file has a syntax error."""

    name = "symbols"
    version = 2
    consults = ("inference", "symbols")

    def find(self, listing: Listing) -> Iterator[Source]:
        return map(Source.of, filter(self.reads, listing.free if self.options.symbols else ()))

    def reads(self, path: str) -> bool:
        return has_symbols(path) and super().reads(path)

    def may_wait(self, unread: list[Source]) -> list[Source]:
        """Not where they give a file's dependencies."""
        waiting = [each for each in unread if language_of(each.name).has_imports_read]
        return waiting if len(waiting) > MOST_READ_AT_ONCE else []

    def is_consulted(self) -> bool:
        from codex.sources.branches.sides import may_break
        from codex.sources.branches.survey import survey

        return may_break(survey(self.settings))

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.code.symbols.parsing import parse_symbols

        return parse_symbols(self.settings.root, source.name, self.options)

    def link(self, source: Source, draft: Any, lookup: Lookup) -> Iterable[Linked]:
        from codex.sources.code.mentions import Referrer
        from codex.sources.code.symbols.linking import link_symbols

        return link_symbols(draft, Referrer(source.name, lookup, self.options))
