"""The tools that only read the graph. Their docstrings are what the model is told."""

from dataclasses import replace
from typing import Annotated, Any

from mcp.types import CallToolResult
from pydantic import Field

from codex.analysis import checks, dispatch, impact, query, search, show
from codex.answer import Answer
from codex.context import capture
from codex.context.subgraph import subgraph
from codex.mcp.results import result
from codex.mcp.schema import describe_schema
from codex.session import Session

_DRAWN = 100
_NEIGHBOURS = 30

Target = Annotated[str, Field(description="An id such as agent:0042#003, or a workspace path.")]


class Questions:
    def __init__(self, session: Session) -> None:
        self._session = session

    def check(
        self,
        types: Annotated[
            list[str] | None,
            Field(description="Only these checks, such as file_contention. By default, all."),
        ] = None,
        archived: Annotated[bool, Field(description="Include archived plans.")] = False,
    ) -> CallToolResult:
        """Find conflicts: agents changing one file, circular or dangling dependencies, stale work,
        overlapping features, broken links, documents behind their code, and missing tools.

        Each has its file, line and fix, gravest first. Call it after editing plan or agent files.
        """
        session = self._session.refreshed()
        answer = checks.check(session, types or (), archived=archived)
        graph = capture.conflict_graph(session, answer.data.conflicts[:_DRAWN])
        data = {"conflicts": answer.data.conflicts, "accepted": len(answer.data.accepted)}
        return result(Answer(data, answer.warnings, answer.complete), graph)

    def impact(
        self,
        targets: Annotated[
            list[str] | None,
            Field(description="Ids, paths, or symbols such as src/app.py::Flask."),
        ] = None,
        diff: Annotated[
            str | None, Field(description="A git revision: start from what changed since.")
        ] = None,
        depth: Annotated[int | None, Field(ge=0, description="By default, unlimited.")] = None,
        min_confidence: Annotated[float, Field(ge=0, le=1)] = 0.5,
    ) -> CallToolResult:
        """List the code, documents and agents that a change touches, nearest first, each with the
        path that explains it. Running tasks are never cut. Call it before changing a file."""
        session = self._session.refreshed()
        answer = impact.impact(
            session, targets or (), diff=diff, depth=depth, min_confidence=min_confidence
        )
        found = answer.data
        running = [each for each in found.affected if (each.type, each.status) == ("Agent", "WIP")]
        drawn = list({each.id: each for each in found.affected[:_DRAWN] + running}.values())
        nearest = replace(found, targets=found.targets[:_DRAWN], affected=drawn)
        return result(answer, capture.impact_graph(session, nearest), running)

    def search(
        self,
        text: Annotated[str, Field(description="Words, an id, a path, or a question.")],
        top: Annotated[int, Field(ge=1, le=50)] = 10,
        recipe: Annotated[
            str | None, Field(description="Such as LEXICAL_FIRST. By default, chosen by the text.")
        ] = None,
    ) -> CallToolResult:
        """Find plans, agents, features, files and facility facts by words and meaning.

        Call it to learn whether something is already planned, and to get ids for other tools.
        """
        session = self._session.refreshed()
        answer = search.search(session, text, recipe=recipe, top=top)
        return result(answer, capture.search_graph(session, answer.data))

    def show(self, id: Target) -> CallToolResult:
        """Give one entity's properties and relationships, with the file and line of each."""
        session = self._session.refreshed()
        answer = show.show(session, id, limit=_NEIGHBOURS)
        graph = subgraph(session, [answer.data.id], neighbours=_NEIGHBOURS, sync=False)
        return result(answer, graph)

    def next(
        self,
        parallel: Annotated[
            int | None, Field(ge=1, description="The most agents to run at once.")
        ] = None,
    ) -> CallToolResult:
        """List the agents that can start now, together, without touching the same files, and the
        waves that follow them."""
        return result(dispatch.next_agents(self._session.refreshed(), parallel=parallel))

    def query(
        self,
        cypher: Annotated[str, Field(description="Read-only Cypher, limited to 30 seconds.")],
        parameters: dict[str, Any] | None = None,
    ) -> CallToolResult:
        """Run Cypher when no other tool fits. Call `schema` first, and match on
        `{project: $project}`, since the database may hold other projects."""
        session = self._session.refreshed()
        answer = query.query(session, cypher, parameters)
        return result(answer, capture.rows_graph(session, answer.data.rows[:_DRAWN]))

    def schema(self) -> CallToolResult:
        """Give the graph's labels, properties and relationship types, for writing Cypher."""
        return result(Answer(describe_schema()))
