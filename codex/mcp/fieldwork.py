"""The tools that explore a facility. None of them runs a command of the model's choosing."""

from typing import Annotated

from mcp.types import CallToolResult
from pydantic import Field

from codex.answer import Answer
from codex.facility import exploration, manifest, probe, scan
from codex.facility.consent import require_trust
from codex.facility.sites import find_site
from codex.loaders.facility.layout import sites
from codex.loaders.listing import Listing
from codex.mcp.results import result
from codex.session import Session
from codex.settings import Settings

Facility = Annotated[str, Field(description="The facility's id, as `facility_manifest` lists it.")]
Explorer = Annotated[str, Field(description="Your model's name, the same in every call.")]


def facility_ids(settings: Settings) -> list[str]:
    listing = Listing(settings)
    found = sites(settings, listing)
    if listing.faults and not found:
        raise listing.faults[0]
    return sorted(site.stem for site in found)


class Fieldwork:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def _settings(self) -> Settings:
        return self._session.refreshed().settings

    def _trusted_to_visit(self, facility: str) -> Settings:
        settings = self._settings
        require_trust(find_site(settings, facility))
        return settings

    def facility_manifest(
        self,
        facility: Annotated[str | None, Field(description="Leave it out to list them.")] = None,
        budget: Annotated[int | None, Field(ge=200, le=5000, description="In tokens.")] = None,
    ) -> CallToolResult:
        """Tell what is already explored on a remote facility, who holds which path, and what to
        survey next. Read it before exploring, so that nothing is surveyed twice."""
        if facility is None:
            return result(Answer({"facilities": facility_ids(self._settings)}))
        answer = manifest.manifest(self._settings, facility, budget=budget)
        data = {"facility": answer.data.facility, "manifest": answer.data.manifest}
        return result(Answer(data, answer.warnings, answer.complete))

    def facility_explore(
        self,
        facility: Facility,
        explorer: Explorer,
        path: Annotated[str | None, Field(description="The remote folder to lease.")] = None,
    ) -> CallToolResult:
        """Open an exploration. Then call `facility_probe` or `facility_scan`, and end with
        `facility_finish`, without which nothing is kept."""
        return result(exploration.explore(self._settings, facility, path, explorer=explorer))

    def facility_probe(
        self,
        facility: Facility,
        explorer: Explorer,
        tools: Annotated[
            list[str] | None, Field(description="Programs to look for, besides the usual ones.")
        ] = None,
    ) -> CallToolResult:
        """Look over SSH at the facility's operating system, Python, tools and MDSplus trees.
        This runs the facility's `setup_commands`, on this machine if it has no `ssh_host`. If
        git tracks them, the user must first have run `codex trust`."""
        settings = self._trusted_to_visit(facility)
        return result(probe.probe(settings, facility, explorer=explorer, tools=tools or ()))

    def facility_scan(
        self,
        facility: Facility,
        explorer: Explorer,
        path: Annotated[str | None, Field(description="By default, the leased folder.")] = None,
        depth: Annotated[int | None, Field(ge=1)] = None,
    ) -> CallToolResult:
        """List a remote folder over SSH, within limits, and note which packages and trees its
        scripts use. Like `facility_probe`, it runs commands there and may need the user's trust."""
        settings = self._trusted_to_visit(facility)
        return result(scan.scan(settings, facility, path, explorer=explorer, depth=depth))

    def facility_finish(
        self,
        facility: Facility,
        explorer: Explorer,
        findings: Annotated[
            str,
            Field(
                description="YAML to add to what was probed and scanned, such as `notes: [...]`."
            ),
        ] = "",
    ) -> CallToolResult:
        """End your exploration and keep its findings. Bad findings leave it open. Scan the
        leased folder first: unscanned, it is recorded as explored on your word."""
        text = findings if findings.strip() else None
        return result(exploration.finish(self._settings, facility, text, explorer=explorer))
