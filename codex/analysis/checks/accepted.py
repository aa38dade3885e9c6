"""The findings that the user has accepted, in two files that are meant to be committed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from codex.errors import InputError
from codex.settings import Settings
from codex.support.disk import ignored_folder, replace_file
from codex.support.text import read_text

ACKS = "acks.json"
BASELINE = "baseline.json"
FORMAT_VERSION = 1

_MAX_BYTES = 256 * 2**20


class Acceptance(msgspec.Struct, frozen=True, omit_defaults=True):
    """Only the fingerprint is matched; the rest is for whoever reads the file."""

    fingerprint: str
    type: str = ""
    message: str = ""
    by: str | None = None
    reason: str | None = None
    date: str | None = None


class _Version(msgspec.Struct):
    version: int


class _Document(_Version):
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
        text = read_text(self.path, self.name, _MAX_BYTES)
        try:
            version = msgspec.json.decode(text, type=_Version).version
            if version != FORMAT_VERSION:
                cause = f"this codex reads version {FORMAT_VERSION}, not {version}: upgrade it"
                raise InputError(cause, self.name)
            findings = msgspec.json.decode(text, type=_Document).findings
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(str(error), self.name, _line_of(error, text)) from None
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
        encoded = msgspec.json.encode(_Document(FORMAT_VERSION, ordered))
        replace_file(self.path, msgspec.json.format(encoded, indent=2) + b"\n")


def _line_of(error: Exception, text: str) -> int | None:
    offset = re.search(r"\(byte (\d+)\)", str(error))
    return text.encode().count(b"\n", 0, int(offset[1])) + 1 if offset else None
