"""What a check may ask for by name, beyond the graph. Each is worked out when first asked for."""

import os
from collections.abc import Collection, Iterable
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec

from codex.analysis.checks import cycles, mappings
from codex.analysis.history.edits import Edit, FileHistory
from codex.database.connection import Row
from codex.database.reader import Reader
from codex.settings import Settings
from codex.support.dates import timestamp

_NAMES = (
    *("archived", "now", "plan_cycles", "code_cycles"),
    *("agent_edits", "documented_edits", "broken_links", "imas"),
)
_SHALLOW = "this clone is shallow, so {}: run `git fetch --unshallow`"


class _BrokenLink(msgspec.Struct):
    target: str
    line: int | None = None
    reason: str | None = None


class Parameters:
    def __init__(self, reader: Reader, settings: Settings, archived: bool, now: datetime) -> None:
        self._reader = reader
        self._root = settings.root
        self._history = FileHistory(settings)
        self.archived = archived
        self.now = timestamp(now)

    def named(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if name in _NAMES}

    @cached_property
    def plan_cycles(self) -> list[Row]:
        return cycles.plan_cycles(self._reader, self.archived)

    @cached_property
    def code_cycles(self) -> list[Row]:
        return cycles.code_cycles(self._reader)

    @cached_property
    def agent_edits(self) -> dict[str, Edit]:
        """The last change to the file of each task in progress."""
        [agents] = self._reader.rows("internal/checks/files_in_progress", archived=self.archived)
        edits = self._history.edits(agents["paths"])
        self._unjudged("stale_wip", {*agents["undated"]} - {*edits}, "no date, and no file here")
        if edits and self._history.fault:
            self._reader.warn(f"stale_wip could not use git: {self._history.fault}")
        if any(edit.get("at_latest") for edit in edits.values()):
            self._reader.warn(_SHALLOW.format("stale_wip may take old work for recent"))
        return edits

    @cached_property
    def documented_edits(self) -> dict[str, Edit]:
        """The last change to each document, and to each file that one describes."""
        paths = self._reader.rows("internal/checks/documented_files")[0]["paths"]
        edits = self._history.edits(paths)
        if outside := [path for path in paths if "order" not in edits.get(path, ())]:
            self._unjudged("doc_drift", outside, self._history.fault or "not in git")
        if any(edit.get("at_latest") for edit in edits.values()):
            self._reader.warn(_SHALLOW.format("doc_drift cannot see older changes"))
        return self._history.with_contents(edits) if edits else {}

    @cached_property
    def broken_links(self) -> list[Row]:
        """The links that the loaders could not resolve."""
        decode = msgspec.json.Decoder(_BrokenLink).decode
        return [
            {"id": file["id"], "path": file["path"], **msgspec.structs.asdict(link)}
            for file in self._reader.rows("internal/checks/broken_links")
            for link in map(decode, file["links"])
            if not self._is_on_disk(link)
        ]

    @cached_property
    def imas(self) -> dict[str, Any]:
        return mappings.imas_facts(self._reader)

    def _is_on_disk(self, link: _BrokenLink) -> bool:
        """Loaders see no empty folder, and no file that git ignores."""
        path = f"{self._root}/{link.target.partition('#')[0]}"
        return link.reason == "no such file" and os.path.lexists(path)

    def _unjudged(self, check: str, names: Collection[str], cause: str) -> None:
        if names:
            others = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
            self._reader.warn(f"{check} could not judge {min(names)}{others}: {cause}")
