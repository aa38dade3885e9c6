"""Where a tool's result is more than its operation's answer: shortened, or with a graph.

The handshake imports this, so the work of each tool is imported when it is called.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from codex.mcp.results import Reply
from codex.operations import checks, entities, facilities, graphs, impact, search, tasks, teamwork
from codex.operations._call import Call
from codex.operations._declaration import Operation
from codex.settings import Settings
from codex.support.answer import Answer

Values = dict[str, Any]
Presenter = Callable[[Call, Values], Reply]

_BESIDE_TESTS = 10
_DRAWN = 100
_NEIGHBOURS = 30

TOOL_DEFAULTS: dict[tuple[Operation[..., Any], str], Any] = {
    (entities.show, "limit"): _NEIGHBOURS,
    (facilities.manifest, "facility"): None,
}
TOOL_NEEDS = {"explorer"}
"""A server may have several callers, so it cannot guess who they are."""
NOT_IN_CHAT = (teamwork.claim, teamwork.release, teamwork.done)
"""A model in a conversation does no task, and must not edit a task's file unasked."""


def facility_ids(settings: Settings) -> list[str]:
    from codex.sources.facilities.layout import sites
    from codex.sources.listing import Listing

    listing = Listing(settings)
    found = sites(settings, listing)
    if listing.faults and not found:
        raise listing.faults[0]
    return sorted(site.stem for site in found)


def _drawing(call: Call, data: Any) -> Callable[[], Answer[Any]]:
    from codex.analysis.drawings import drawing_of

    return lambda: drawing_of(data, call.session)


def _check(call: Call, values: Values) -> Reply:
    answer = checks.check.perform(call, values)
    found = answer.data
    data = {"conflicts": found.conflicts, "accepted": len(found.accepted)}
    first = replace(found, conflicts=found.conflicts[:_DRAWN])
    return Reply(Answer(data, answer.warnings, answer.complete), _drawing(call, first))


def _impact(call: Call, values: Values) -> Reply:
    answer = impact.impact.perform(call, values)
    found = answer.data
    # A claim or a branch makes a task run, whatever state its file gives it.
    rows = call.session.answer(lambda reader: reader.rows("teamwork/running"), sync=False).data
    ids = {row["id"] for row in rows}
    running = [each for each in found.affected if each.id in ids or each.type == "Branch"]
    drawn = list({each.id: each for each in found.affected[:_DRAWN] + running}.values())
    nearest = replace(found, targets=found.targets[:_DRAWN], affected=drawn)
    kept = list({each.id: each for each in found.affected[:_BESIDE_TESTS] + running}.values())
    if found.tests is not None and len(kept) < len(found.affected):
        # Lists are shortened alike, so a long one would cost the tests their room.
        cut = f"`affected` was cut to {len(kept)} of {len(found.affected):,} items"
        answer = Answer(replace(found, affected=kept), (*answer.warnings, cut), answer.complete)
    return Reply(answer, _drawing(call, nearest), running)


def _next(call: Call, values: Values) -> Reply:
    answer = tasks.next_tasks.perform(call, values)
    return Reply(answer, running=answer.data.running)


def _search(call: Call, values: Values) -> Reply:
    answer = search.search.perform(call, values)
    return Reply(answer, _drawing(call, answer.data))


def _show(call: Call, values: Values) -> Reply:
    answer = entities.show.perform(call, values)
    found = answer.data.id
    return Reply(answer, lambda: entities.subgraph(call, found, neighbours=_NEIGHBOURS, sync=False))


def _query(call: Call, values: Values) -> Reply:
    answer = entities.query.perform(call, values)
    return Reply(answer, _drawing(call, replace(answer.data, rows=answer.data.rows[:_DRAWN])))


def _manifest(call: Call, values: Values) -> Reply:
    if values["facility"] is None:
        return Reply(Answer({"facilities": facility_ids(call.settings)}))
    answer = facilities.manifest.perform(call, values)
    data = {"facility": answer.data.facility, "manifest": answer.data.manifest}
    return Reply(Answer(data, answer.warnings, answer.complete))


def _finish(call: Call, values: Values) -> Reply:
    findings = values["findings"] if (values["findings"] or "").strip() else None
    return Reply(facilities.finish.perform(call, values | {"findings": findings}))


def _merge(call: Call, values: Values) -> Reply:
    change = graphs.merge_drawing.perform(call, values)
    return Reply(change, lambda: Answer(graphs.show(call, values["name"]).data.graph))


WITH_GRAPHS: dict[Operation[..., Any], Presenter] = {
    checks.check: _check,
    impact.impact: _impact,
    search.search: _search,
    entities.show: _show,
    entities.query: _query,
    graphs.merge_drawing: _merge,
}
PRESENTERS: dict[Operation[..., Any], Presenter] = {
    **WITH_GRAPHS,
    tasks.next_tasks: _next,
    entities.schema: lambda call, values: Reply(entities.schema(call), indivisible=True),
    facilities.manifest: _manifest,
    facilities.finish: _finish,
}
