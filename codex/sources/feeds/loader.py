"""Finds feeds, and hands each to the reader of its format."""

import math
import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from codex.sources.base import BaseLoader, Linked, Lookup, Parsed, Source
from codex.sources.feeds.options import (
    FEED_FOLDER,
    LOADED_FOLDER,
    RECEIPT_SUFFIX,
    FeedOptions,
    configured,
    folder,
    read_receipt,
)
from codex.sources.listing import Listing

if TYPE_CHECKING:
    from pathlib import Path

    from codex.sources.feeds.feed import Feed

# What people, editors and downloads leave beside feeds.
_NO_FEED = re.compile(
    r"(readme|licen[cs]e|notice|copying|changelog|notes|todo)(\.txt)?|thumbs\.db|desktop\.ini"
    r"|makefile|#.*#|.*~|.*\.(md|markdown|rst|sh|py|sha256|bak|orig|swp|tmp|part|crdownload)",
    re.IGNORECASE,
)


class FeedLoader(BaseLoader):
    name = "feed"
    version = 3
    precedence = 40
    tables = ("feeds",)

    def find(self, listing: Listing) -> Iterator[Source]:
        for name in (FEED_FOLDER, LOADED_FOLDER):
            paths = listing.under(folder(self.settings, name))
            present = set(paths)
            for path in paths:
                if (receipt := path + RECEIPT_SUFFIX) in present:
                    yield Source(path, (path, receipt))
                elif not (path.endswith(RECEIPT_SUFFIX) or is_passed_over(path)):
                    yield Source.of(path)

    def most_bytes(self) -> float:
        return math.inf

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.feeds import formats, spool

        path = self.settings.root / source.name
        if receipt := read_receipt(self.settings, source.name):
            feed = self.feed(path, source.name, receipt.name, receipt.options)
        else:
            inside = source.name.removeprefix(f"{folder(self.settings, FEED_FOLDER)}/")
            title = posixpath.basename(inside) if inside == source.name else inside
            feed = self.feed(path, source.name, title, FeedOptions())
        return spool.already_read(feed) or formats.read(feed)

    def link(self, source: Source, draft: Any, lookup: Lookup) -> Iterable[Linked]:
        from codex.sources.feeds import replay

        return replay.link(source.name, draft, lookup)

    def is_index(self, source: Source) -> bool:
        """Whether it is SCIP or LSIF, and so claims to know every use within its files."""
        from codex.sources.feeds.formats import detect

        feed = self.feed(self.settings.root / source.name, source.name, source.name, FeedOptions())
        return detect(feed) in ("lsif", "scip_json", "scip_binary")

    def feed(self, path: "Path", name: str, title: str, options: FeedOptions) -> "Feed":
        """A file as a feed, with `options` completed from the settings."""
        from codex.sources.feeds.feed import Feed

        options = options.over(configured(self.settings, title))
        return Feed(path, name, title, options.over(FeedOptions(workspace=str(self.settings.root))))


def is_passed_over(path: str) -> bool:
    return bool(_NO_FEED.fullmatch(posixpath.basename(path)))
