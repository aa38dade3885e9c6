"""What a check may ask for by name, beyond the graph. Each is worked out when first asked for."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec

from codex.analysis.checks import cycles
from codex.history import Edit, History
from codex.reading.dates import timestamp
from codex.store.connection import Row
from codex.store.reader import Reader

_NAMES = (
    *("archived", "now", "plan_cycles", "code_cycles"),
    *("agent_edits", "documented_edits", "broken_links"),
)
_SHALLOW = "this clone is shallow, so {}: run `git fetch --unshallow`"


class _BrokenLink(msgspec.Struct):
    target: str
    line: int | None = None
    reason: str | None = None


class Parameters:
    def __init__(self, reader: Reader, history: History, archived: bool, now: datetime) -> None:
        self._reader = reader
        self._history = history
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
        """The last change to the file of each agent in progress."""
        edits = self._edits("internal/checks/files_in_progress")
        if edits and self._history.fault:
            self._reader.warn(f"stale_wip could not use git: {self._history.fault}")
        if any(edit.get("at_latest") for edit in edits.values()):
            self._reader.warn(_SHALLOW.format("stale_wip may take old work for recent"))
        return edits

    @cached_property
    def documented_edits(self) -> dict[str, Edit]:
        """The last change to each document, and to each file that one describes."""
        edits = self._edits("internal/checks/documented_files")
        if outside := sorted(path for path, edit in edits.items() if not edit["in_git"]):
            files = outside[0] + (f" and {len(outside) - 1:,} more" if outside[1:] else "")
            cause = self._history.fault or "not in git"
            self._reader.warn(f"doc_drift could not judge {files}: {cause}")
        if any(edit.get("at_latest") for edit in edits.values()):
            self._reader.warn(_SHALLOW.format("doc_drift cannot see older changes"))
        return self._history.with_contents(edits) if edits else {}

    @cached_property
    def broken_links(self) -> list[Row]:
        decode = msgspec.json.Decoder(_BrokenLink).decode
        return [
            {"id": file["id"], "path": file["path"], **msgspec.structs.asdict(decode(link))}
            for file in self._reader.rows("internal/checks/broken_links")
            for link in file["links"]
        ]

    def _edits(self, query: str) -> dict[str, Edit]:
        return self._history.edits(self._reader.rows(query, archived=self.archived)[0]["paths"])
