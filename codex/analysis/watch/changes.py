"""What differs between the conflicts that were reported and those that stand now."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from codex.analysis.checks import CheckResult, Conflict
from codex.errors import InputError
from codex.model.records import split_place
from codex.settings import Settings
from codex.support.answer import Answer
from codex.support.versioned import (
    VersionError,
    read_versioned,
    write_versioned,
)

FORMAT_VERSION = 1


@dataclass(frozen=True)
class ConflictEvent:
    event: Literal["appeared", "changed", "cleared", "accepted"]
    """`changed` is a new severity, and `accepted` an ack or a baseline."""
    conflict: Conflict


@dataclass(frozen=True)
class WatchReport:
    project: str
    at: str
    events: tuple[ConflictEvent, ...]
    standing: int
    """How many conflicts there are after these events."""
    version: int = FORMAT_VERSION


class _Stored(msgspec.Struct):
    conflicts: list[Conflict]


class Reported:
    """The standing conflicts. They are kept on disk, so that a restart repeats nothing."""

    def __init__(self, settings: Settings) -> None:
        self._root = settings.root
        self._path = settings.state_folder / "watch.json"
        self.standing = {conflict.fingerprint: conflict for conflict in _read(self._path)}

    def update(self, answer: Answer[CheckResult]) -> tuple[ConflictEvent, ...]:
        before, result = self.standing, answer.data
        self.standing = {conflict.fingerprint: conflict for conflict in result.conflicts}
        events = [
            ConflictEvent("changed" if key in before else "appeared", conflict)
            for key, conflict in self.standing.items()
            if key not in before or before[key].severity != conflict.severity
        ]
        accepted = {each.conflict.fingerprint for each in result.accepted}
        ran = {check.type for check in result.checks}
        for key, conflict in before.items():
            if key in self.standing:
                continue
            if key in accepted:
                events.append(ConflictEvent("accepted", conflict))
            elif conflict.type in ran and not self._is_half_saved(conflict):
                events.append(ConflictEvent("cleared", conflict))
            elif conflict.type in ran or not answer.complete:
                self.standing[key] = conflict  # It could not be looked at, so it is not cleared.
        return tuple(events)

    def save(self) -> None:
        write_versioned(self._path, _Stored(list(self.standing.values())), FORMAT_VERSION)

    def _is_half_saved(self, conflict: Conflict) -> bool:
        """Editors empty a file before they write it."""
        for place in conflict.evidence:
            with suppress(OSError, ValueError):
                if (self._root / split_place(place)[0]).stat().st_size == 0:
                    return True
        return False


def _read(path: Path) -> list[Conflict]:
    try:
        return read_versioned(path, str(path), _Stored, FORMAT_VERSION).conflicts
    except VersionError:
        raise
    except InputError:  # Missing or damaged: what stands is reported again.
        return []
