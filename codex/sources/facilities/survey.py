"""The paths of a facility, and how far each has been explored.

Directories are held in memory. Files stay in their listings, and are streamed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from codex.sources.facilities.facts import Entry, Fact, Known, read_listing

EXCLUDED = "excluded by the configuration"
SETTLED = ("explored", "skipped")


class Excludes(Protocol):
    def excludes(self, path: str) -> bool: ...

    def covers(self, path: str, is_directory: bool = True) -> bool: ...

    def covers_folder(self, path: str) -> bool: ...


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
    """Whether a listing holds it as a directory."""
    named: bool = False
    """Whether the configuration or an explorer has spoken of it."""

    behind_link: bool = False
    """Scans of the directories above it do not reach it."""

    @property
    def is_only_excluded(self) -> bool:
        return self.fields.get("coverage") == "excluded" and not self.named


def parent_of(path: str) -> str:
    """Empty for the root, and for a bare name."""
    return path[: path.rfind("/") or len(path) > 1] if "/" in path else ""


def lineage(path: str) -> Iterator[str]:
    """The path, then each directory above it."""
    while path:
        yield path
        path = parent_of(path)


def is_pattern(path: str) -> bool:
    return not set(path).isdisjoint("*?[")


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


class Survey:
    """Facts and listings are applied oldest first, and only then are states asked for."""

    def __init__(self, config: Excludes) -> None:
        self.places: dict[str, Place] = {}
        self.missing: set[str] = set()
        """Paths that were named, and then found not to exist."""
        self._config = config
        self._excludes = config.excludes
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
        place.named = True
        place.update(fact.fields, evidence, at if "state" in fact.fields or not place.at else None)

    def apply_listing(self, path: Path, file: str, at: datetime, despite_excludes: bool) -> None:
        """What has been excluded since the scan is passed over, as a scan would do now."""
        self._turn += 1
        self._listings.append(StoredListing(path, file, at, self._turn))
        seen: set[str] = set()
        whole, withdrawn = set(), set()
        for entry in takewhile(lambda entry: entry.type == "directory", read_listing(path, file)):
            if parent_of(entry.path) in withdrawn:
                withdrawn.add(entry.path)
                continue
            covers = self._config.covers if seen else self._config.covers_folder
            if (seen or not despite_excludes) and covers(entry.path):
                withdrawn.add(entry.path)
                entry = Entry(entry.path, "directory", coverage="excluded")
            seen.add(entry.path)
            place = self._place(entry.path)
            place.scanned = True
            fields: dict[str, Any] = {"entry_type": "directory"}
            if entry.coverage:
                fields |= {"coverage": entry.coverage, "reason": entry.reason, "state": None}
                fields["files"] = entry.size
                place.fields.pop("shots", None)
                fields["shots"] = entry.shots
            place.update(fields, file, at if entry.coverage or not place.at else None)
            if entry.coverage == "whole":
                whole.add(entry.path)
                place.since = self._turn
        self._drop_absent(self._listings[-1], seen, whole)

    def standing(self, path: str) -> Standing:
        """The state of any path, named before or not."""
        if path in self._standings:
            return self._standings[path]
        if self._excludes(path):
            return Standing("skipped", EXCLUDED)
        for above in lineage(path):
            if standing := self._standings.get(above):
                # What a scan of it did not meet is new, or lies behind a link.
                unmet = standing.state == "explored" and "state" not in self.places[above].fields
                return standing if standing.state in SETTLED and not unmet else Standing("unknown")
            if above in self._retracted:
                break
        return Standing("unknown", "it does not exist" if path in self.missing else None)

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
                if self._config.covers(entry.path, False):
                    continue
                if folder.fields.get("coverage") == "excluded":
                    continue
                if self._retracted.get(entry.path, 0) > listing.turn:
                    continue
                if (same := self.places.get(entry.path)) and same.scanned:
                    continue
                if listing is not self._listings[0]:
                    seen.add(entry.path)
                yield entry, listing

    def shot_files(self) -> Iterator[tuple[str, Place, str, tuple[int, int, int]]]:
        """Each directory with shots of a tree: its path, itself, the tree and its `Entry.shots`."""
        for path, place in self.places.items():
            for tree, shots in place.fields.get("shots", {}).items():
                yield path, place, tree, shots

    def folders_of(self, tree: str, shots: Collection[int]) -> list[str]:
        """Where scans met files of these shots, or near them."""
        found = [
            path
            for path, _, name, (_, first, last) in self.shot_files()
            if name == tree and any(first <= shot <= last for shot in shots)
        ]
        if any(shot < 0 for shot in shots):
            model = f"/{tree}_model.tree"
            found += (parent_of(e.path) for e, _ in self.files() if e.path.endswith(model))
        return found

    def _drop_absent(self, listing: StoredListing, directories: set[str], whole: set[str]) -> None:
        """A directory that was listed whole holds nothing that the listing lacks."""
        doubted: dict[str, str] = {}
        for path in self.places.keys() - directories:
            step = next((each for each in lineage(path) if parent_of(each) in whole), None)
            if (
                step
                and step not in directories
                and (self.places[path].scanned or not is_pattern(step))
            ):
                doubted[path] = step
        if not doubted:
            return
        steps = set(doubted.values())
        entries = read_listing(listing.path, listing.file)
        others = {entry.path: entry.type for entry in entries if entry.path in steps}
        for path, step in doubted.items():
            place = self.places[path]
            if others.get(step) == "symlink":
                place.behind_link = True
            elif place.scanned or path not in others:
                del self.places[path]
                self.missing |= {path} if place.named and path not in others else set()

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
        rulings: dict[str, str] = {}
        for path in ordered:
            ruling = rulings.get(parent_of(path))
            if standing := self._stated(path):
                stated[path] = standing
                ruling = path if standing.state in SETTLED else None
            elif ruling and self._follows(self.places[path], self.places[ruling]):
                stated[path] = stated[ruling]
            if ruling:
                rulings[path] = ruling
        found: dict[str, Standing] = {}
        unsettled: dict[str, int] = defaultdict(int)
        for path in reversed(ordered):
            place = self.places[path]
            found[path] = stated.get(path) or _from_listings(place, unsettled[path])
            if place.scanned and not place.behind_link and found[path].state not in SETTLED:
                unsettled[parent_of(path)] += 1
        for path in ordered:  # What was only named shares the state of an explored parent.
            if not (path in stated or self.places[path].scanned or self.places[path].behind_link):
                above = next((each for each in lineage(parent_of(path)) if each in found), None)
                if above and found[above].state in SETTLED:
                    found[path] = found[above]
        return found

    def _stated(self, path: str) -> Standing | None:
        """What an explorer or the configuration said of it."""
        fields = self.places[path].fields
        if "state" in fields:
            return Standing(fields["state"], fields.get("reason"))
        coverage = fields.get("coverage")
        if coverage == "excluded" or (not coverage and self._excludes(path)):
            return Standing("skipped", EXCLUDED)
        return None

    @staticmethod
    def _follows(place: Place, above: Place) -> bool:
        """A verdict on a directory settles what earlier scans left open in it."""
        if place.fields.get("coverage") == "whole":
            return False
        if place.scanned and place.at and above.at:
            return place.at <= above.at
        return True


def _from_listings(place: Place, unsettled: int) -> Standing:
    coverage, reason = place.fields.get("coverage"), place.fields.get("reason")
    if coverage == "cut":
        return Standing("partial", reason)
    if coverage == "whole":
        if not unsettled:
            return Standing("explored")
        return Standing("partial", reason or "some directories in it are not explored")
    if place.fields.get("reported") and coverage != "unreadable":
        if place.fields.get("entry_type") in ("file", "symlink"):
            return Standing("explored")
        return Standing("partial", "reported by an explorer, but not scanned")
    return Standing("unknown", reason)
