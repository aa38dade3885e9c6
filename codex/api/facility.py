"""`ws.facility(id)`."""

import json
import os
from collections.abc import Mapping
from typing import Any

from codex.api.base import FilePath, Names, Output, Part, absolute, several, writing
from codex.api.result import Result, result
from codex.convert import export_facility
from codex.facility import amendments, artifacts, exploration, fieldwork, status
from codex.facility.artifacts import Artifacts
from codex.facility.cache_import import DEFAULT_CACHE, Imported, import_cache
from codex.facility.exploration import Closed, Opened
from codex.facility.fieldwork import Ran
from codex.facility.manifest import Manifest, manifest
from codex.facility.probe import Probed, probe
from codex.facility.scan import Scanned, scan
from codex.facility.sites import find_site
from codex.facility.status import FacilityStatus, History
from codex.model.document import Written
from codex.session import Session


class Facility(Part):
    """One facility, as one explorer sees it. Nothing here needs the database."""

    def __init__(self, session: Session, facility: str, explorer: str | None) -> None:
        super().__init__(session)
        find_site(self._settings, facility)
        self.id = facility
        self.explorer = explorer

    def __repr__(self) -> str:
        return f"<Facility {self.id!r}>"

    def explore(
        self, path: FilePath | None = None, *, lease: float | None = None, again: bool = False
    ) -> Result[Opened]:
        """Open an exploration, with a lease on `path` that lasts `lease` seconds while idle."""
        return result(
            exploration.explore(
                self._settings,
                self.id,
                _text(path),
                explorer=self.explorer,
                lease_seconds=lease,
                again=again,
            )
        )

    def run(self, command: str, *, timeout: float | None = None) -> Result[Ran]:
        """Run a line of shell on the facility, and log it. It can do whatever your account can."""
        return result(
            fieldwork.run(self._settings, self.id, command, explorer=self.explorer, timeout=timeout)
        )

    def probe(self, *, tools: Names = (), timeout: float | None = None) -> Result[Probed]:
        """Observe the environment, the MDSplus trees, the usual tools and `tools`."""
        return result(
            probe(
                self._settings,
                self.id,
                explorer=self.explorer,
                tools=several(tools),
                timeout=timeout,
            )
        )

    def scan(
        self,
        path: FilePath | None = None,
        *,
        depth: int | None = None,
        limit: int | None = None,
        timeout: float | None = None,
        again: bool = False,
    ) -> Result[Scanned]:
        """List `path`, by default the exploration's own, and read its scripts."""
        return result(
            scan(
                self._settings,
                self.id,
                _text(path),
                explorer=self.explorer,
                depth=depth,
                limit=limit,
                timeout=timeout,
                again=again,
            )
        )

    def finish(
        self, findings: Mapping[str, Any] | str | None = None, *, partial: str | None = None
    ) -> Result[Closed]:
        """Keep the probes, scans and `findings` (a mapping, YAML or JSON); end the exploration."""
        if isinstance(findings, Mapping):
            findings = json.dumps(dict(findings), indent=1, ensure_ascii=False, default=str)
        return result(
            exploration.finish(
                self._settings, self.id, findings, explorer=self.explorer, partial=partial
            )
        )

    def discard(self, *, reason: str | None = None) -> Result[Closed]:
        """End the exploration without its findings, and mark its path skipped."""
        return result(
            exploration.discard(self._settings, self.id, explorer=self.explorer, reason=reason)
        )

    def skip(self, path: FilePath, *, reason: str | None = None) -> Result[Closed]:
        """Mark a path, or `tree:NAME`, as not worth exploring."""
        return result(
            amendments.skip(
                self._settings, self.id, os.fspath(path), explorer=self.explorer, reason=reason
            )
        )

    def forget(self, fact: str, *, reason: str | None = None) -> Result[Closed]:
        """Retract a fact: a path, an id, `tool:NAME`, `tree:NAME` and so on."""
        return result(
            amendments.forget(self._settings, self.id, fact, explorer=self.explorer, reason=reason)
        )

    def import_cache(self, cache: FilePath = DEFAULT_CACHE) -> Result[Imported]:
        """Read an imas-codex cache."""
        return result(
            import_cache(self._settings, self.id, absolute(cache), explorer=self.explorer)
        )

    def status(self, path: FilePath | None = None) -> Result[FacilityStatus]:
        """The state of each path, or of `path` and those below it, and who holds what."""
        return result(status.status(self._settings, self.id, _text(path)))

    def manifest(self, *, budget: int | None = None) -> Result[Manifest]:
        """A summary for a model's prompt, of at most `budget` tokens."""
        return result(manifest(self._settings, self.id, budget=budget))

    def artifacts(self) -> Result[Artifacts]:
        """The artifacts that something has been observed for."""
        return result(artifacts.artifacts(self._settings, self.id))

    def artifact(self, name: str) -> Result[dict[str, Any]]:
        """One of environment, tools, directories, mdsplus_trees and notes."""
        return result(artifacts.artifact(self._settings, self.id, name))

    def history(self, exploration: str | None = None) -> Result[History]:
        """The past explorations, or one with its commands' output."""
        return result(status.history(self._settings, self.id, exploration))

    def export_graph(self, output: Output, *, public: bool = False) -> Result[Written]:
        """Write the facility as JSON-LD. `public` leaves out hosts, paths and versions."""
        with writing(output) as stream:
            return result(export_facility(self._settings, self.id, stream, public=public))


def _text(path: FilePath | None) -> str | None:
    return None if path is None else os.fspath(path)
