"""Finds the sources, and tells which have changed, opening as few files as it can."""

import hashlib
import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from codex.settings import Settings
from codex.settings.boundary import UntrustedError
from codex.sources.base import BaseLoader, Source
from codex.sources.listing import Listing
from codex.sources.registry import loaders_for
from codex.support.stamps import is_settled
from codex.sync.ledger import SourceKey, SourceState

_name_recipe_and_digest = attrgetter("state.name", "state.recipe", "state.digest")


class ScannedSource(NamedTuple):
    loader: BaseLoader
    source: Source
    state: SourceState
    """With the stats and digest that it has now."""

    def agrees_with(self, known: SourceState | None) -> bool:
        return bool(
            known and (known.recipe, known.digest) == (self.state.recipe, self.state.digest)
        )


@dataclass
class Scan:
    listing: Listing
    loaders: dict[str, BaseLoader]
    withhold_private: bool
    sources: dict[SourceKey, ScannedSource] = field(default_factory=dict)
    chosen: dict[str, list[Source]] = field(default_factory=dict)
    """What each loader found."""
    changed: list[ScannedSource] = field(default_factory=list)
    touched: list[ScannedSource] = field(default_factory=list)
    """Saved again with the same content."""
    removed: list[SourceKey] = field(default_factory=list)

    def digest(self) -> str:
        """Up to any `+`, the same for two checkouts that have the same files and settings."""
        parts: dict[bool, list[str]] = {False: []}
        for loader, found in groupby(self.sources.values(), attrgetter("loader")):
            lines = map(" ".join, map(_name_recipe_and_digest, found))
            parts.setdefault(loader.local, []).extend(lines)
        texts = ("\0".join(sorted(lines)) for lines in parts.values())
        return "+".join(hashlib.sha256(text.encode()).hexdigest() for text in texts)

    def examine(
        self,
        loader: BaseLoader,
        sources: Iterable[Source],
        known: Mapping[SourceKey, SourceState],
        everything: bool = False,
    ) -> None:
        """Add sources, each as changed, touched or neither."""
        root, started_ns = f"{loader.settings.root}/", time.time_ns()
        loaders_recipe = _recipe(loader, self.withhold_private)
        for source in sources:
            key, recipe = (loader.name, source.name), loaders_recipe + loader.stamp(source)
            before = known.get(key) or SourceState(*key)
            stats = file_stats(root, source, started_ns)
            comparable = recipe == before.recipe and not everything
            if comparable and stats and stats == before.stats and before.digest:
                self.sources[key] = ScannedSource(loader, source, before)
                continue
            digest = _digest(root, source, loader.most_bytes())
            state = before._replace(recipe=recipe, stats=stats, digest=digest)
            found = self.sources[key] = ScannedSource(loader, source, state)
            same = comparable and state.digest and state.digest == before.digest
            (self.touched if same else self.changed).append(found)

    def note_removed(self, known: Mapping[SourceKey, SourceState]) -> None:
        """What cannot be listed is not known to be gone."""
        faults = (fault for fault in self.listing.faults if not isinstance(fault, UntrustedError))
        unlisted = tuple(f"{fault.file}/".removeprefix("./") for fault in faults)
        gone = known.keys() - self.sources.keys()
        self.removed = sorted(key for key in gone if not key[1].startswith(unlisted))


def scan(
    settings: Settings,
    known: Mapping[SourceKey, SourceState],
    *,
    withhold_private: bool = False,
    everything: bool = False,
) -> Scan:
    loaders = {loader.name: loader for loader in loaders_for(settings)}
    result = Scan(Listing(settings), loaders, withhold_private)
    for name, loader in loaders.items():
        sources = result.chosen[name] = list(loader.find(result.listing))
        if loader.essential:
            result.listing.taken.update(file for source in sources for file in source.files)
        result.examine(loader, sources, known, everything)
    result.note_removed(known)
    return result


def file_stats(root: str, source: Source, now_ns: int) -> str:
    """Text that changes whenever the source's files do. Empty when it cannot be relied on."""
    stats = "-"
    for file in source.files:
        try:
            stat = os.stat(root + file)
        except OSError:
            return ""
        changed, modified = stat.st_ctime_ns, stat.st_mtime_ns
        if not is_settled(modified, changed, now_ns):
            return ""
        name = "" if file == source.name else file
        stats += f"{name} {stat.st_size} {modified} {changed} {stat.st_ino} "
    return stats


def is_as_scanned(root: str, found: ScannedSource) -> bool:
    if found.state.stats and found.state.stats == file_stats(root, found.source, time.time_ns()):
        return True
    return found.state.digest == _digest(root, found.source, found.loader.most_bytes())


def _digest(root: str, source: Source, most_bytes: float) -> str:
    digest = hashlib.sha256()
    try:
        for file in source.files:
            with open(root + file, "rb", buffering=0) as stream:
                digest.update(f"\0{file}\0".encode())
                if (size := os.fstat(stream.fileno()).st_size) > most_bytes:
                    digest.update(f"{size} bytes".encode())
                    continue
                while block := stream.read(2**16):
                    digest.update(block)
    except OSError:
        return ""  # The loader will meet the same fault, and name it.
    return digest.hexdigest()[:32]


def _recipe(loader: BaseLoader, withhold_private: bool) -> str:
    tables = [loader.settings.tables.get(name) for name in ("paths", *loader.tables)]
    text = repr((loader.name, loader.version, loader.precedence, tables, withhold_private))
    return hashlib.sha256(text.encode()).hexdigest()[:12]
