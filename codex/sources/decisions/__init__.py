"""The matches that the user has accepted or rejected."""

from collections.abc import Iterable

from codex.model.generated import make
from codex.model.records import place
from codex.settings import Settings
from codex.sources.base import BaseLoader, Parsed, Source
from codex.sources.listing import Listing
from codex.support.text import read_text


def decisions_file(settings: Settings) -> str:
    return settings.relative(f"{settings.paths.data}/entity-matches.yaml")


class DecisionLoader(BaseLoader):
    name = "decisions"
    precedence = 90

    def find(self, listing: Listing) -> Iterable[Source]:
        # Not through the listing, which would walk a data folder of any size on every command.
        file = decisions_file(self.settings)
        present = listing.may_open(file) and (self.settings.root / file).is_file()
        return [Source.of(file)] if present else []

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.decisions.reading import read_decisions

        text = read_text(self.settings.root / source.name, source.name)
        for entry in read_decisions(text, source.name):
            yield make.relationship(
                entry.pair[0],
                "SIMILAR_TO",
                entry.pair[1],
                kind=entry.verdict,
                confidence=1.0 if entry.verdict == "accepted" else 0.0,
                rationale=entry.note,
                evidence=[place(source.name, entry.line)],
            )


LOADERS = (DecisionLoader,)
