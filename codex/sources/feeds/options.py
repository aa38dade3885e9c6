"""How a feed is to be read: from `codex.toml`, or from the receipt that `load` left beside it."""

import posixpath

import msgspec

from codex.settings import Settings, Table
from codex.support.globs import matches_whole
from codex.support.versioned import (
    read_versioned,
)

FEED_FOLDER = "knowledge-feeds"
LOADED_FOLDER = "loaded"
PROPOSALS_FEED = "model-proposals.json"
RECEIPT_SUFFIX = ".receipt"
RECEIPT_VERSION = 1


class FeedSettings(Table, frozen=True):
    """Each is one value for every feed, or a table of file names and globs to values."""

    prefix: str | dict[str, str] | None = None
    root: str | dict[str, str] | None = None
    provider: str | dict[str, str] | None = None


class FeedOptions(msgspec.Struct, frozen=True, omit_defaults=True):
    prefix: str | None = None
    """The folder of the workspace that the feed's paths start at."""
    root: str | None = None
    """What that folder was called where the feed was made."""
    provider: str | None = None
    workspace: str | None = None
    """Where the workspace was at loading, so that absolute paths mean the same in a clone."""

    def over(self, fallback: "FeedOptions") -> "FeedOptions":
        pairs = zip(msgspec.structs.astuple(self), msgspec.structs.astuple(fallback), strict=True)
        return FeedOptions(*(theirs if mine is None else mine for mine, theirs in pairs))


class Receipt(msgspec.Struct, frozen=True):
    version: int
    name: str
    """The copy's name, before anything was added to tell it from a namesake."""
    origins: tuple[str, ...]
    options: FeedOptions = FeedOptions()
    stream: bool = False


def folder(settings: Settings, name: str) -> str:
    return posixpath.normpath(f"{settings.paths.data}/{name}")


def configured(settings: Settings, name: str) -> FeedOptions:
    """The options in `codex.toml` for a feed, `name` being its path from the feed folder."""
    if name == PROPOSALS_FEED:  # Ours, so its paths always start at the workspace root.
        return FeedOptions()

    def chosen(setting: str | dict[str, str] | None) -> str | None:
        if not isinstance(setting, dict):
            return setting
        matching = (value for glob, value in setting.items() if matches_whole(glob, name))
        return setting.get(name, next(matching, None))

    table = settings.table("feeds", FeedSettings)
    return FeedOptions(chosen(table.prefix), chosen(table.root), chosen(table.provider))


def read_receipt(settings: Settings, copy: str) -> Receipt | None:
    file = copy + RECEIPT_SUFFIX
    if not (settings.root / file).exists():
        return None
    cure = "delete it and load the feed again"
    return read_versioned(settings.root / file, file, Receipt, RECEIPT_VERSION, cure)
