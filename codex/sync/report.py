"""What a sync did, and what it could not read."""

from dataclasses import dataclass, field

from codex.sources.trackers.base import TASKS_UNREAD, TrackerLoader
from codex.sync.gaps import gaps
from codex.sync.ledger import Ledger
from codex.sync.scan import Scan

MAX_LISTED_PROBLEMS = 200


@dataclass
class Counts:
    added: int = 0
    changed: int = 0
    removed: int = 0

    def __bool__(self) -> bool:
        return bool(self.added or self.changed or self.removed)


@dataclass(frozen=True)
class SyncReport:
    sources: Counts = field(default_factory=Counts)
    entities: Counts = field(default_factory=Counts)
    relationships: Counts = field(default_factory=Counts)


def source_counts(scan: Scan, ledger: Ledger) -> Counts:
    """To be asked before the ledger takes the scan in. A file that two loaders read is one."""
    if not (scan.changed or scan.removed):
        return Counts()
    edited = {
        state.name
        for _, source, state in scan.changed
        if source.files
        and ((known := ledger.sources.get(state[:2])) is None or known.digest != state.digest)
    }
    before = {name for name in edited if any((x, name) in ledger.sources for x in scan.loaders)}
    present = {name for _, name in scan.sources} if scan.removed else set()
    local = {name for name, loader in scan.loaders.items() if loader.local}
    gone = {name for loader, name in scan.removed if loader not in local}
    removed = {name for name in gone - present if name[-1] != "/"}
    return Counts(len(edited - before), len(before), len(removed))


def problems(
    scan: Scan, ledger: Ledger, most_notices: int = MAX_LISTED_PROBLEMS
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The faults that make answers incomplete, and the lesser notices."""
    listing = scan.listing
    unreadable = {str(fault) for fault in listing.faults if listing.is_essential(fault)}
    notices = {*map(str, listing.faults + listing.skipped + listing.remarks), *ledger.notices()}
    if scan.sources.keys() <= ledger.sources.keys():  # Not when only some were chosen to be read.
        for gap in gaps(scan.loaders["inference"].settings, scan.listing):
            (unreadable if gap.essential else notices).add(gap.message)
    for state in ledger.sources.values():
        if fault := state.fault or state.link_fault:
            kept = state.linked if state.link_fault else state.parsed
            loader = scan.loaders.get(state.loader)
            listed = unreadable if loader is None or loader.essential else notices
            ending = TASKS_UNREAD if listed is notices and isinstance(loader, TrackerLoader) else ""
            listed.add(f"{fault} ({'its earlier facts are kept' if kept else 'left out'}){ending}")
    lesser = _capped(notices - unreadable, "notices", most_notices)
    return _capped(unreadable, "unreadable sources"), lesser


def _capped(messages: set[str], what: str, most: int = MAX_LISTED_PROBLEMS) -> tuple[str, ...]:
    listed = sorted(messages, key=lambda each: (not each.endswith(TASKS_UNREAD), each))[:most]
    more = len(messages) - len(listed)
    return (*listed, f"and {more:,} more {what}") if more else tuple(listed)
