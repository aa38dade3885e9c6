"""The findings that the user has accepted, in files that are meant to be committed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import msgspec

from codex.errors import InputError
from codex.settings import Settings
from codex.support.disk import ignored_folder
from codex.support.instalments import folder_of, instalments, new_instalment
from codex.support.versioned import read_versioned, write_versioned

ACKS = "acks.json"
BASELINE = "baseline.json"
FORMAT_VERSION = 1


class Acceptance(msgspec.Struct, frozen=True, omit_defaults=True):
    """Only the fingerprint is matched; the rest is for whoever reads the file."""

    fingerprint: str
    type: str = ""
    message: str = ""
    by: str | None = None
    reason: str | None = None
    date: str | None = None


class _Document(msgspec.Struct):
    findings: list[Acceptance]


@dataclass(frozen=True)
class Recorded:
    file: str
    """The file that was added, or else the first that was changed, or else their folder."""
    added: tuple[Acceptance, ...] = ()
    removed: tuple[Acceptance, ...] = ()


class AcceptedFiles:
    """The acks or the baseline."""

    def __init__(self, settings: Settings, kind: str) -> None:
        self._settings = settings
        self._name = settings.relative(settings.data_folder / kind)
        self._lock = settings.state_folder / f"{kind}.lock"
        self.folder = folder_of(self._name)

    def entries(self, faults: list[InputError]) -> Iterator[tuple[str, Acceptance]]:
        """Each with its file. What cannot be read is added to `faults`, and hides nothing else."""
        try:
            names = self._names()
        except InputError as error:
            faults.append(error)
            return
        for name in names:
            try:
                yield from ((name, entry) for entry in self._read(name))
            except InputError as error:
                faults.append(error)

    def _names(self) -> list[str]:
        for name in (self._name, self.folder):
            self._settings.reach(name)
        return instalments(self._settings.root, self._name)

    def _read(self, name: str) -> list[Acceptance]:
        return read_versioned(self._settings.root / name, name, _Document, FORMAT_VERSION).findings

    def change(
        self,
        add: Iterable[Acceptance] = (),
        choose_removed: Callable[[list[Acceptance]], Iterable[Acceptance]] = lambda entries: (),
    ) -> Recorded:
        """One command at a time. Nothing is written if a file cannot be read."""
        from filelock import FileLock

        added, changed = tuple(add), []
        with FileLock(ignored_folder(self._lock.parent) / self._lock.name):
            files = {name: self._read(name) for name in self._names()}
            entries = {each.fingerprint: each for found in files.values() for each in found}
            removed = tuple(choose_removed(list(entries.values())))
            if added:
                ordered = sorted(added, key=lambda each: (each.type, each.fingerprint))
                changed.append(new_instalment(self._name, msgspec.json.encode(ordered)))
                self._write(changed[0], ordered)
            gone = {each.fingerprint for each in (*added, *removed)}
            for name, found in files.items():
                kept = [each for each in found if each.fingerprint not in gone]
                if len(kept) < len(found) and name not in changed:
                    self._write(name, kept)
                    changed.append(name)
        return Recorded(next(iter(changed), self.folder), added, removed)

    def _write(self, name: str, findings: list[Acceptance]) -> None:
        path = self._settings.root / name
        if findings or name == self._name:  # Scripts may name the one file outside the folder.
            write_versioned(path, _Document(findings), FORMAT_VERSION)
        else:
            path.unlink()
