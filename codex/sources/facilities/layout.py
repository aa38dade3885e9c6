"""Where a facility's files are."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, unquote

from msgspec import Meta

from codex.settings import Settings, Table
from codex.sources.base import Source
from codex.sources.listing import Listing

LANGUAGES = {
    "py": "python",
    "m": "matlab",
    "pro": "idl",
    "fun": "tdi",
    **dict.fromkeys(("f", "for", "f77"), "fixed-form fortran"),
    **dict.fromkeys(("f90", "f95", "f03", "f08"), "fortran"),
    **dict.fromkeys(("c", "h", "cc", "cpp", "cxx", "hpp"), "c"),
}
SCRIPT_SUFFIXES = tuple(f".{extension}" for extension in LANGUAGES)
RECORDS = "records"
LISTINGS = "listings"
MAX_SECONDS = 30 * 86_400

Count = Annotated[int, Meta(ge=1, le=10**9)]
Seconds = Annotated[float, Meta(gt=0, le=MAX_SECONDS)]


class FacilityTable(Table, frozen=True):
    """`[facility]` in codex.toml."""

    folder: str | None = None
    lease_seconds: Seconds = 3600
    timeout_seconds: Seconds = 120
    login_seconds: Seconds = 60
    scan_depth: Count = 8
    scan_entries: Count = 250_000
    scan_scripts: Count = 20_000
    manifest_tokens: Count = 2000
    ssh_config: str | None = None


@dataclass(frozen=True)
class Site:
    """One facility's files. Their paths start at the workspace root."""

    settings: Settings
    stem: str
    """The name of its configuration file, less the extension."""
    config_file: str | None = None
    kept_files: tuple[str, ...] = ()
    """Its records, and the listings that they name."""

    @classmethod
    def of(cls, settings: Settings, source: Source) -> "Site":
        name = source.name.rstrip("/").rpartition("/")[2]
        if source.name.endswith("/"):
            return cls(settings, unquote(name), None, source.files)
        return cls(settings, name.rpartition(".")[0], source.name, source.files[1:])

    @property
    def source(self) -> Source:
        if self.config_file is None:
            return Source(f"{self.folder_name}/", self.kept_files)
        return Source(self.config_file, (self.config_file, *self.kept_files))

    @property
    def options(self) -> FacilityTable:
        return self.settings.table("facility", FacilityTable)

    @property
    def folder_name(self) -> str:
        return f"{_records_home(self.settings)}/{_folder_of(self.stem)}"

    @cached_property
    def folder(self) -> Path:
        return self.settings.reach(self.folder_name)

    @property
    def record_files(self) -> list[str]:
        return [file for file in self.kept_files if file.endswith(".json")]


def sites(settings: Settings, listing: Listing) -> list[Site]:
    """Every facility that has a configuration or a record, found by names alone."""
    kept = _kept_files(_records_home(settings), listing)
    found = []
    for file in listing.under(settings.paths.facilities):
        folder, _, name = file.rpartition("/")
        stem, _, extension = name.rpartition(".")
        if (folder or ".") == settings.paths.facilities and extension.lower() in ("yaml", "yml"):
            found.append(Site(settings, stem, file, kept.get(_folder_of(stem), ())))
    orphans = sorted(kept.keys() - {_folder_of(site.stem) for site in found})
    return found + [Site(settings, unquote(folder), None, kept[folder]) for folder in orphans]


def _records_home(settings: Settings) -> str:
    settings.table("facility", FacilityTable)  # A wrong table is refused before it is used.
    return settings.facility_folder


def _folder_of(stem: str) -> str:
    """One harmless, visible path segment, whatever the name holds."""
    name = quote(stem, safe="", errors="surrogateescape")
    return f"%2E{name[1:]}" if name.startswith(".") else name


def _kept_files(home: str, listing: Listing) -> dict[str, tuple[str, ...]]:
    files = listing.under(home)
    present = set(files)
    kept = defaultdict(list)
    for file in files:
        parts = file.removeprefix(f"{home}/").split("/")
        if len(parts) == 3 and parts[1] in (RECORDS, LISTINGS):
            # A listing counts once its exploration has a record.
            record = f"{home}/{parts[0]}/{RECORDS}/{parts[2].partition('.')[0]}.json"
            if record in present and (file == record or file.endswith(".gz")):
                kept[parts[0]].append(file)
    return {folder: tuple(names) for folder, names in kept.items()}
