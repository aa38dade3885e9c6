"""Finds the sources, and tells which have changed, opening as few files as it can."""

import hashlib
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from codex.loaders.base import Loader, Source
from codex.loaders.listing import Listing
from codex.loaders.registry import loaders_for
from codex.settings import Settings
from codex.sync.ledger import SourceKey, SourceState

# A file saved twice within one tick of its file system's clock can keep its stats.
_FINE_TICK_NS = 50 * 10**6
_COARSE_TICK_NS = 2 * 10**9


class Found(NamedTuple):
    loader: Loader
    source: Source
    state: SourceState
    """With the stats and digest that it has now."""


@dataclass
class Scan:
    listing: Listing
    loaders: dict[str, Loader]
    withhold_private: bool
    sources: dict[SourceKey, Found] = field(default_factory=dict)
    changed: list[Found] = field(default_factory=list)
    removed: list[SourceKey] = field(default_factory=list)

    def digest(self) -> str:
        """The same for two checkouts that have the same sources and settings."""
        states = (found.state for found in self.sources.values())
        lines = sorted(f"{state.name} {state.recipe} {state.digest}" for state in states)
        return hashlib.sha256("\0".join(lines).encode()).hexdigest()


def scan(
    settings: Settings,
    known: Mapping[SourceKey, SourceState],
    *,
    withhold_private: bool = False,
    everything: bool = False,
) -> Scan:
    loaders = {loader.name: loader for loader in loaders_for(settings)}
    result = Scan(Listing(settings), loaders, withhold_private)
    root = f"{settings.root}/"
    for name, loader in loaders.items():
        recipe = _recipe(loader, withhold_private)
        for source in loader.find(result.listing):
            if loader.essential:
                result.listing.taken.update(source.files)
            before = known.get((name, source.name)) or SourceState(name, source.name)
            stats = file_stats(root, source)
            state = before
            if everything or not stats or stats != before.stats or recipe != before.recipe:
                state = before._replace(recipe=recipe, stats=stats, digest=_digest(root, source))
            found = result.sources[name, source.name] = Found(loader, source, state)
            same = state.digest and state.digest == before.digest and recipe == before.recipe
            if everything or not same:
                result.changed.append(found)
    # What cannot be listed is not known to be gone.
    unlisted = tuple(f"{fault.file}/".removeprefix("./") for fault in result.listing.faults)
    gone = known.keys() - result.sources.keys()
    result.removed = sorted(key for key in gone if not key[1].startswith(unlisted))
    return result


def file_stats(root: str, source: Source) -> str:
    """Text that changes whenever the source's files do. Empty when it cannot be relied on."""
    parts = [str(len(source.files))]
    for file in source.files:
        try:
            stat = os.stat(root + file)
        except OSError:
            return ""
        tick = _FINE_TICK_NS if stat.st_ctime_ns % 10**9 else _COARSE_TICK_NS
        if abs(time.time_ns() - max(stat.st_ctime_ns, stat.st_mtime_ns)) < tick:
            return ""
        parts.append(f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_ino}")
        if file != source.name:
            parts.append(file)
    return " ".join(parts)


def is_as_scanned(root: str, found: Found) -> bool:
    if found.state.stats and found.state.stats == file_stats(root, found.source):
        return True
    return found.state.digest == _digest(root, found.source)


def _digest(root: str, source: Source) -> str:
    digest = hashlib.sha256()
    try:
        for file in source.files:
            with open(root + file, "rb", buffering=0) as stream:
                digest.update(f"\0{file}\0".encode())
                while block := stream.read(2**16):
                    digest.update(block)
    except OSError:
        return ""  # The loader will meet the same fault, and name it.
    return digest.hexdigest()[:32]


def _recipe(loader: Loader, withhold_private: bool) -> str:
    tables = [loader.settings.tables.get(name) for name in ("paths", *loader.tables)]
    text = repr((loader.name, loader.version, loader.precedence, tables, withhold_private))
    return hashlib.sha256(text.encode()).hexdigest()[:12]
