"""Answers as `{nodes, links}` documents, and saved as named graphs."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from codex.analysis.checks import Conflict, check
from codex.analysis.impact import Impact, impact
from codex.analysis.query import query
from codex.analysis.search import SearchResult, search
from codex.analysis.subgraph import subgraph, with_own_ids
from codex.errors import NotFoundError, UsageError
from codex.model.ids import class_of
from codex.session import Session
from codex.sources.graphs.files import GraphFile
from codex.sources.graphs.loader import IMPACT_STEP
from codex.sources.graphs.merge import Graph, Item
from codex.sources.graphs.named import GraphChange, add_graph
from codex.support.answer import Answer

_LEAST_FINGERPRINT = 6


def search_graph(session: Session, found: SearchResult) -> Answer[Graph]:
    """The results with their `score`, and what the question was about."""
    fields: dict[str, Item] = {each.id: {"score": each.score} for each in found.results}
    return _annotated(session, fields | {each: {"isStartingNode": True} for each in found.subjects})


def impact_graph(session: Session, found: Impact) -> Answer[Graph]:
    """The targets, and what they affect with its `depth`."""
    fields: dict[str, Item] = {each: {} for reached in found.affected for each in reached.via}
    fields |= {each.id: {"depth": each.depth} for each in found.affected}
    fields |= {each: {"depth": 0, "isStartingNode": True} for each in found.targets}
    answer = _annotated(session, fields)
    # A step through a glob or a folder is no stored relationship, but belongs in the picture.
    graph = answer.data
    drawn = {frozenset((link["source"], link["target"])) for link in graph["links"]}
    present = {node["id"] for node in graph["nodes"]}
    graph["links"] += [
        {"source": source, "target": target, "label": IMPACT_STEP}
        for source, target in sorted(
            {step for each in found.affected for step in pairwise(each.via)}
        )
        if frozenset((source, target)) not in drawn and {source, target} <= present
    ]
    return answer


def conflict_graph(session: Session, conflicts: Iterable[Conflict]) -> Answer[Graph]:
    """The entities of the conflicts, whose messages are the graph's `findings`."""
    conflicts = list(conflicts)
    answer = _annotated(session, {each: {} for conflict in conflicts for each in conflict.entities})
    answer.data["findings"] = [f"{c.severity} {c.type}: {c.message}" for c in conflicts]
    return answer


def rows_graph(session: Session, rows: list[dict[str, Any]]) -> Answer[Graph]:
    """The entities that rows name: as ids, nodes, relationships or paths."""
    return _annotated(session, {each: {} for each in _ids_in(rows)})


def save_graph(
    session: Session,
    name: str,
    *,
    search_text: str | None = None,
    impact_of: Iterable[str] = (),
    conflicts: Iterable[str] = (),
    cypher: str | None = None,
    top: int = 10,
    depth: int | None = None,
    merge: bool = False,
    title: str | None = None,
    sync: bool = True,
) -> Answer[GraphChange]:
    """Ask one question and keep its answer as the graph's next version.

    `conflicts` holds check types and fingerprints, or `all`. The answer replaces the graph, so that
    what is no longer true goes, unless `merge` is set.
    """
    targets, wanted = list(impact_of), list(conflicts)
    if sum(map(bool, (search_text, targets, wanted, cypher))) != 1:
        raise UsageError("give exactly one of a search, impact targets, conflicts or a query")
    GraphFile(session.settings, name)  # A bad name should not wait for the answer.
    asked: Answer[Any]
    if search_text:
        asked = search(session, search_text, top=top, sync=sync)
        question, drawn = f"search for {search_text}", search_graph(session, asked.data)
    elif targets:
        asked = impact(session, targets, depth=depth, sync=sync)
        question, drawn = f"impact of {', '.join(targets)}", impact_graph(session, asked.data)
    elif cypher:
        asked = query(session, cypher, sync=sync)
        question, drawn = f"query {' '.join(cypher.split())}", rows_graph(session, asked.data.rows)
    else:
        asked = check(session, sync=sync)
        chosen = [found for found in asked.data.conflicts if _is_wanted(found, wanted)]
        question, drawn = f"conflicts: {', '.join(wanted)}", conflict_graph(session, chosen)
    if not drawn.data["nodes"]:
        raise NotFoundError(f"nothing was saved: there are no entities in the {question}")

    graph = with_own_ids(drawn.data)
    if not asked.complete:  # The saved copy outlives this command's warnings.
        graph["incomplete"] = list(asked.warnings)
    title = title or (None if merge else question[:200])
    saved = add_graph(session.settings, name, graph, title=title, note=question, replace=not merge)
    warnings = tuple(dict.fromkeys(asked.warnings + drawn.warnings + saved.warnings))
    return Answer(saved.data, warnings, asked.complete and drawn.complete)


def _annotated(session: Session, fields: Mapping[str, Item]) -> Answer[Graph]:
    answer = subgraph(session, fields, sync=False)
    for node in answer.data["nodes"]:
        node |= fields[node["id"]]
    return answer


def _is_wanted(conflict: Conflict, wanted: list[str]) -> bool:
    starts = tuple(each for each in wanted if len(each) >= _LEAST_FINGERPRINT)
    return bool({"all", conflict.type} & set(wanted)) or conflict.fingerprint.startswith(starts)


def _ids_in(value: Any) -> Iterator[str]:
    match value:
        case str() if class_of(value):
            yield value
        case {"id": str(entity), "labels": list()}:
            yield entity
        case dict():
            yield from _ids_in(list(value.values()))
        case list():
            for item in value:
                yield from _ids_in(item)
