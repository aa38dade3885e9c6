"""The graphs of the answers that `codex.context.capture` does not save."""

from collections.abc import Iterable

from codex.analysis.dispatch import Dispatch, Explanation
from codex.analysis.resolution import Resolution
from codex.analysis.show import Details
from codex.analysis.trace import Trace
from codex.answer import Answer
from codex.context.subgraph import subgraph
from codex.loaders.graphs.merge import Graph
from codex.session import Session


def details_graph(session: Session, found: Details) -> Answer[Graph]:
    return _around(session, found.id, (each.id for each in found.relationships))


def trace_graph(session: Session, found: Trace) -> Answer[Graph]:
    reached = (*found.upstream, *found.downstream)
    return _around(session, found.id, (step for each in reached for step in (*each.via, each.id)))


def explanation_graph(session: Session, found: Explanation) -> Answer[Graph]:
    others = [
        *(wait.id for wait in found.waits_for),
        *(wait.through for wait in found.waits_for if wait.through),
        *(root.id for root in found.roots),
        *(each for rival in found.collisions for each in (rival.id, *rival.files)),
        *found.cycle,
    ]
    return _around(session, found.id, others)


def dispatch_graph(session: Session, found: Dispatch) -> Answer[Graph]:
    groups = (found.running, found.ready, *found.waves, found.later, found.stuck)
    return subgraph(session, (task.id for group in groups for task in group), sync=False)


def resolution_graph(session: Session, found: Resolution) -> Answer[Graph]:
    ends = (end for match in found.matches for end in (match.source, match.target))
    return subgraph(session, ends, sync=False)


def _around(session: Session, centre: str, others: Iterable[str]) -> Answer[Graph]:
    answer = subgraph(session, [centre, *others], sync=False)
    for node in answer.data["nodes"]:
        if node["id"] == centre:
            node["isStartingNode"] = True
    return answer
