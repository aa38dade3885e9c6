"""What SCIP and LSIF share: documents below a root."""

from collections.abc import Generator, Mapping

from codex.model.generated import make
from codex.model.records import Record
from codex.model.validation import InvalidRecordError, validated
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.placement import Placement


def source_files(
    feed: Feed, root: str | None, languages: Mapping[str, str]
) -> Generator[Record, None, dict[str, str]]:
    """Give a file for each document that is the project's own, and return their ids by location."""
    if not languages:
        raise feed.fault("is empty: the index has no documents, as if its indexer had not finished")
    placement = Placement.of_index(feed, root)
    files = {}
    for location, language in languages.items():
        if path := placement.path(location):
            files[location] = f"file:{path}"
            file = make.file(files[location], layer="code", language=language.lower() or None)
            yield checked(feed, file)
    if not files:
        raise feed.fault(
            f"none of its documents is in the project: the first is {next(iter(languages))[:200]}; "
            "say where the project was with `load --root`, or `root` under [feeds] in codex.toml"
        )
    return files


def checked(feed: Feed, record: Record) -> Record:
    try:
        validated(record)
    except InvalidRecordError as error:
        raise feed.fault(str(error)) from None
    return record
