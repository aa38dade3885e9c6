"""The folder of one facility: its lock, open explorations, command logs and records."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec
from filelock import FileLock

from codex.errors import InputError, located
from codex.settings import Settings
from codex.sources.facilities.config import read_config
from codex.sources.facilities.exploring.errors import StateError
from codex.sources.facilities.exploring.names import explorer_name
from codex.sources.facilities.exploring.sites import find_site
from codex.sources.facilities.facts import (
    RECORD_VERSION,
    FileName,
    Outcome,
    Step,
    Visit,
    read_stored,
)
from codex.sources.facilities.knowledge import Knowledge, read_visits
from codex.sources.facilities.layout import LISTINGS, RECORDS, Site
from codex.sources.facilities.survey import is_within
from codex.support import leases
from codex.support.dates import timestamp
from codex.support.disk import ignored_folder, replace_file
from codex.support.leases import now as now


class Lease(leases.Lease, kw_only=True):
    """An open exploration, with what it has found so far."""

    version: int = RECORD_VERSION
    id: FileName
    explorer: str
    path: str | None
    again: bool = False
    held: list[str] = msgspec.field(default_factory=list)
    """`path`, and whatever it has scanned elsewhere."""
    steps: list[Step] = msgspec.field(default_factory=list)

    def overlap(self, path: str) -> str | None:
        return next((h for h in self.held if is_within(path, h) or is_within(h, path)), None)


@dataclass(frozen=True)
class Command:
    """A line of a command log."""

    ts: str
    cmd: str
    exit: int | None = None
    stdout: str | None = None
    stderr: str | None = None
    truncated: bool = False
    ending: str = "exited"


def parse_command(line: bytes | str) -> Command:
    given = msgspec.json.decode(line, type=dict[str, object])
    present = {key: value for key, value in given.items() if value is not None}
    return msgspec.convert(present, Command, strict=False)


def to_the_second(moment: datetime) -> str:
    return timestamp(moment.replace(microsecond=0))


def new_id(moment: datetime, suffix: str | None = None) -> str:
    return f"{moment:%Y-%m-%dT%H-%M-%S}-{suffix or os.urandom(4).hex()}"


def write_json(path: Path, value: object) -> None:
    replace_file(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")


class FacilityRecords:
    """Reading needs no lock, since each file is replaced whole. Every change is made under it."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.config = read_config(site)
        self.folder = site.folder

    @classmethod
    def of(cls, settings: Settings, facility_id: str) -> "FacilityRecords":
        return cls(find_site(settings, facility_id))

    @property
    def warnings(self) -> tuple[str, ...]:
        file = self.site.config_file
        return tuple(located(message, file, line) for message, line in self.config.notices)

    @contextmanager
    def locked(self) -> Iterator[None]:
        ignored_folder(self.folder.parent)
        self.folder.mkdir(exist_ok=True)
        with FileLock(self.folder / ".lock"):
            yield

    def knowledge(self, *unwritten: Visit) -> Knowledge:
        """What the files say now, or would say with more records."""
        names = sorted(path.name for path in (self.folder / RECORDS).glob("[!.]*.json"))
        files = tuple(f"{self.site.folder_name}/{RECORDS}/{name}" for name in names)
        site = Site(self.site.settings, self.site.stem, self.site.config_file, files)
        return Knowledge(site, read_config(site), [*read_visits(site), *unwritten])

    def leases(self) -> list[Lease]:
        found = []
        for path in sorted((self.folder / "open").glob("[!.]*.json")):
            if not self.record_path(path.stem).exists():  # Else a kill cut its closing short.
                try:
                    found.append(read_stored(path, self.site.settings.relative(path), Lease))
                except InputError:
                    if path.exists():
                        raise
        return sorted(found, key=lambda lease: lease.started_at)

    def lease_of(self, explorer: str | None) -> Lease:
        """An expired lease still serves its explorer, until another takes the path."""
        opened, name = self.leases(), self.config.id
        if explorer is None:
            chosen = [lease for lease in opened if not lease.expired] or opened
        else:
            chosen = [lease for lease in opened if lease.explorer == explorer_name(explorer)]
        if len(chosen) == 1 or (chosen and explorer):
            return chosen[-1]
        if chosen:
            names = ", ".join(lease.explorer for lease in chosen)
            raise StateError(f"{len(chosen)} explorations are open ({names}): give --explorer")
        cause = f"no exploration of `{name}` is open" + (f" for `{explorer}`" if explorer else "")
        earlier = [visit for visit in self.knowledge().visits if visit.explorer == explorer]
        if earlier and earlier[-1].outcome == "expired":
            cause += " (its lease expired, and another explorer took the path)"
        raise StateError(f"{cause}: start one with `codex facility explore`")

    def renew(self, lease: Lease, extra_seconds: float = 0) -> None:
        lease.renew(extra_seconds=extra_seconds)
        write_json(self._lease_path(lease.id), lease)

    def visit_of(self, lease: Lease, outcome: Outcome, reason: str | None = None) -> Visit:
        return Visit(
            id=lease.id,
            explorer=lease.explorer,
            path=lease.path,
            outcome=outcome,
            reason=reason,
            started_at=lease.started_at,
            finished_at=now(),
            commands=len(self.commands(lease.id)),
            steps=list(lease.steps),
        )

    def write_record(self, visit: Visit) -> None:
        """The one write that ends an exploration. What follows it is only tidying."""
        write_json(self.record_path(visit.id), visit)
        for lease in (self.folder / "open").glob("[!.]*.json"):
            if self.record_path(lease.stem).exists():
                lease.unlink()
        kept = {step.listing or step.nodes for step in visit.steps}
        for listing in (self.folder / LISTINGS).glob(f"{visit.id}.*"):
            if listing.name not in kept:
                listing.unlink()

    def record_path(self, exploration: str) -> Path:
        return self.folder / RECORDS / f"{exploration}.json"

    def log_path(self, exploration: str) -> Path:
        return self.folder / "sessions" / f"{exploration}.jsonl"

    def log(self, exploration: str, commands: Iterable[Command]) -> None:
        path = self.log_path(exploration)
        path.parent.mkdir(exist_ok=True)
        with open(path, "a+b") as stream:
            if stream.tell():
                stream.seek(-1, os.SEEK_END)
                if stream.read(1) != b"\n":  # A kill tore the last line.
                    stream.write(b"\n")
            stream.writelines(msgspec.json.encode(command) + b"\n" for command in commands)
            stream.flush()
            os.fsync(stream.fileno())

    def commands(self, exploration: str) -> list[Command]:
        found = []
        with suppress(FileNotFoundError), open(self.log_path(exploration), "rb") as stream:
            for line in stream:
                with suppress(msgspec.DecodeError, UnicodeDecodeError):
                    found.append(parse_command(line))
        return found

    def _lease_path(self, exploration: str) -> Path:
        return self.folder / "open" / f"{exploration}.json"
