"""What a long-lived process keeps of its last sync, so that the next looks only at what changed."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from codex.settings import Settings
from codex.sources.base import BaseLoader
from codex.sources.listing import NOT_THE_USERS, Listing
from codex.sources.registry import loaders_for
from codex.support.stamps import Stamp, differing, settled, stamps_of
from codex.sync.ledger import SourceKey, SourceState
from codex.sync.scan import Scan, ScannedSource, scan
from codex.sync.shape import Shape

_WORTH_KEEPING = 100  # A loader with fewer sources is simply asked again.
_MOST_WORKSPACES = 8
_MOST_SOURCES = 100_000

_asked_ns: ContextVar[int | None] = ContextVar("asked_ns", default=None)


@contextmanager
def asked_at(moment_ns: int | None) -> Iterator[None]:
    """Say when a question began, by the monotonic clock. A sync that began later serves it too."""
    token = _asked_ns.set(moment_ns)
    try:
        yield
    finally:
        _asked_ns.reset(token)


@dataclass(frozen=True)
class _Kept:
    """The sources that are not asked for again while the shape holds, and their files' stamps."""

    shape: Shape
    listing: Listing
    sources: dict[str, dict[SourceKey, ScannedSource]]
    paths: list[str]
    owners: list[list[SourceKey]]
    stamps: list[Stamp]


@dataclass(frozen=True)
class Look:
    """A scan, with what the next one needs."""

    settings: Settings
    scan: Scan
    began_ns: int
    kept: _Kept | None
    known: Mapping[SourceKey, SourceState]
    """The ledger's sources that it was compared with; once remembered, those that it left."""
    revision: tuple[str, int] = ("", 0)
    """Once remembered, the graph's token and the ledger's next batch."""

    def differs_from(self, last: "Look") -> bool:
        is_same_shape = self.kept and last.kept and self.kept.shape is last.kept.shape
        return not is_same_shape or bool(self.scan.changed or self.scan.removed)

    def serves(self, settings: Settings, withhold_private: bool) -> bool:
        return self.settings == settings and self.scan.withhold_private == withhold_private

    def began_after_the_question(self) -> bool:
        asked_ns = _asked_ns.get()
        return bool(self.kept) and asked_ns is not None and asked_ns < self.began_ns


_remembered: dict[tuple[Path, str], Look] = {}
_lock = threading.Lock()


def recall(settings: Settings) -> Look | None:
    return _remembered.get((settings.root, settings.project))


def remember(look: Look) -> None:
    key = look.settings.root, look.settings.project
    with _lock:
        _remembered.pop(key, None)
        _remembered[key] = look
        while len(_remembered) > _MOST_WORKSPACES or (
            sum(len(each.known) for each in _remembered.values()) > _MOST_SOURCES
        ):
            del _remembered[next(iter(_remembered))]


def look(
    settings: Settings,
    known: Mapping[SourceKey, SourceState],
    last: Look | None,
    withhold_private: bool,
    everything: bool = False,
) -> Look:
    began_ns = time.monotonic_ns()
    if last and last.kept and not everything and last.serves(settings, withhold_private):
        found, kept = _again(settings, known, last, last.kept)
        if found and kept:
            return Look(settings, found, began_ns, kept, known)
    now_ns = time.time_ns()
    # A process that syncs only once has no use for a shape.
    shape = Shape(settings.root, last.scan.listing.looked_in, NOT_THE_USERS) if last else None
    found = scan(settings, known, withhold_private=withhold_private, everything=everything)
    return Look(settings, found, began_ns, _keep(found, shape, now_ns) if shape else None, known)


def _keep(found: Scan, shape: Shape, now_ns: int) -> _Kept | None:
    listing = found.listing
    folders = {*listing.looked_in, *(path.rpartition("/")[0] for path in listing.files)}
    if not (listing.depends_on_names_alone and shape.covers(folders)):
        return None
    by_loader: dict[str, dict[SourceKey, ScannedSource]] = {name: {} for name in found.loaders}
    for key, each in found.sources.items():
        by_loader[key[0]][key] = each
    sources = {
        name: own
        for name, own in by_loader.items()
        if len(own) >= _WORTH_KEEPING and _goes_by_names(found.loaders[name])
    }
    owners = defaultdict(list)
    for key, each in chain.from_iterable(own.items() for own in sources.values()):
        for file in each.source.files:
            owners[file].append(key)
    paths = [f"{shape.root}/{file}" for file in owners]
    stamps = [settled(stamp, now_ns) for stamp in stamps_of(paths)]
    return _Kept(shape, listing, sources, paths, list(owners.values()), stamps)


def _goes_by_names(loader: BaseLoader) -> bool:
    return loader.finds_by_name() and type(loader).stamp is BaseLoader.stamp


def _again(
    settings: Settings, known: Mapping[SourceKey, SourceState], last: Look, kept: _Kept
) -> tuple[Scan | None, _Kept | None]:
    """The scan that a full one would give, or None where only a full one can tell."""
    now_ns = time.time_ns()
    if not kept.shape.holds():
        return None, None
    stamps = stamps_of(kept.paths)
    suspects: set[SourceKey] = set()
    for index in differing(kept.stamps, stamps):
        if stamps[index] is None:
            return None, None
        stamps[index] = settled(stamps[index], now_ns)
        suspects.update(kept.owners[index])
    if known is not last.known:  # Another process has synced since.
        for own in kept.sources.values():
            suspects.update(key for key in own if not own[key].agrees_with(known.get(key)))
    loaders = {loader.name: loader for loader in loaders_for(settings)}
    listing, sources = copy(kept.listing), dict(kept.sources)
    listing.skipped, listing.remarks, listing.looked_in = [*listing.skipped], [], set()
    found = Scan(listing, loaders, last.scan.withhold_private)
    for name, loader in loaders.items():
        if name in sources:
            found.sources.update(sources[name])
            if doubted := sorted(key for key in suspects if key[0] == name):
                found.examine(loader, [sources[name][key].source for key in doubted], known)
                sources[name] = sources[name] | {key: found.sources[key] for key in doubted}
            continue
        asked = list(loader.find(listing))
        if not loader.local and asked != last.scan.chosen[name]:
            return None, None  # What it leaves to the others may differ too.
        found.chosen[name] = asked
        found.examine(loader, asked, known)
    same_remarks = list(map(str, listing.remarks)) == list(map(str, kept.listing.remarks))
    if not (
        same_remarks
        and listing.depends_on_names_alone
        and listing.looked_in <= kept.listing.looked_in
    ):
        return None, None
    listing.looked_in = kept.listing.looked_in
    found.note_removed(known)
    return found, replace(kept, sources=sources, stamps=stamps)
