"""Where each tracker keeps its files, and how it wants a task finished."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from glob import glob
from typing import Any

import msgspec

from codex.sources.base import Linked, Lookup, Parsed, Source
from codex.sources.trackers.base import TASKS_UNREAD, Folders, TrackerLoader
from codex.support.text import read_text

MAX_EXPORT_BYTES = 256 * 2**20


class Backlog(TrackerLoader):
    name = "backlog"
    consults = ("backlog",)

    _ROOT_CONFIG = "backlog.config.yml"
    _FILE = re.compile(r"(?:tasks|completed)/(?!readme\.md$)[^/]+\.md|config\.ya?ml", re.IGNORECASE)

    @cached_property
    def _homes(self) -> tuple[str, ...]:
        line = r"""^backlog_?directory *: *["']?([^"'#\n]*[^"'#\s])"""
        named = re.search(line, self.pointer(self._ROOT_CONFIG), re.MULTILINE | re.IGNORECASE)
        if not named:
            return "backlog", ".backlog"
        return (home,) if (home := self.own_folder(named[1])) else ()

    def sources(self, folders: Folders) -> Iterator[Source]:
        if not self._homes:
            cause = "`backlog_directory` is not read: name a folder inside the workspace"
            folders.note(cause + TASKS_UNREAD, self._ROOT_CONFIG)
        for home in filter(folders.has, self._homes):
            config = folders.first(self._ROOT_CONFIG, f"{home}/config.yml", f"{home}/config.yaml")
            files = []
            for part in ("tasks", "completed"):
                nested, names = folders.inside(f"{home}/{part}")
                files += [
                    f"{home}/{part}/{name}"
                    for name in names
                    if self._FILE.fullmatch(f"{part}/{name}")
                    and (config or name.lower().startswith("task-"))
                ]
                for name in nested if config else ():
                    folders.note(
                        "Backlog.md reads no tasks in sub-folders", f"{home}/{part}/{name}"
                    )
            if files:
                yield from map(Source.of, [config, *files] if config else files)
                return

    def finds_by_name(self) -> bool:
        return not self.pointer(self._ROOT_CONFIG)

    def holds_tasks(self, path: str) -> bool:
        inner = (path[len(home) + 1 :] for home in self._homes if path.startswith(f"{home}/"))
        return path == self._ROOT_CONFIG or any(map(self._FILE.fullmatch, inner))

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.trackers import backlog

        is_task = source.name.lower().endswith(".md")
        read = backlog.parse_task if is_task else backlog.parse_config
        return read(self.markdown(source.name), source.name)

    def link(self, source: Source, draft: Any, lookup: Lookup) -> Iterable[Linked]:
        from codex.sources.trackers.backlog import link_task

        return link_task(source.name, draft, lookup)

    def own_text(self, key: str, path: str) -> str:
        from codex.support.front_matter import split_front_matter

        return split_front_matter(self.markdown(path), path).body.strip()

    def finishing_command(self, key: str, path: str) -> str:
        from codex.sources.trackers.backlog import read_config

        home = path.rsplit("/", 2)[0]
        configs = (self._ROOT_CONFIG, f"{home}/config.yml", f"{home}/config.yaml")
        config = read_config(next(filter(None, map(self.pointer, configs)), ""))
        return shlex.join(["backlog", "task", "edit", _own_id(key), "-s", config.statuses[-1]])


class Beads(TrackerLoader):
    name = "beads"

    _EXPORTS = (".beads/issues.jsonl", ".beads/beads.jsonl")
    _STORES = ("*.db", "*.db-wal", "*dolt/.dolt/noms/*", "*dolt/*/.dolt/noms/*")
    _CURE = "run `bd export -o .beads/issues.jsonl`"
    _SECONDS_TO_EXPORT = 2

    def sources(self, folders: Folders) -> Iterator[Source]:
        if not folders.has(".beads"):
            return
        if not (export := folders.first(*self._EXPORTS)):
            folders.note(f"the Beads export is absent; {self._CURE}{TASKS_UNREAD}")
            return
        with suppress(OSError):  # Beads may be replacing a file.
            if self._store_time() > os.path.getmtime(self.settings.root / export):
                cause = "the Beads export is older than its store, so its tasks may be stale"
                folders.note(f"{cause}; {self._CURE}")
        yield Source.of(export)

    def _store_time(self) -> float:
        home = self.settings.root / ".beads"
        files = (home / file for store in self._STORES for file in glob(store, root_dir=home))
        written = (stat.st_mtime for stat in map(os.stat, files) if stat.st_size)
        return max(written, default=0) - self._SECONDS_TO_EXPORT

    def holds_tasks(self, path: str) -> bool:
        return path in self._EXPORTS

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.trackers.beads import read_export

        return read_export(_export(self, source.name), source.name).records()

    def own_text(self, key: str, path: str) -> str:
        from codex.sources.trackers.beads import read_export

        return read_export(_export(self, path), path).task(key).text

    def finishing_command(self, key: str, path: str) -> str:
        return shlex.join(["bd", "close", *["--"] * key.startswith("-"), _own_id(key)])


class TaskMaster(TrackerLoader):
    name = "taskmaster"

    _FILES = (".taskmaster/tasks/tasks.json", "tasks/tasks.json")

    def sources(self, folders: Folders) -> Iterator[Source]:
        if file := folders.first(*self._FILES):
            yield Source.of(file)

    def holds_tasks(self, path: str) -> bool:
        return path in self._FILES

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.trackers.taskmaster import read_tasks

        text = _export(self, source.name)
        # Other programs use the old name too.
        if source.name != self._FILES[0] and not all(
            f'"{key}"' in text for key in ("tasks", "id", "title", "status")
        ):
            return ()
        return read_tasks(text, source.name).records()

    def own_text(self, key: str, path: str) -> str:
        from codex.sources.trackers.taskmaster import read_tasks

        return read_tasks(_export(self, path), path).task(key).text

    def finishing_command(self, key: str, path: str) -> str:
        tag, _, number = _own_id(key).rpartition("/")
        command = shlex.join(["task-master", "set-status", f"--id={number}", "--status=done"])
        return f"TASKMASTER_TAG={shlex.quote(tag)} {command}"


class _Checklists(TrackerLoader):
    """A folder for each piece of planned work, with a `tasks.md` of checkboxes."""

    def lists_in(self, folders: Folders, folder: str) -> Iterator[Source]:
        for child, _, names in folders.children(folder):
            for name in [name for name in names if name.lower() == "tasks.md"][-1:]:
                yield Source.of(f"{child}/{name}")

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.trackers.checklists import read_checklist

        return read_checklist(self.name, self.markdown(source.name), source.name).records()

    def own_text(self, key: str, path: str) -> str:
        from codex.sources.trackers.checklists import read_checklist

        return read_checklist(self.name, self.markdown(path), path).task(key).text

    def finished_lines(self, key: str, path: str, text: str) -> dict[int, str]:
        from codex.sources.trackers.checkboxes import ticked
        from codex.sources.trackers.checklists import read_checklist

        index = read_checklist(self.name, text, path).task(key).line - 1
        return {index: ticked(text.split("\n")[index])}


class Kiro(_Checklists):
    name = "kiro"

    def sources(self, folders: Folders) -> Iterator[Source]:
        return self.lists_in(folders, ".kiro/specs")

    def holds_tasks(self, path: str) -> bool:
        return _list_folder(path) == ".kiro/specs"


class OpenSpec(_Checklists):
    name = "openspec"

    _LIVE, _ARCHIVE = "openspec/changes", "openspec/changes/archive"

    def sources(self, folders: Folders) -> Iterator[Source]:
        yield from self.lists_in(folders, self._ARCHIVE)
        for change, parts, names in folders.children(self._LIVE):
            if change == self._ARCHIVE:
                continue
            if name := next((name for name in names if name.lower() == "tasks.md"), None):
                yield Source.of(f"{change}/{name}")
                for spec, _, files in folders.children(f"{change}/specs") if parts else ():
                    yield from [Source(f"{spec}/", ())] * ("spec.md" in files)
            else:
                folders.note("this change has no `tasks.md`, so it gives no tasks", change)

    def holds_tasks(self, path: str) -> bool:
        return _list_folder(path) in (self._LIVE, self._ARCHIVE)

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.trackers.checklists import merged_spec

        return super().parse(source) if source.files else [merged_spec(source.name)]


class SpecKit(_Checklists):
    name = "speckit"

    _USUAL = ("specs", "docs/specs", ".specify/specs")

    @cached_property
    def _homes(self) -> tuple[str, ...]:
        """The features lie beside the current one."""
        with suppress(msgspec.DecodeError, KeyError, TypeError, RecursionError):
            current = msgspec.json.decode(self.pointer(".specify/feature.json") or "{}")
            if home := os.path.dirname(self.own_folder(str(current["feature_directory"])) or ""):
                return tuple(dict.fromkeys((*self._USUAL, home)))
        return self._USUAL

    def finds_by_name(self) -> bool:
        return not self.pointer(".specify/feature.json")

    @cached_property
    def _is_set_up(self) -> bool:
        return os.path.isdir(self.settings.root / ".specify")

    def sources(self, folders: Folders) -> Iterator[Source]:
        seen = set()
        for source in (each for home in self._homes for each in self.lists_in(folders, home)):
            if (feature := source.name.split("/")[-2]) in seen:
                cause = "skipped: another feature's folder has this name"
                folders.note(cause + TASKS_UNREAD, source.name)
            elif self.holds_tasks(source.name):
                seen.add(feature)
                yield source

    def holds_tasks(self, path: str) -> bool:
        home = _list_folder(path)
        is_feature = home and (self._is_set_up or path[len(home) + 1].isdigit())
        return bool(is_feature) and home in self._homes


def _list_folder(path: str) -> str | None:
    """`A` of `A/NAME/tasks.md`."""
    *folders, name = path.split("/")
    return "/".join(folders[:-1]) if name.lower() == "tasks.md" else None


def _own_id(key: str) -> str:
    return re.sub(r"@\d+$", "", key)


def _export(loader: TrackerLoader, path: str) -> str:
    return read_text(loader.settings.root / path, path, MAX_EXPORT_BYTES)
