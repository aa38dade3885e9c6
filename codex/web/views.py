"""What the page can draw: each view is a library answer, and its entities as a graph."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from codex.analysis.checks import check
from codex.analysis.impact import impact
from codex.analysis.search import search
from codex.analysis.status import status
from codex.analysis.targets import require
from codex.answer import Answer
from codex.chat.conversations import conversation_graph, transcript
from codex.chat.events import GraphMerged
from codex.context.capture import conflict_graph, impact_graph, search_graph
from codex.context.graphs import show_graph
from codex.context.subgraph import subgraph
from codex.context.trimming import most_connected
from codex.errors import CodexError, NotFoundError
from codex.facility.status import status as facility_status
from codex.loaders.facility.graph import thing_id
from codex.loaders.facility.layout import sites
from codex.loaders.graphs.loader import entity_id
from codex.loaders.graphs.merge import Graph
from codex.loaders.listing import Listing
from codex.session import Session

MAX_NODES = 2_000


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    of: str = ""
    limit: Annotated[int, Meta(ge=1, le=MAX_NODES)] | None = None
    version: Annotated[int, Meta(ge=1)] | None = None


@dataclass(frozen=True)
class View:
    result: Any
    graph: Graph


def _overview(session: Session, question: Question) -> Answer[View]:
    counts = status(session)
    limit = question.limit or 80
    ids = session.answer(lambda reader: reader.rows("web/overview", limit=limit), sync=False)
    return _view(counts, subgraph(session, (row["id"] for row in ids.data), sync=False))


def _search(session: Session, question: Question) -> Answer[View]:
    found = search(session, question.of, top=question.limit or 25)
    return _view(found, search_graph(session, found.data))


def _around(session: Session, question: Question) -> Answer[View]:
    found = session.answer(lambda reader: require(reader, session.settings, question.of))
    drawn = subgraph(session, [found.data], neighbours=question.limit or 200, sync=False)
    return _view(Answer({"id": found.data}, found.warnings, found.complete), drawn)


def _impact(session: Session, question: Question) -> Answer[View]:
    found = impact(session, question.of or ())
    room = max(MAX_NODES - len(found.data.targets), MAX_NODES // 2)
    affected, limit = found.data.affected, question.limit or room
    if len(affected) > limit:
        cut = f"showing the nearest {limit:,} of {len(affected):,}: `codex impact` lists them all"
        nearest = replace(found.data, affected=affected[:limit])
        found = Answer(nearest, (*found.warnings, cut), complete=False)
    return _view(found, impact_graph(session, found.data))


def _conflicts(session: Session, question: Question) -> Answer[View]:
    found = check(session)
    conflicts, limit = found.data.conflicts, question.limit or MAX_NODES
    if len(conflicts) > limit:
        cut = f"showing the gravest {limit:,} of {len(conflicts):,}: `codex check` lists them all"
        gravest = replace(found.data, conflicts=conflicts[:limit])
        found = Answer(gravest, (*found.warnings, cut), complete=False)
    return _view(found, conflict_graph(session, found.data.conflicts))


def _facilities(session: Session, question: Question) -> Answer[View]:
    """A facility that cannot be read does not hide the others."""
    found, warnings, complete = [], [], True
    for site in sites(session.settings, Listing(session.settings)):
        try:
            answer = facility_status(session.settings, site.stem)
        except CodexError as error:
            warnings.append(str(error))
            complete = False
        else:
            found.append(answer.data)
            warnings += answer.warnings
            complete &= answer.complete
    # Leases are no part of the graph, so only the status knows what is being explored.
    states = {
        thing_id(each.facility, "path", folder.path): folder.state
        for each in found
        for folder in each.paths
    }
    ids = session.answer(lambda reader: reader.rows("web/facilities", paths=list(states)))
    drawn = subgraph(session, (row["id"] for row in ids.data), sync=False)
    for node in drawn.data["nodes"]:
        if node["id"] in states:
            node["state"] = states[node["id"]]
    asked = Answer({"facilities": found}, (*warnings, *ids.warnings), complete and ids.complete)
    return _view(asked, drawn)


def _graph(session: Session, question: Question) -> Answer[View]:
    found = show_graph(session.settings, question.of, question.version)
    summary = {key: value for key, value in vars(found.data).items() if key != "graph"}
    return _document(Answer(summary, found.warnings, found.complete), found.data.graph, question)


def _chat(session: Session, question: Question) -> Answer[View]:
    """`of` is a conversation, and `version` counts its graphs."""
    number = question.version or 1
    graph = conversation_graph(session.settings, question.of, number)
    for event in transcript(session.settings, question.of).data.events:
        if isinstance(event, GraphMerged) and event.number == number:
            return _document(Answer({"name": event.name, "title": event.title}), graph, question)
    raise NotFoundError(f"conversation {question.of} has no graph {number}")


def _document(about: Answer[dict[str, Any]], graph: Graph, question: Question) -> Answer[View]:
    """A stored graph has its own ids; `entities` gives the database's."""
    found = _view(about, Answer(graph), question.limit)
    nodes = found.data.graph["nodes"]
    about.data["entities"] = {node["id"]: entity_id(node["id"]) for node in nodes}
    return found


def _view(asked: Answer[Any], drawn: Answer[Graph], limit: int | None = None) -> Answer[View]:
    graph, limit = drawn.data, limit or MAX_NODES
    warnings = [*asked.warnings, *drawn.warnings]
    if (count := len(graph["nodes"])) > limit:
        warnings.append(f"drawing the {limit:,} most connected of {count:,} nodes")
        graph = graph | most_connected(graph, limit)
    complete = asked.complete and drawn.complete
    return Answer(View(asked.data, graph), tuple(dict.fromkeys(warnings)), complete)


VIEWS: dict[str, Callable[[Session, Question], Answer[View]]] = {
    "overview": _overview,
    "search": _search,
    "around": _around,
    "impact": _impact,
    "conflicts": _conflicts,
    "facilities": _facilities,
    "graph": _graph,
    "chat": _chat,
}
