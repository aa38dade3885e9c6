"""Exploring a facility, and reading what is known of it. None of this needs the database."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import (
    FilePath,
    Names,
    Output,
    Public,
    absolute,
    as_text,
    several,
    writing,
)
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.model.document import Written
    from codex.sources.facilities.exploring.artifacts import Artifacts
    from codex.sources.facilities.exploring.cache_import import Imported
    from codex.sources.facilities.exploring.commands import Ran
    from codex.sources.facilities.exploring.exploration import Closed, Opened
    from codex.sources.facilities.exploring.manifest import Manifest
    from codex.sources.facilities.exploring.probe import Probed
    from codex.sources.facilities.exploring.scan import Scanned
    from codex.sources.facilities.exploring.signals import ListedSignals
    from codex.sources.facilities.exploring.status import ExplorationHistory, FacilityStatus

FacilityId = Annotated[str, About("The facility's id.", "ID")]
Explorer = Annotated[
    str | None,
    About("The person or model, the same at every step.", "NAME", envvar="CODEX_GRAPH_EXPLORER"),
]
Reason = Annotated[str | None, About("Why, for the next explorer.", "TEXT")]
Timeout = Annotated[
    float | None, About("The time limit of each remote command.", "SECONDS", offered="locally")
]


@operation(
    "facility explore",
    effect="records",
    advice="Then call `facility_probe` or `facility_scan`, and end with `facility_finish`, "
    "without which nothing is kept.",
)
def explore(
    call: Call,
    facility: FacilityId,
    path: Annotated[FilePath | None, About("The remote folder to lease.")] = None,
    *,
    explorer: Explorer = None,
    lease: Annotated[
        float | None, About("How long it lasts while idle.", "SECONDS", offered="locally")
    ] = None,
    again: Annotated[
        bool, About("Allow a path that is explored or skipped.", offered="locally")
    ] = False,
) -> Answer[Opened]:
    """Open an exploration, with a lease on a path."""
    from codex.sources.facilities.exploring import exploration

    return exploration.explore(
        call.settings, facility, as_text(path), explorer=explorer, lease_seconds=lease, again=again
    )


@operation("facility run")
def run(
    call: Call,
    facility: FacilityId,
    command: str,
    *,
    explorer: Explorer = None,
    timeout: Timeout = None,
) -> Answer[Ran]:
    """Run a line of shell on the facility, and log it. It can do whatever your account can."""
    from codex.sources.facilities.exploring import commands

    return commands.run(call.settings, facility, command, explorer=explorer, timeout=timeout)


@operation("facility probe", effect="visits")
def probe(
    call: Call,
    facility: FacilityId,
    *,
    explorer: Explorer = None,
    tools: Annotated[
        Names, About("A program to look for, besides the usual ones.", "NAME", ("--tool",))
    ] = (),
    timeout: Timeout = None,
) -> Answer[Probed]:
    """Record the operating system, Python, tools and MDSplus trees.

    This runs the facility's `setup_commands` and a script, over SSH or else on this machine.
    As a tool it needs `codex trust` first, if git tracks the facility's file.
    """
    from codex.sources.facilities.exploring import probe

    return probe.probe(
        call.settings,
        facility,
        explorer=explorer,
        tools=several(tools),
        timeout=timeout,
        progress=call.progress,
    )


@operation("facility scan", effect="visits")
def scan(
    call: Call,
    facility: FacilityId,
    path: Annotated[FilePath | None, About("By default, the leased folder.")] = None,
    *,
    explorer: Explorer = None,
    depth: Annotated[int | None, About("The most levels to list.", "N")] = None,
    limit: Annotated[int | None, About("The most entries to list.", "N", offered="locally")] = None,
    timeout: Timeout = None,
    again: Annotated[bool, About("Also list what is already explored.", offered="locally")] = False,
) -> Answer[Scanned]:
    """List a remote folder within limits, and note what its scripts use."""
    from codex.sources.facilities.exploring import scan

    return scan.scan(
        call.settings,
        facility,
        as_text(path),
        explorer=explorer,
        depth=depth,
        limit=limit,
        timeout=timeout,
        again=again,
        progress=call.progress,
    )


@operation("facility signals", effect="visits")
def signals(
    call: Call,
    facility: FacilityId,
    tree: Annotated[str, About("An MDSplus tree. Its subtrees are listed too.")],
    *,
    shots: Annotated[
        int | Iterable[int],
        About("A shot; -1 is the model. By default, the configured ones.", "N", ("--shot",)),
    ] = (),
    explorer: Explorer = None,
    timeout: Timeout = None,
) -> Answer[ListedSignals]:
    """List the nodes of a tree, read-only and evaluating nothing. `finish` keeps them."""
    from codex.sources.facilities.exploring import signals

    return signals.signals(
        call.settings,
        facility,
        tree,
        shots=[shots] if isinstance(shots, int) else shots,
        explorer=explorer,
        timeout=timeout,
        progress=call.progress,
    )


@operation(
    "facility finish",
    effect="records",
    advice="Scan the leased folder first: unscanned, it is recorded as explored on your word.",
)
def finish(
    call: Call,
    facility: FacilityId,
    findings: Annotated[
        Mapping[str, Any] | str | None,
        About("YAML or JSON to add to what was probed and scanned, such as `notes: [...]`."),
    ] = None,
    *,
    explorer: Explorer = None,
    partial: Annotated[
        str | None, About("Say why the path is not wholly explored.", "REASON")
    ] = None,
    source: Annotated[str, About("Their name in messages.", offered="in Python")] = "the findings",
) -> Answer[Closed]:
    """Keep what was found, and end the exploration. Bad findings leave it open."""
    import json

    from codex.sources.facilities.exploring import exploration

    if isinstance(findings, Mapping):
        findings = json.dumps(dict(findings), indent=1, ensure_ascii=False, default=str)
    return exploration.finish(
        call.settings, facility, findings, explorer=explorer, partial=partial, source=source
    )


@operation("facility abandon", effect="records")
def abandon(
    call: Call, facility: FacilityId, *, explorer: Explorer = None, reason: Reason = None
) -> Answer[Closed]:
    """Give up the exploration, keeping what it observed. Its path stays open to others."""
    from codex.sources.facilities.exploring import exploration

    return exploration.abandon(call.settings, facility, explorer=explorer, reason=reason)


@operation("facility discard")
def discard(
    call: Call, facility: FacilityId, *, explorer: Explorer = None, reason: Reason = None
) -> Answer[Closed]:
    """End the exploration without its findings, and mark its path skipped."""
    from codex.sources.facilities.exploring import exploration

    return exploration.discard(call.settings, facility, explorer=explorer, reason=reason)


@operation("facility skip")
def skip(
    call: Call,
    facility: FacilityId,
    path: FilePath,
    *,
    explorer: Explorer = None,
    reason: Reason = None,
) -> Answer[Closed]:
    """Mark a path, or tree:NAME, as not worth exploring."""
    from codex.sources.facilities.exploring import amendments

    return amendments.skip(
        call.settings, facility, os.fspath(path), explorer=explorer, reason=reason
    )


@operation("facility forget")
def forget(
    call: Call,
    facility: FacilityId,
    fact: Annotated[
        str,
        About(
            "A path, an id, tool:NAME, package:NAME, tree:NAME, signal:NAME, note:TEXT, key:NAME, "
            "environment or mdsplus."
        ),
    ],
    *,
    explorer: Explorer = None,
    reason: Reason = None,
) -> Answer[Closed]:
    """Retract a fact."""
    from codex.sources.facilities.exploring import amendments

    return amendments.forget(call.settings, facility, fact, explorer=explorer, reason=reason)


@operation("facility import", method="facility.import_cache")
def import_cache(
    call: Call,
    facility: FacilityId,
    cache: Annotated[FilePath, About("Its folder.", path="input")] = "~/.cache/imas-codex",
    *,
    explorer: Annotated[
        str | None, About("Whom to credit. By default, whom the cache does.", "NAME")
    ] = None,
) -> Answer[Imported]:
    """Read an imas-codex cache."""
    from codex.sources.facilities.exploring import cache_import

    return cache_import.import_cache(call.settings, facility, absolute(cache), explorer=explorer)


@operation("facility status")
def status(
    call: Call,
    facility: FacilityId,
    path: Annotated[FilePath | None, About("Only this path and those below it.")] = None,
) -> Answer[FacilityStatus]:
    """Show the state of each path, and who holds what."""
    from codex.sources.facilities.exploring import status

    return status.status(call.settings, facility, as_text(path))


@operation(
    "facility manifest",
    effect="reads",
    advice="Read it before exploring, so that nothing is surveyed twice. Leave out the facility "
    "to list them all.",
)
def manifest(
    call: Call,
    facility: FacilityId,
    *,
    budget: Annotated[int | None, About("The most tokens. By default, 2,000.", "TOKENS")] = None,
) -> Answer[Manifest]:
    """Sum up for a model what is explored, who holds which path, and what to survey next."""
    from codex.sources.facilities.exploring import manifest

    return manifest.manifest(call.settings, facility, budget=budget)


@operation("facility artifacts")
def artifacts(call: Call, facility: FacilityId) -> Answer[Artifacts]:
    """List the artifacts that something has been observed for."""
    from codex.sources.facilities.exploring import artifacts

    return artifacts.artifacts(call.settings, facility)


@operation("facility artifact")
def artifact(call: Call, facility: FacilityId, name: str) -> Answer[dict[str, Any]]:
    """Give one artifact: environment, tools, directories, mdsplus_trees, signals or notes."""
    from codex.sources.facilities.exploring import artifacts

    return artifacts.artifact(call.settings, facility, name)


@operation("facility history")
def history(
    call: Call, facility: FacilityId, exploration: str | None = None
) -> Answer[ExplorationHistory]:
    """List past explorations, or show the command log of one."""
    from codex.sources.facilities.exploring import status

    return status.history(call.settings, facility, exploration)


@operation(method="facility.export_graph")
def export_graph(
    call: Call, facility: FacilityId, output: Output, *, public: Public = False
) -> Answer[Written]:
    """Write the facility as JSON-LD, from its files."""
    from codex.sync.convert import export_facility

    with writing(output) as stream:
        return export_facility(call.settings, facility, stream, public=public)
