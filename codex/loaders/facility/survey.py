"""The paths of a facility, and how far each has been explored.

Directories are held in memory. Files stay in their listings, and are streamed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from codex.loaders.facility.facts import Entry, Fact, Known, read_listing

EXCLUDED = "excluded by the configuration"
SETTLED = ("explored", "skipped")


class Standing(NamedTuple):
    state: str
    reason: str | None = None


class StoredListing(NamedTuple):
    path: Path
    file: str
    at: datetime
    turn: int


@dataclass(slots=True)
class Place(Known):
    since: int = 0
    """Listings before this turn no longer say what the directory holds."""
    scanned: bool = False


def parent_of(path: str) -> str:
    """Empty for the root, and for a bare name."""
    return path[: path.rfind("/") or len(path) > 1] if "/" in path else ""


def lineage(path: str) -> Iterator[str]:
    """The path, then each directory above it."""
    while path:
        yield path
        path = parent_of(path)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


class Survey:
    """Facts and listings are applied oldest first, and only then are states asked for."""

    def __init__(self, excludes: Callable[[str], bool]) -> None:
        self.places: dict[str, Place] = {}
        self.missing: set[str] = set()
        """Paths that were named, and then found not to exist."""
        self._excludes = excludes
        self._listings: list[StoredListing] = []
        self._retracted: dict[str, int] = {}
        self._turn = 0

    def apply(self, fact: Fact, evidence: str, at: datetime | None) -> None:
        self._turn += 1
        if fact.retracted:
            self._remove({fact.key})
            self._retracted[fact.key] = self._turn
            self.missing.discard(fact.key)
            if fact.retracted == "missing":
                self.missing.add(fact.key)
            return
        place = self._place(fact.key)
        place.update(fact.fields, evidence, at if "state" in fact.fields or not place.at else None)

    def apply_listing(self, path: Path, file: str, at: datetime) -> None:
        self._turn += 1
        self._listings.append(StoredListing(path, file, at, self._turn))
        seen, whole = set(), set()
        for entry in takewhile(lambda entry: entry.type == "directory", read_listing(path, file)):
            seen.add(entry.path)
            place = self._place(entry.path)
            place.scanned = True
            fields = {"entry_type": "directory", "reported": None}
            if entry.coverage:
                fields |= {"coverage": entry.coverage, "reason": entry.reason, "state": None}
                fields["files"] = entry.size  # type: ignore[assignment]
            place.update(fields, file, at if entry.coverage or not place.at else None)
            if entry.coverage == "whole":
                whole.add(entry.path)
                place.since = self._turn
        scanned = (path for path, place in self.places.items() if place.scanned)
        self._remove({path for path in scanned if path not in seen and parent_of(path) in whole})

    def standing(self, path: str) -> Standing:
        """The state of any path, named before or not."""
        if path in self._standings:
            return self._standings[path]
        if self._excludes(path):
            return Standing("skipped", EXCLUDED)
        above = next((each for each in lineage(path) if each in self._standings), None)
        if above and self._standings[above].state in SETTLED:
            return self._standings[above]
        return Standing("unknown")

    def files(self) -> Iterator[tuple[Entry, StoredListing]]:
        """Each file and link that the newest listing of its directory holds."""
        seen: set[str] = set()
        for listing in reversed(self._listings):
            for entry in read_listing(listing.path, listing.file):
                if entry.type == "directory" or entry.path in seen:
                    continue
                folder = self.places.get(parent_of(entry.path))
                if folder is None or folder.since > listing.turn:
                    continue
                if self._retracted.get(entry.path, 0) > listing.turn:
                    continue
                if (same := self.places.get(entry.path)) and same.scanned:
                    continue
                if listing is not self._listings[0]:
                    seen.add(entry.path)
                yield entry, listing

    def _place(self, path: str) -> Place:
        self.missing.discard(path)
        if path not in self.places:
            self.places[path] = Place(since=self._turn)
        return self.places[path]

    def _remove(self, tops: set[str]) -> None:
        if tops:
            for path in [path for path in self.places if not tops.isdisjoint(lineage(path))]:
                del self.places[path]

    @cached_property
    def _standings(self) -> dict[str, Standing]:
        ordered = sorted(self.places)  # A directory sorts before all that it holds.
        stated: dict[str, Standing] = {}
        for path in ordered:
            if standing := self._stated(path, stated):
                stated[path] = standing
        found: dict[str, Standing] = {}
        unsettled: dict[str, int] = defaultdict(int)
        for path in reversed(ordered):
            place = self.places[path]
            found[path] = stated.get(path) or _from_listings(place, unsettled[path])
            if place.scanned and found[path].state not in SETTLED:
                unsettled[parent_of(path)] += 1
        for path in ordered:  # What was only named shares the state of an explored parent.
            if path not in stated and not self.places[path].scanned:
                above = next((each for each in lineage(parent_of(path)) if each in found), None)
                if above and found[above].state in SETTLED:
                    found[path] = found[above]
        return found

    def _stated(self, path: str, stated: dict[str, Standing]) -> Standing | None:
        """What an explorer or the configuration said of it, or of a directory above it."""
        fields = self.places[path].fields
        if "state" in fields:
            return Standing(fields["state"], fields.get("reason"))
        coverage = fields.get("coverage")
        if coverage == "excluded" or (not coverage and self._excludes(path)):
            return Standing("skipped", EXCLUDED)
        above = stated.get(parent_of(path))
        return above if above and above.state in SETTLED and not coverage else None


def _from_listings(place: Place, unsettled: int) -> Standing:
    coverage, reason = place.fields.get("coverage"), place.fields.get("reason")
    if coverage == "cut":
        return Standing("partial", reason)
    if coverage == "whole":
        if not unsettled:
            return Standing("explored")
        return Standing("partial", reason or "some directories in it are not explored")
    if place.fields.get("reported"):
        if place.fields.get("entry_type") in ("file", "symlink"):
            return Standing("explored")
        return Standing("partial", "reported by an explorer, but not scanned")
    return Standing("unknown", reason)
