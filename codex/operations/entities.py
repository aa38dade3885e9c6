"""Looking at the graph itself."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import (
    TARGET,
    FilePath,
    Sync,
)
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.query import QueryResult
    from codex.analysis.show import Details
    from codex.analysis.status import Status
    from codex.sources.graphs.merge import Graph


@operation("status", effect="reads")
def status(call: Call, *, sync: Sync = True) -> Answer[Status]:
    """Show what the graph holds, and what could not be read."""
    from codex.analysis import status

    return status.status(call.session, sync=sync)


@operation("show", effect="reads")
def show(
    call: Call,
    target: Annotated[FilePath, TARGET._replace(alias="id")],
    *,
    limit: Annotated[
        int, About("The most relationships to list of each type and direction.", "N", least=0)
    ] = 200,
    sync: Sync = True,
) -> Answer[Details]:
    """Show an entity, its relationships, and the file and line where each is stated."""
    from codex.analysis import show

    return show.show(call.session, os.fspath(target), limit=limit, sync=sync)


@operation(
    "query",
    effect="reads",
    advice="Use it when no other tool fits. Call `schema` first, and match on "
    "`{project: $project}`, since the database may hold other projects.",
)
def query(
    call: Call,
    cypher: Annotated[str, About("The query.")],
    parameters: Mapping[str, Any] | None = None,
    *,
    timeout: Annotated[float, About("The time limit.", "SECONDS", offered="locally")] = 30.0,
    sync: Sync = True,
) -> Answer[QueryResult]:
    """Run read-only Cypher, with $project bound."""
    from codex.analysis import query

    return query.query(call.session, cypher, parameters, timeout=timeout, sync=sync)


@operation(tool="schema", effect="reads")
def schema(call: Call) -> Answer[dict[str, Any]]:
    """Give the graph's labels, properties and relationship types, for writing Cypher."""
    from codex.model.description import describe_schema

    return Answer(describe_schema())


@operation(method="subgraph")
def subgraph(call: Call, *ids: str, neighbours: int = 0, sync: Sync = True) -> Answer[Graph]:
    """The entities with these ids, up to `neighbours` beside them, and the links among them."""
    from codex.analysis import subgraph

    return subgraph.subgraph(call.session, ids, neighbours=neighbours, sync=sync)
