"""The entities that an answer names, as a `{nodes, links}` document."""

from collections.abc import Iterable
from functools import singledispatch

from codex.analysis import capture
from codex.analysis.checks import CheckResult
from codex.analysis.dispatch import Dispatch, Explanation
from codex.analysis.impact import Impact
from codex.analysis.query import QueryResult
from codex.analysis.resolution import Resolution
from codex.analysis.search import SearchResult
from codex.analysis.show import Details
from codex.analysis.subgraph import subgraph
from codex.analysis.trace import Trace
from codex.errors import UsageError
from codex.session import Session
from codex.sources.graphs.merge import Graph
from codex.support.answer import Answer


@singledispatch
def drawing_of(found: object, session: Session) -> Answer[Graph]:
    raise UsageError("this result names no entities, so it has no graph")


@drawing_of.register
def _of_check(found: CheckResult, session: Session) -> Answer[Graph]:
    return capture.conflict_graph(session, found.conflicts)


@drawing_of.register
def _of_impact(found: Impact, session: Session) -> Answer[Graph]:
    return capture.impact_graph(session, found)


@drawing_of.register
def _of_search(found: SearchResult, session: Session) -> Answer[Graph]:
    return capture.search_graph(session, found)


@drawing_of.register
def _of_rows(found: QueryResult, session: Session) -> Answer[Graph]:
    return capture.rows_graph(session, found.rows)


@drawing_of.register
def _of_details(found: Details, session: Session) -> Answer[Graph]:
    return _around(session, found.id, (each.id for each in found.relationships))


@drawing_of.register
def _of_trace(found: Trace, session: Session) -> Answer[Graph]:
    reached = (*found.upstream, *found.downstream)
    return _around(session, found.id, (step for each in reached for step in (*each.via, each.id)))


@drawing_of.register
def _of_explanation(found: Explanation, session: Session) -> Answer[Graph]:
    others = [
        *(wait.id for wait in found.waits_for),
        *(wait.through for wait in found.waits_for if wait.through),
        *(root.id for root in found.roots),
        *(each for rival in found.collisions for each in (rival.id, *rival.files)),
        *found.cycle,
    ]
    return _around(session, found.id, others)


@drawing_of.register
def _of_dispatch(found: Dispatch, session: Session) -> Answer[Graph]:
    groups = (found.running, found.ready, *found.waves, found.later, found.stuck)
    return subgraph(session, (task.id for group in groups for task in group), sync=False)


@drawing_of.register
def _of_resolution(found: Resolution, session: Session) -> Answer[Graph]:
    ends = (end for match in found.matches for end in (match.source, match.target))
    return subgraph(session, ends, sync=False)


def _around(session: Session, centre: str, others: Iterable[str]) -> Answer[Graph]:
    answer = subgraph(session, [centre, *others], sync=False)
    for node in answer.data["nodes"]:
        if node["id"] == centre:
            node["isStartingNode"] = True
    return answer
