"""The stored form of what explorations observe."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from codex.errors import InputError
from codex.sources.signals.references import Certainty
from codex.support.disk import replacing
from codex.support.versioned import (
    parse_versioned,
    read_versioned,
)

FORMAT_VERSION = 1
"""Of listings, artifacts and the manifest."""
RECORD_VERSION = 2
"""Of records and leases. Version 2 added signals, and the outcome `abandoned`."""
MAX_RECORD_BYTES = 256 * 2**20
MAX_LINE_BYTES = 16 * 2**20

Kind = Literal[
    "environment", "mdsplus", "tool", "package", "tree", "signal", "path", "note", "extra"
]
Outcome = Literal["finished", "discarded", "abandoned", "expired", "imported", "amended"]
Moment = Annotated[datetime, Meta(tz=True)]
FileName = Annotated[str, Meta(pattern=r"^[\w-][\w.-]*$")]
T = TypeVar("T")


class Fact(Struct, omit_defaults=True):
    """Fields of one thing. A field that is None is withdrawn."""

    kind: Kind
    key: str
    fields: dict[str, Any] = {}
    retracted: Literal["forgotten", "missing"] | None = None
    line: int | None = None


class Step(Struct, omit_defaults=True):
    """What was observed at one moment: a probe, a scan, or the explorer's own account."""

    at: Moment
    facts: list[Fact] = []
    listing: FileName | None = None
    root: str | None = None
    despite_excludes: bool = False
    """The explorer chose to scan a root that was excluded."""
    nodes: FileName | None = None
    """The listing of one structure of `tree`, which these `shots` have."""
    tree: str | None = None
    shots: list[int] = []


class Visit(Struct, kw_only=True):
    """The record of an exploration that has ended. It is written once and never changed."""

    version: int = RECORD_VERSION
    id: FileName
    explorer: str
    path: str | None = None
    outcome: Outcome
    reason: str | None = None
    started_at: Moment
    finished_at: Moment
    commands: int = 0
    steps: list[Step] = []


class Entry(Struct, array_like=True, omit_defaults=True, gc=False):
    """A line of a listing. Directories come first, each after its parent."""

    path: str
    type: Literal["directory", "file", "symlink"]
    size: int | None = None
    target: str | None = None
    coverage: Literal["whole", "cut", "excluded", "unreadable"] | None = None
    """How much of a directory's own content was listed. None: it was not entered."""
    reason: str | None = None
    uses: list[tuple[Literal["package", "tree"], str]] | None = None
    reads: list[tuple[str, int, Certainty]] | None = None
    """A script's references to signals."""
    shots: dict[str, tuple[int, int, int]] | None = None
    """For each tree with shot files in a directory: their number, the first shot and the last."""


@dataclass(slots=True)
class Known:
    """The newest value of each field of one thing."""

    fields: dict[str, Any] = field(default_factory=dict)
    evidence: tuple[str, ...] = ()
    at: datetime | None = None

    def update(self, fields: dict[str, Any], evidence: str, at: datetime | None) -> None:
        self.fields = _merged(self.fields, fields)
        self.at = at or self.at
        self.evidence = (*self.evidence[:1], evidence)  # The first to say so, and the last.


def read_stored(path: Path, file: str, kind: type[T]) -> T:
    return read_versioned(path, file, kind, RECORD_VERSION)


def read_listing(path: Path, file: str) -> Iterator[Entry]:
    return read_lines(path, file, Entry)


def write_lines(path: Path, items: Iterable[object]) -> None:
    encode = msgspec.json.Encoder().encode_lines
    content = encode([{"version": FORMAT_VERSION}, *items])
    with replacing(path) as stream:
        stream.write(gzip.compress(content, 5, mtime=0))


def read_lines(path: Path, file: str, kind: type[T]) -> Iterator[T]:
    decode = msgspec.json.Decoder(kind).decode
    try:
        with gzip.open(path) as stream:
            lines = _lines(stream, file)
            parse_versioned(next(lines, b""), file, dict, FORMAT_VERSION)
            yield from map(decode, lines)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {cause}", file) from None


def _lines(stream: gzip.GzipFile, file: str) -> Iterator[bytes]:
    while line := stream.readline(MAX_LINE_BYTES + 1):
        if len(line) > MAX_LINE_BYTES:
            cause = f"has a line longer than the limit of {MAX_LINE_BYTES // 2**20} MiB"
            raise InputError(cause, file)
        yield line


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """Lists grow, so that no explorer's items push out another's."""
    merged = dict(old)
    for name, value in new.items():
        before = merged.get(name)
        if value is None:
            merged.pop(name, None)
        elif isinstance(value, dict) and isinstance(before, dict):
            merged[name] = _merged(before, value)
        elif isinstance(value, list) and isinstance(before, list) and name != "loaded_modules":
            merged[name] = list({repr(item): item for item in before + value}.values())
        else:
            merged[name] = value
    return merged
