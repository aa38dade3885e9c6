"""`graph`, `pin`, `unpin` and `context`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from typing import TYPE_CHECKING

import typer

from codex.cli.output import (
    counted,
    style,
    table,
)
from codex.cli.presenting import Invocation, presents, renders
from codex.operations import graphs
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.sources.graphs.merge import Graph
    from codex.sources.graphs.named import GraphChange, GraphList, GraphSummary, History, NamedGraph
    from codex.sources.graphs.pin import Pin
    from codex.sources.graphs.text import Context

_SHOWN = 20


def _size(graph: GraphSummary) -> str:
    return f"{counted(graph.nodes, 'node')}, {counted(graph.links, 'link')}"


@renders(graphs.add, graphs.save)
def change(change: GraphChange) -> Iterator[str]:
    if not change.changed:
        yield f"{change.name} already has all of that: {_size(change)}."
        return
    new = f" ({change.added_nodes:,} and {change.added_links:,} new)" if change.version > 1 else ""
    yield f"{change.name}, version {change.version}: {_size(change)}{new}."
    if change.conflicts:
        yield f"{counted(change.conflicts, 'field')} had other values: see `codex graph show`."


@renders(graphs.list_graphs)
def list_graphs(found: GraphList) -> Iterator[str]:
    if not found.graphs:
        yield "No named graphs. Make one with `codex graph add` or `codex graph save`."
        return
    rows = [
        (g.name, "pinned" if g.pinned else "", g.nodes, g.links, g.version, g.title)
        for g in found.graphs
    ]
    yield from table(rows, ("Name", "Pin", "Nodes", "Links", "Version", "Title"))


@renders(graphs.history)
def history(found: History) -> Iterator[str]:
    rows = [(v.version, v.saved_at, v.nodes, v.links, v.note) for v in found.versions]
    return table(rows, ("Version", "Saved", "Nodes", "Links", "Change"))


@renders(graphs.show)
def show(found: NamedGraph) -> Iterator[str]:
    from codex.sources.graphs.merge import CONFLICTS, as_text, link_key

    nodes, links = found.graph["nodes"], found.graph["links"]
    yield style(f"{found.name}: {found.title}" if found.title else found.name, bold=True)
    pinned = ", pinned" if found.pinned else ""
    evidence = counted(found.evidence, "item of evidence", "items of evidence")
    yield f"Version {found.version}{pinned}: {_size(found)}, {evidence}"

    degree = Counter(link[end] for link in links for end in ("source", "target"))
    node_rows = [
        (node["id"], node.get("name"), node.get("entityType"), degree[node["id"]])
        for node in sorted(nodes, key=lambda node: -degree[node["id"]])
    ]
    named = [(node["id"], node) for node in nodes] + [("(the graph)", found.graph)]
    named += [("{0} -[{2}]-> {1}".format(*link_key(link)), link) for link in links]
    conflict_rows = [
        (
            name,
            ".".join(each["field"]),
            as_text(reduce(getitem, each["field"], item))[:60],
            "; ".join(map(as_text, each["others"]))[:60],
        )
        for name, item in named
        for each in item.get(CONFLICTS, ())
    ]
    for rows, header in (
        (node_rows, ("Node", "Name", "Type", "Links")),
        (Counter(link.get("label") for link in links).most_common(), ("Label", "Links")),
        (conflict_rows, ("Conflict in", "Field", "Kept", "Also on record")),
    ):
        if rows:
            yield ""
            yield from table(rows[:_SHOWN], header)
        if len(rows) > _SHOWN:
            yield f"and {len(rows) - _SHOWN:,} more: see `codex graph export`"


@presents(graphs.export)
def export(invocation: Invocation[Answer[Graph]]) -> None:
    """With --json, it is the envelope's data."""
    printed = None if invocation.as_json else sys.stdout.buffer
    invocation.show(invocation.ask(output=invocation.given["output"] or printed), lambda _: ())


@renders(graphs.undo)
def undo(change: GraphChange) -> Iterator[str]:
    yield f"{change.name} {change.note}: {_size(change)}."


@presents(graphs.remove)
def remove(invocation: Invocation[Answer[GraphList]]) -> None:
    done = f"Removed {invocation.given['name']}. `codex graph undo` brings it back."
    invocation.show(invocation.ask(), lambda _: [done])


@renders(graphs.pin)
def pin(pin: Pin) -> list[str]:
    replaced = f" in place of {pin.previous}" if pin.previous not in (None, pin.pinned) else ""
    return [f"Pinned {pin.pinned}{replaced}. `codex context` prints what the model receives."]


@renders(graphs.unpin)
def unpin(pin: Pin) -> Iterator[str]:
    yield f"Unpinned {pin.previous}." if pin.previous else "No graph was pinned."


@presents(graphs.context)
def context(invocation: Invocation[Answer[Context]]) -> None:
    answer = invocation.ask()
    invocation.show(answer, lambda found: [found.text])
    if not (answer.data.name or answer.warnings or invocation.as_json):
        typer.echo("No graph is pinned. `codex pin NAME` pins one.", err=True)
