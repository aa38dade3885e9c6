"""`ws.graphs`."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, BinaryIO

from codex.answer import Answer
from codex.api.base import FilePath, Names, Output, Part, absolute, several, writing
from codex.api.result import Result, graph_result, result
from codex.context import graphs
from codex.context.capture import save_graph
from codex.context.files import graph_json
from codex.context.graphs import GraphChange, GraphList, History, NamedGraph
from codex.loaders.graphs.merge import Graph


class Graphs(Part):
    """Named graphs, which can be pinned for a model."""

    def add(
        self, name: str, *files: FilePath | BinaryIO, title: str | None = None
    ) -> Result[GraphChange]:
        """Merge knowledge-graph files or tool results into a graph, which is made if need be."""
        given = [absolute(file) if isinstance(file, str | PathLike) else file for file in files]
        return result(graphs.add_files(self._settings, name, given, title=title))

    def merge(
        self, name: str, document: Mapping[str, Any], *, title: str | None = None
    ) -> Result[GraphChange]:
        """As `add`, for a `{nodes, links}` document in memory."""
        return result(graphs.add_graph(self._settings, name, dict(document), title=title))

    def save(
        self,
        name: str,
        *,
        search: str | None = None,
        impact: Names = (),
        conflict: Names = (),
        query: str | None = None,
        top: int = 10,
        depth: int | None = None,
        merge: bool = False,
        title: str | None = None,
        sync: bool = True,
    ) -> Result[GraphChange]:
        """Save one of a search, an impact, conflicts (types, fingerprints or `all`) or a query."""
        return result(
            save_graph(
                self._session,
                name,
                search_text=search,
                impact_of=several(impact),
                conflicts=several(conflict),
                cypher=query,
                top=top,
                depth=depth,
                merge=merge,
                title=title,
                sync=sync,
            )
        )

    def list(self) -> Result[GraphList]:
        """The named graphs, and which is pinned."""
        return result(graphs.list_graphs(self._settings))

    def show(self, name: str, *, version: int | None = None) -> Result[NamedGraph]:
        """A graph's summary, with its document as `data.graph`."""
        answer = graphs.show_graph(self._settings, name, version)
        return graph_result(answer, lambda found: found.graph)

    def export(
        self, name: str, output: Output | None = None, *, version: int | None = None
    ) -> Result[Graph]:
        """The plain `{nodes, links}` document, which is also written to any `output`."""
        answer = graphs.show_graph(self._settings, name, version)
        if output is not None:
            with writing(output) as stream:
                stream.write(f"{graph_json(answer.data.graph)}\n".encode())
        return graph_result(Answer(answer.data.graph, answer.warnings, answer.complete))

    def history(self, name: str) -> Result[History]:
        """Every version, the oldest first."""
        return result(graphs.history(self._settings, name))

    def undo(self, name: str, *, to: int | None = None) -> Result[GraphChange]:
        """Take back the last merge, save or removal, or return to version `to`."""
        return result(graphs.undo(self._settings, name, to))

    def remove(self, name: str) -> Result[GraphList]:
        """Remove a graph. Its versions are kept."""
        return result(graphs.remove_graph(self._settings, name))
