"""Reads a cache of imas-codex into a facility's records."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from codex.errors import InputError, NotFoundError, UsageError, located
from codex.settings import Settings
from codex.sources.facilities import values
from codex.sources.facilities.exploring.account import facts_of, parse_account
from codex.sources.facilities.exploring.artifacts import artifacts_of
from codex.sources.facilities.exploring.closing import close
from codex.sources.facilities.exploring.names import explorer_name, storable
from codex.sources.facilities.exploring.records import FacilityRecords, new_id, parse_command
from codex.sources.facilities.facts import MAX_RECORD_BYTES, Fact, Step, Visit
from codex.sources.facilities.layout import RECORDS, Site
from codex.support.answer import Answer
from codex.support.dates import parse_moment
from codex.support.disk import replace_file
from codex.support.text import read_text

DEFAULT_CACHE = "~/.cache/imas-codex"

_MANIFEST = "manifest.json"
_MAX_NAME_BYTES = 80  # Quoting can triple it, and a folder's name has at most 255 bytes.


@dataclass(frozen=True)
class Imported:
    facility: str
    source: str
    files: tuple[str, ...]
    already_imported: tuple[str, ...]
    artifacts: tuple[str, ...]
    commands: int


@dataclass(frozen=True)
class _Found:
    path: Path
    visit: Visit
    log: str | None = None


def import_cache(
    settings: Settings,
    facility_id: str,
    cache: Path | str = DEFAULT_CACHE,
    *,
    explorer: str | None = None,
) -> Answer[Imported]:
    """Import the cache's folder, or the facility's own in it. Each file becomes a record, once."""
    store, top = _facility_records(settings, facility_id), Path(cache).expanduser()
    folder = next((each for each in top.glob("*/") if each.name == store.site.stem), top)
    manifests = [
        path for path in (folder / _MANIFEST, folder / "artifacts" / _MANIFEST) if path.is_file()
    ]
    artifacts = sorted(set(folder.glob("artifacts/[!.]*.json")) - set(manifests))
    logs = sorted(folder.glob("sessions/[!.]*.jsonl"))
    beside = {folder.parent / f"{folder.name}.jsonl"} if folder != top or artifacts else set()
    logs += sorted(
        path
        for path in {*beside, *top.glob("*.jsonl")}
        if path.is_file() and path.stem == store.site.stem
    )
    if not (manifests or artifacts or logs):
        raise NotFoundError(f"{top} holds no artifacts or command log of `{store.config.id}`")

    reader = _Reader(explorer)
    found = [reader.manifest(path) for path in manifests]
    found += [reader.artifact(path) for path in artifacts]
    found += [reader.log(path) for path in logs]
    found = [each for each in found if each.visit.steps or each.visit.commands]
    if not found and reader.warnings:
        raise InputError(f"nothing could be imported: {reader.warnings[0]}")
    warnings: tuple[str, ...] = ()
    with store.locked():
        digests = {path.stem[-12:] for path in (store.folder / RECORDS).glob("*.json")}
        fresh = {each.visit.id[-12:]: each for each in found}
        new = [each for digest, each in fresh.items() if digest not in digests]
        for each in new:
            if each.log is not None:
                replace_file(store.log_path(each.visit.id), each.log)
        if new:
            _, warnings = close(store, *(each.visit for each in new))
    imported = Imported(
        facility=store.config.id,
        source=storable(str(folder)),
        files=tuple(storable(each.path.name) for each in new),
        already_imported=tuple(storable(each.path.name) for each in found if each not in new),
        artifacts=tuple(sorted({name for each in new for name in artifacts_of(each.visit)})),
        commands=sum(each.visit.commands for each in new),
    )
    return Answer(imported, (*reader.warnings, *warnings))


def _facility_records(settings: Settings, facility_id: str) -> FacilityRecords:
    """A facility needs no configuration to have records."""
    try:
        return FacilityRecords.of(settings, facility_id)
    except NotFoundError:
        name = storable(facility_id)
        if not 0 < len(name.encode()) <= _MAX_NAME_BYTES:
            raise UsageError(f"a facility's id has 1 to {_MAX_NAME_BYTES} bytes") from None
        return FacilityRecords(Site(settings, name))


class _Reader:
    def __init__(self, explorer: str | None) -> None:
        self.warnings: list[str] = []
        self._explorer = explorer and explorer_name(explorer)

    def artifact(self, path: Path) -> _Found:
        text = read_text(path)
        document = parse_account(text, str(path))
        if not document:
            raise InputError("is empty", str(path))
        moment = self._moment(document.get("explored_at"), path)
        return _Found(path, self._visit(text, moment, self._facts(document, path)))

    def manifest(self, path: Path) -> _Found:
        text = read_text(path)
        document = parse_account(text, str(path))
        try:
            self._explorer = self._explorer or values.text(document.get("explorer"), "explorer")
            tools, trees, directories = (
                values.mapping(document.get(key), key)
                for key in ("tools", "mdsplus", "directories")
            )
            account = {
                "tools": {
                    "available": values.items(tools.get("explored")),
                    "unavailable": values.items(tools.get("unavailable")),
                },
                "trees": trees.get("explored_trees"),
            }
            facts = [*self._facts(account, path), *_directory_states(directories)]
        except InputError as error:
            raise InputError(error.cause, str(path), error.line) from None
        moment = self._moment(document.get("last_exploration"), path)
        return _Found(path, self._visit(text, moment, facts))

    def log(self, path: Path) -> _Found:
        text = read_text(path, limit=MAX_RECORD_BYTES)
        commands = []
        for number, line in enumerate(text.split("\n"), 1):
            try:
                commands += [parse_command(line)] if line.strip() else []
            except (msgspec.DecodeError, RecursionError) as error:
                self.warnings.append(located(f"is no command: {error}", str(path), number))
        visit = self._visit(text, self._moment(commands[0].ts if commands else None, path), [])
        visit.finished_at = self._moment(commands[-1].ts if commands else None, path)
        visit.commands = len(commands)
        return _Found(path, visit, text)

    def _facts(self, document: dict[str, Any], path: Path) -> list[Fact]:
        facts, faults = facts_of(document, str(path))
        self.warnings += [located(f"skipped: {e.cause}", e.file, e.line) for e in faults]
        return facts

    def _moment(self, given: object, path: Path) -> datetime:
        if given is not None:
            try:
                return parse_moment(str(given))
            except ValueError as error:
                self.warnings.append(f"{path}: {error}; the file's own time is used")
        return datetime.fromtimestamp(path.stat().st_mtime, UTC)

    def _visit(self, text: str, moment: datetime, facts: list[Fact]) -> Visit:
        return Visit(
            id=new_id(moment, hashlib.sha256(text.encode()).hexdigest()[:12]),
            explorer=self._explorer or "imas-codex",
            outcome="imported",
            started_at=moment,
            finished_at=moment,
            steps=[Step(moment, facts)] if facts else [],
        )


def _directory_states(directories: dict[str, Any]) -> Iterator[Fact]:
    for state in ("explored", "partial", "skipped", "unknown"):
        for item in values.items(directories.get(state)):
            given = values.mapping(item if isinstance(item, dict) else {"path": item}, state)
            if path := values.text(given.get("path"), "path"):
                fields = {
                    "state": state,
                    "reason": values.text(given.get("note"), "note"),
                    "files": values.count(given.get("files"), "files"),
                }
                yield Fact("path", values.remote_path(path), {} if state == "unknown" else fields)
