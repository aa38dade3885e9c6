"""Named graphs, and the one that is pinned for a model."""

from __future__ import annotations

from collections.abc import Mapping
from typing import IO, TYPE_CHECKING, Annotated, Any, BinaryIO

from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import (
    OUTPUT,
    FilePath,
    Names,
    Sync,
    readable,
    several,
    writing,
)
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.sources.graphs.merge import Graph
    from codex.sources.graphs.named import GraphChange, GraphList, History, NamedGraph
    from codex.sources.graphs.pin import Pin
    from codex.sources.graphs.text import Context

Title = Annotated[str | None, About("What the graph is about.", "TEXT")]
Version = Annotated[int | None, About("An earlier version, from `graph history`.", "N", least=1)]


@operation("graph add")
def add(
    call: Call,
    name: Annotated[
        str, About("The graph to merge into. It is made if need be.", "NAME", ("--name",))
    ],
    *files: Annotated[
        FilePath | BinaryIO, About("- is standard input.", "FILE", required=True, path="input")
    ],
    title: Title = None,
) -> Answer[GraphChange]:
    """Merge knowledge-graph files or tool results into a named graph."""
    from codex.sources.graphs.named import add_files

    return add_files(call.settings, name, readable(files), title=title)


@operation(method="graphs.merge")
def merge(
    call: Call, name: str, document: Mapping[str, Any], *, title: Title = None
) -> Answer[GraphChange]:
    """As `add`, for a `{nodes, links}` document in memory."""
    from codex.sources.graphs.named import add_graph

    return add_graph(call.settings, name, dict(document), title=title)


@operation(tool="merge_graph", effect="records")
def merge_drawing(
    call: Call,
    name: Annotated[str, About("The named graph, which is made if need be.")],
    graph: Annotated[
        Mapping[str, Any],
        About("{nodes: [{id, name}], links: [{source, target, label, evidence}]}"),
    ],
) -> Answer[GraphChange]:
    """Merge nodes and links into a named graph.

    Nothing is overwritten, and the user can undo it. A node with the id of a plan, task or file
    joins that entity.
    """
    from codex.analysis.subgraph import with_own_ids
    from codex.sources.graphs.document import as_graph
    from codex.sources.graphs.named import add_graph

    return add_graph(call.settings, name, with_own_ids(as_graph(graph)), note="merged by MCP")


@operation("graph save")
def save(
    call: Call,
    name: str,
    *,
    search: Annotated[str | None, About("Save the results of a search.", "TEXT")] = None,
    impact: Annotated[Names, About("Save what it affects.", "TARGET")] = (),
    conflict: Annotated[
        Names, About("Save the conflicts with this type or fingerprint, or `all`.", "WHICH")
    ] = (),
    query: Annotated[str | None, About("Save the entities that it returns.", "CYPHER")] = None,
    top: Annotated[int, About("How many results of a search.", "N")] = 10,
    depth: Annotated[int | None, About("How far to follow an impact.", "N")] = None,
    merge: Annotated[bool, About("Add to the graph instead of replacing it.")] = False,
    title: Title = None,
    sync: Sync = True,
) -> Answer[GraphChange]:
    """Save a search, an impact answer, conflicts or a query as a named graph."""
    from codex.analysis.capture import save_graph

    return save_graph(
        call.session,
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


@operation("graph list")
def list_graphs(call: Call) -> Answer[GraphList]:
    """List the named graphs, and say which is pinned."""
    from codex.sources.graphs import named

    return named.list_graphs(call.settings)


@operation("graph show")
def show(call: Call, name: str, *, version: Version = None) -> Answer[NamedGraph]:
    """Show a graph's size, its best connected nodes, and the values that conflict."""
    from codex.sources.graphs.named import show_graph

    return show_graph(call.settings, name, version)


@operation("graph export")
def export(
    call: Call,
    name: str,
    output: Annotated[FilePath | IO[bytes] | None, OUTPUT] = None,
    *,
    version: Version = None,
) -> Answer[Graph]:
    """Give the plain {nodes, links} document."""
    from codex.sources.graphs.files import graph_json

    answer = show(call, name, version=version)
    if output is not None:
        with writing(output) as stream:
            stream.write(f"{graph_json(answer.data.graph)}\n".encode())
    return Answer(answer.data.graph, answer.warnings, answer.complete)


@operation("graph history")
def history(call: Call, name: str) -> Answer[History]:
    """List a graph's versions, the oldest first."""
    from codex.sources.graphs import named

    return named.history(call.settings, name)


@operation("graph undo")
def undo(
    call: Call,
    name: str,
    *,
    to: Annotated[int | None, About("Return to this version.", "VERSION", least=1)] = None,
) -> Answer[GraphChange]:
    """Take back a graph's last merge, save or removal."""
    from codex.sources.graphs import named

    return named.undo(call.settings, name, to)


@operation("graph remove")
def remove(call: Call, name: str) -> Answer[GraphList]:
    """Remove a graph. Its versions are kept."""
    from codex.sources.graphs.named import remove_graph

    return remove_graph(call.settings, name)


@operation("pin")
def pin(call: Call, name: str) -> Answer[Pin]:
    """Pin a named graph, so that every message to the model carries it."""
    from codex.sources.graphs import pin

    return pin.pin(call.settings, name)


@operation("unpin")
def unpin(call: Call) -> Answer[Pin]:
    """Stop sending the pinned graph to the model."""
    from codex.sources.graphs import pin

    return pin.unpin(call.settings)


@operation(tool="pin_graph", effect="records")
def move_pin(
    call: Call, name: Annotated[str | None, About("A named graph, or null to unpin.")]
) -> Answer[Pin]:
    """Pin a named graph in place of any other.

    It goes with every message of codex's chat, and is the resource codex://pinned.
    """
    return unpin(call) if name is None else pin(call, name)


@operation("context")
def context(
    call: Call,
    *,
    budget: Annotated[
        int | None,
        About(
            "The most that the text may take. By default, context_budget in [chat].",
            "TOKENS",
            least=1,
        ),
    ] = None,
) -> Answer[Context]:
    """Give the pinned graph exactly as the model receives it."""
    from codex.sources.graphs import text

    return text.context(call.settings, budget)
