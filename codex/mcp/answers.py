"""Where a tool's result is more than its operation's answer: shortened, or with a graph."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mcp.types import CallToolResult

from codex.analysis.drawings import drawing_of
from codex.analysis.subgraph import subgraph
from codex.mcp.results import result
from codex.operations import checks, entities, facilities, graphs, impact, search
from codex.operations._call import Call
from codex.operations._declaration import Operation
from codex.settings import Settings
from codex.sources.facilities.layout import sites
from codex.sources.listing import Listing
from codex.support.answer import Answer

Values = dict[str, Any]

_DRAWN = 100
_NEIGHBOURS = 30

TOOL_DEFAULTS: dict[tuple[Operation[..., Any], str], Any] = {
    (entities.show, "limit"): _NEIGHBOURS,
    (facilities.manifest, "facility"): None,
}
TOOL_NEEDS = {"explorer"}
"""A server may have several callers, so it cannot guess who they are."""


def facility_ids(settings: Settings) -> list[str]:
    listing = Listing(settings)
    found = sites(settings, listing)
    if listing.faults and not found:
        raise listing.faults[0]
    return sorted(site.stem for site in found)


def _check(call: Call, values: Values) -> CallToolResult:
    answer = checks.check.perform(call, values)
    found = answer.data
    graph = drawing_of(replace(found, conflicts=found.conflicts[:_DRAWN]), call.session)
    data = {"conflicts": found.conflicts, "accepted": len(found.accepted)}
    return result(Answer(data, answer.warnings, answer.complete), graph)


def _impact(call: Call, values: Values) -> CallToolResult:
    answer = impact.impact.perform(call, values)
    found = answer.data
    running = [each for each in found.affected if (each.type, each.state) == ("Agent", "active")]
    drawn = list({each.id: each for each in found.affected[:_DRAWN] + running}.values())
    nearest = replace(found, targets=found.targets[:_DRAWN], affected=drawn)
    return result(answer, drawing_of(nearest, call.session), running)


def _search(call: Call, values: Values) -> CallToolResult:
    answer = search.search.perform(call, values)
    return result(answer, drawing_of(answer.data, call.session))


def _show(call: Call, values: Values) -> CallToolResult:
    answer = entities.show.perform(call, values)
    graph = subgraph(call.session, [answer.data.id], neighbours=_NEIGHBOURS, sync=False)
    return result(answer, graph)


def _query(call: Call, values: Values) -> CallToolResult:
    answer = entities.query.perform(call, values)
    first = replace(answer.data, rows=answer.data.rows[:_DRAWN])
    return result(answer, drawing_of(first, call.session))


def _manifest(call: Call, values: Values) -> CallToolResult:
    if values["facility"] is None:
        return result(Answer({"facilities": facility_ids(call.settings)}))
    answer = facilities.manifest.perform(call, values)
    data = {"facility": answer.data.facility, "manifest": answer.data.manifest}
    return result(Answer(data, answer.warnings, answer.complete))


def _finish(call: Call, values: Values) -> CallToolResult:
    findings = values["findings"] if (values["findings"] or "").strip() else None
    return result(facilities.finish.perform(call, values | {"findings": findings}))


def _merge(call: Call, values: Values) -> CallToolResult:
    change = graphs.merge_drawing.perform(call, values)
    return result(change, Answer(graphs.show(call, values["name"]).data.graph))


PRESENTERS: dict[Operation[..., Any], Callable[[Call, Values], CallToolResult]] = {
    checks.check: _check,
    impact.impact: _impact,
    search.search: _search,
    entities.show: _show,
    entities.query: _query,
    facilities.manifest: _manifest,
    facilities.finish: _finish,
    graphs.merge_drawing: _merge,
}
