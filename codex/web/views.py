"""What the page can draw: each view is a library answer, and its entities as a graph."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from codex.analysis.capture import conflict_graph, impact_graph, search_graph
from codex.analysis.subgraph import subgraph
from codex.chat.conversations import conversation_graph, transcript
from codex.chat.events import GraphMerged
from codex.errors import NotFoundError
from codex.operations._call import Call
from codex.operations.checks import check
from codex.operations.entities import show, status
from codex.operations.impact import impact
from codex.operations.search import search
from codex.sources.graphs.loader import entity_ids
from codex.sources.graphs.merge import Graph
from codex.sources.graphs.named import show_graph
from codex.sources.graphs.trimming import most_connected
from codex.support.answer import Answer
from codex.web.board import board
from codex.web.coverage import coverage

MAX_NODES = 2_000


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    of: str = ""
    limit: Annotated[int, Meta(ge=1, le=MAX_NODES)] | None = None
    version: Annotated[int, Meta(ge=1)] | None = None


@dataclass(frozen=True)
class View:
    result: Any
    graph: Graph


def _overview(call: Call, question: Question) -> Answer[View]:
    counts = status(call)
    limit = question.limit or 80
    ids = call.session.answer(lambda reader: reader.rows("web/overview", limit=limit), sync=False)
    return _view(counts, subgraph(call.session, (row["id"] for row in ids.data), sync=False))


def _search(call: Call, question: Question) -> Answer[View]:
    found = search(call, question.of, top=question.limit or 25)
    return _view(found, search_graph(call.session, found.data))


def _around(call: Call, question: Question) -> Answer[View]:
    found = show(call, question.of, limit=MAX_NODES)
    entity, limit = found.data, question.limit or 200
    asked = Answer({"id": entity.id}, found.warnings, found.complete)
    if not entity.labels:  # A folder that only its explorer's lease knows.
        node = {"id": entity.id, "name": entity.name, "entityType": entity.type}
        return _view(asked, Answer({"nodes": [node | entity.properties], "links": []}))
    drawn = subgraph(call.session, [entity.id], neighbours=limit, sync=False)
    claims = [each for each in entity.relationships if "through" in each.properties][:limit]
    if claims:
        ids = [node["id"] for node in drawn.data["nodes"]] + [each.id for each in claims]
        drawn = replace(drawn, data=subgraph(call.session, ids, sync=False).data)
        drawn.data["links"] += [
            {"source": each.id, "target": entity.id, "label": each.relation}
            | {"confidence": each.confidence, "evidence": each.evidence, **each.properties}
            for each in claims
        ]
    return _view(asked, drawn)


def _impact(call: Call, question: Question) -> Answer[View]:
    found = impact(call, *filter(None, [question.of]))
    room = max(MAX_NODES - len(found.data.targets), MAX_NODES // 2)
    affected, limit = found.data.affected, question.limit or room
    if len(affected) > limit:
        cut = f"showing the nearest {limit:,} of {len(affected):,}: `codex impact` lists them all"
        nearest = replace(found.data, affected=affected[:limit])
        found = Answer(nearest, (*found.warnings, cut), complete=False)
    return _view(found, impact_graph(call.session, found.data))


def _conflicts(call: Call, question: Question) -> Answer[View]:
    found = check(call)
    conflicts, limit = found.data.conflicts, question.limit or MAX_NODES
    if len(conflicts) > limit:
        cut = f"showing the gravest {limit:,} of {len(conflicts):,}: `codex check` lists them all"
        gravest = replace(found.data, conflicts=conflicts[:limit])
        found = Answer(gravest, (*found.warnings, cut), complete=False)
    return _view(found, conflict_graph(call.session, found.data.conflicts))


def _facilities(call: Call, question: Question) -> Answer[View]:
    return _view(*coverage(call), question.limit)


def _work(call: Call, question: Question) -> Answer[View]:
    found = board(call)
    ids = found.data.entities()[: question.limit or 300]
    drawn = subgraph(call.session, ids, sync=False)
    # A pinned picture should say what the board does.
    cards = {card["id"]: card for card in found.data.cards()}
    for node in drawn.data["nodes"]:
        card = cards.get(node["id"], {})
        node |= {key: card[key] for key in ("place", "holders", "reason") if card.get(key)}
    return _view(found, drawn)


def _graph(call: Call, question: Question) -> Answer[View]:
    found = show_graph(call.settings, question.of, question.version)
    summary = {key: value for key, value in vars(found.data).items() if key != "graph"}
    return _document(Answer(summary, found.warnings, found.complete), found.data.graph, question)


def _chat(call: Call, question: Question) -> Answer[View]:
    """`of` is a conversation, and `version` counts its graphs."""
    number = question.version or 1
    graph = conversation_graph(call.settings, question.of, number)
    for event in transcript(call.settings, question.of).data.events:
        if isinstance(event, GraphMerged) and event.number == number:
            return _document(Answer({"name": event.name, "title": event.title}), graph, question)
    raise NotFoundError(f"conversation {question.of} has no graph {number}")


def _document(about: Answer[dict[str, Any]], graph: Graph, question: Question) -> Answer[View]:
    """A stored graph has its own ids; `entities` gives the database's."""
    found = _view(about, Answer(graph), question.limit)
    about.data["entities"] = entity_ids(found.data.graph)
    return found


def _view(asked: Answer[Any], drawn: Answer[Graph], limit: int | None = None) -> Answer[View]:
    graph, limit = drawn.data, limit or MAX_NODES
    warnings = [*asked.warnings, *drawn.warnings]
    if (count := len(graph["nodes"])) > limit:
        warnings.append(f"drawing the {limit:,} most connected of {count:,} nodes")
        graph = graph | most_connected(graph, limit)
    complete = asked.complete and drawn.complete
    return Answer(View(asked.data, graph), tuple(dict.fromkeys(warnings)), complete)


VIEWS: dict[str, Callable[[Call, Question], Answer[View]]] = {
    "overview": _overview,
    "work": _work,
    "search": _search,
    "around": _around,
    "impact": _impact,
    "conflicts": _conflicts,
    "facilities": _facilities,
    "graph": _graph,
    "chat": _chat,
}
