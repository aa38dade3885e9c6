"""The tools that keep named graphs and pin one."""

from typing import Annotated, Any

from mcp.types import CallToolResult
from pydantic import Field

from codex.answer import Answer
from codex.context import graphs, pin
from codex.context.subgraph import with_own_ids
from codex.loaders.graphs.document import as_graph
from codex.mcp.results import result
from codex.session import Session


class Pinning:
    def __init__(self, session: Session) -> None:
        self._session = session

    def merge_graph(
        self,
        name: Annotated[str, Field(description="The named graph, which is made if need be.")],
        graph: Annotated[
            dict[str, Any],
            Field(description="{nodes: [{id, name}], links: [{source, target, label, evidence}]}"),
        ],
    ) -> CallToolResult:
        """Merge nodes and links into a named graph. Nothing is overwritten, and the user can undo
        it. A node with the id of a plan, agent or file joins that entity."""
        settings = self._session.refreshed().settings
        change = graphs.add_graph(
            settings, name, with_own_ids(as_graph(graph)), note="merged by MCP"
        )
        merged = graphs.show_graph(settings, name)
        return result(change, Answer(merged.data.graph))

    def pin_graph(
        self,
        name: Annotated[str | None, Field(description="A named graph, or null to unpin.")],
    ) -> CallToolResult:
        """Pin a named graph in place of any other. It goes with every message of codex's chat, and
        is the resource codex://pinned."""
        settings = self._session.refreshed().settings
        return result(pin.unpin(settings) if name is None else pin.pin(settings, name))
