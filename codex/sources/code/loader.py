"""Chooses the code and documents. The work is in modules that only a change imports."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, ClassVar

from codex.settings import CONFIG_FILE
from codex.sources.base import BaseLoader, Linked, Lookup, Parsed, Source
from codex.sources.code.languages import ASSET_EXTENSIONS, extension_of
from codex.sources.code.options import InferenceOptions
from codex.sources.listing import Listing
from codex.support.globs import matcher


class InferenceLoader(BaseLoader):
    name = "inference"
    version = 5
    precedence = 10  # A feed knows the layer and language that are only guessed here.
    essential = False
    tables = ("inference",)
    consults: ClassVar[tuple[str, ...]] = ("inference",)

    @cached_property
    def options(self) -> InferenceOptions:
        return self.settings.table("inference", InferenceOptions)

    def find(self, listing: Listing) -> Iterator[Source]:
        return map(Source.of, filter(self.reads, listing.free if self.options.enabled else ()))

    def reads(self, path: str) -> bool:
        return self.options.enabled and not (
            extension_of(path) in ASSET_EXTENSIONS
            or path.startswith(f"{self.settings.paths.data}/")
            or path == CONFIG_FILE
            or "node_modules/" in path
            or matcher(self.options.exclude)(path)
        )

    def most_bytes(self) -> float:
        return self.options.max_file_bytes

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.code.parsing import parse_file

        return parse_file(self.settings.root, source.name, self.options)

    def link(self, source: Source, draft: Any, lookup: Lookup) -> Iterable[Linked]:
        from codex.sources.code.linking import link_file
        from codex.sources.code.mentions import Mention, Referrer

        mentions = [Mention(*each) for each in draft]
        return link_file(mentions, Referrer(source.name, lookup, self.options))
