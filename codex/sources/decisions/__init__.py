"""The matches that the user has accepted or rejected."""

from collections.abc import Iterable

from codex.model.generated import make
from codex.model.records import place
from codex.settings import Settings
from codex.sources.base import BaseLoader, Parsed, Source
from codex.sources.listing import Listing
from codex.support.instalments import folder_of, instalments
from codex.support.text import read_text


def decisions_file(settings: Settings) -> str:
    return settings.relative(f"{settings.paths.data}/entity-matches.yaml")


class DecisionLoader(BaseLoader):
    name = "decisions"
    precedence = 90

    def find(self, listing: Listing) -> Iterable[Source]:
        # Not through the listing, which would walk a data folder of any size on every command.
        name = decisions_file(self.settings)
        if not (listing.may_open(name) and listing.may_open(folder_of(name))):
            return []
        files = tuple(filter(listing.may_open, instalments(self.settings.root, name)))
        # One source, so that two files that disagree about a pair are noticed.
        return [Source(name, files)] if files else []

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.decisions.reading import agreed, read_decisions

        texts = {file: read_text(self.settings.root / file, file) for file in source.files}
        found = (entry for file, text in texts.items() for entry in read_decisions(text, file))
        for entry in agreed(found):
            yield make.relationship(
                entry.pair[0],
                "SIMILAR_TO",
                entry.pair[1],
                kind=entry.verdict,
                confidence=1.0 if entry.verdict == "accepted" else 0.0,
                rationale=entry.note,
                evidence=[place(entry.file, entry.line)],
            )


LOADERS = (DecisionLoader,)
