"""JSON-LD straight from files, with no database."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import IO

from codex.errors import InputError, NotFoundError
from codex.model.document import Written, write_document
from codex.model.validation import InvalidRecordError, validated
from codex.settings import Settings
from codex.sources.base import Source
from codex.sources.facilities import graph
from codex.sources.facilities.exploring.sites import find_site
from codex.sources.facilities.knowledge import read_knowledge
from codex.sources.plans.layout import is_plan_name
from codex.support.answer import Answer
from codex.support.progress import SILENT, Progress
from codex.sync.ledger import SourceKey, SourceState
from codex.sync.offline import read_offline
from codex.sync.scan import Scan, ScannedSource, scan


def convert(
    settings: Settings, path: Path, stream: IO[bytes], progress: Progress = SILENT
) -> Answer[Written]:
    """Write what the sources at `path`, a file or folder in or outside the workspace, say."""
    if not (path.is_file() or path.is_dir()):
        raise NotFoundError(f"there is no file or folder {path}")
    for found, chosen in _readings(settings, path.resolve()):
        with read_offline(found, chosen, progress) as reading:
            if reading.unreadable and path.is_file():
                raise InputError(reading.unreadable[0].removesuffix(" (left out)"))
            if first := next(reading.records, None):
                written = write_document(chain([first], reading.records), settings.project, stream)
                return Answer(written, reading.unreadable + reading.notices, not reading.unreadable)
            if reading.unreadable:
                raise InputError("\n".join(reading.unreadable))
    raise NotFoundError(f"{path} holds nothing that codex reads")


def export_facility(
    settings: Settings, facility: str, stream: IO[bytes], *, public: bool = False
) -> Answer[Written]:
    """Write everything that is known of one facility."""
    knowledge = read_knowledge(find_site(settings, facility))
    records = (record for record in graph.records(knowledge) if validated(record))
    try:
        return Answer(write_document(records, settings.project, stream, public), knowledge.warnings)
    except InvalidRecordError as error:
        raise InputError(f"facility `{facility}`: {error}") from error


def _readings(settings: Settings, path: Path) -> Iterator[tuple[Scan, set[SourceKey]]]:
    """The ways in which `path` could be read, the likeliest first."""
    for workspace in _workspaces(settings, path):
        found, name = scan(workspace, {}), workspace.relative(path)
        inside = "" if name == "." else f"{name}/"
        files = (key for key, each in found.sources.items() if not each.loader.local)
        yield found, {key for key in files if key[1] == name or key[1].startswith(inside)}
    if path.is_file():  # A feed is known by its content, so it can lie anywhere under any name.
        found, name = scan(settings, {}), settings.relative(path)
        key = ("feed", name)
        found.sources[key] = ScannedSource(
            found.loaders["feed"], Source.of(name), SourceState(*key)
        )
        yield found, {key}


def _workspaces(settings: Settings, path: Path) -> Iterator[Settings]:
    """The workspace itself, then the ones that a plan or facility file from elsewhere implies."""

    def around(folder: Path, role: str) -> Settings:
        return replace(settings, root=folder.parent, tables={"paths": {role: folder.name}})

    inside = path.is_relative_to(settings.root)
    if inside:
        yield settings
    if path.is_file() and path.suffix.lower() in (".yaml", ".yml"):
        yield around(path.parent, "facilities")
    elif path.is_dir() and path.name == "facilities":
        yield around(path, "facilities")
    elif path.is_file() and path.suffix.lower() != ".md":
        return
    elif plan := next((each for each in (path, *path.parents[:2]) if _is_plan(each)), None):
        yield around(plan.parent, "plans")
    elif path.is_dir() and any(map(_is_plan, path.iterdir())):
        yield around(path, "plans")
    elif path.is_file() and not inside:
        yield replace(settings, root=path.parent, tables={})
    elif not inside:
        yield replace(Settings.find(path), project=settings.project)


def _is_plan(folder: Path) -> bool:
    return is_plan_name(folder.name) and folder.is_dir()
