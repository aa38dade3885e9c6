"""The findings that the user has accepted, in two files that are meant to be committed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from codex.settings import Settings
from codex.support.disk import ignored_folder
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
class AcceptedFile:
    settings: Settings
    name: str
    """From the workspace root."""
    lock: Path

    @classmethod
    def of(cls, settings: Settings, file: str) -> "AcceptedFile":
        name = settings.relative(settings.data_folder / file)
        return cls(settings, name, settings.state_folder / f"{file}.lock")

    @property
    def path(self) -> Path:
        return self.settings.reach(self.name)

    def read(self) -> dict[str, Acceptance]:
        """By fingerprint."""
        if not self.path.exists():
            return {}
        findings = read_versioned(self.path, self.name, _Document, FORMAT_VERSION).findings
        return {finding.fingerprint: finding for finding in findings}

    @contextmanager
    def editing(self) -> Iterator[dict[str, Acceptance]]:
        """Change the entries, one command at a time. Nothing is written after an error."""
        from filelock import FileLock

        with FileLock(ignored_folder(self.lock.parent) / self.lock.name):
            entries = self.read()
            yield entries
            self._write(entries.values())

    def _write(self, findings: Iterable[Acceptance]) -> None:
        """Sorted, so that the file's diffs and merges stay small."""
        ordered = sorted(findings, key=lambda finding: (finding.type, finding.fingerprint))
        write_versioned(self.path, _Document(ordered), FORMAT_VERSION)
