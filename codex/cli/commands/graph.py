import sys
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from codex.answer import Answer
from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import counted, print_answer, style, table

if TYPE_CHECKING:
    from codex.context.graphs import GraphChange, GraphList, GraphSummary, History, NamedGraph

_SHOWN = 20

_title_option = click.option("--title", help="What the graph is about.")
_version_option = click.option(
    "--version", type=click.IntRange(min=1), help="An earlier version, from `graph history`."
)


@click.group("graph")
def command() -> None:
    """Keep named graphs, which can be pinned for a model."""


@command.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--name", required=True, help="The graph to merge into. It is made if need be.")
@_title_option
@json_option
@click.pass_obj
def add(
    invocation: Invocation, files: tuple[str, ...], name: str, title: str | None, as_json: bool
) -> None:
    """Merge knowledge-graph files or tool results into a named graph.

    A FILE of - is standard input.
    """
    from codex.context.graphs import add_files

    given = [sys.stdin.buffer if file == "-" else invocation.locate(file) for file in files]
    print_answer(add_files(invocation.settings, name, given, title=title), as_json, _change_lines)


@command.command()
@click.argument("name")
@click.option("--search", "search_text", metavar="TEXT", help="Save the results of a search.")
@click.option(
    "--impact", "impact_of", metavar="TARGET", multiple=True, help="Save what it affects."
)
@click.option(
    "--conflict",
    "conflicts",
    metavar="WHICH",
    multiple=True,
    help="Save the conflicts with this type or fingerprint, or `all`.",
)
@click.option("--query", "cypher", metavar="CYPHER", help="Save the entities that it returns.")
@click.option("--top", default=10, show_default=True, help="How many results of a search.")
@click.option("--depth", type=int, help="How far to follow an impact.")
@click.option("--merge", is_flag=True, help="Add to the graph instead of replacing it.")
@_title_option
@sync_option
@json_option
@click.pass_obj
def save(invocation: Invocation, /, name: str, as_json: bool, **question: Any) -> None:
    """Save a search, an impact answer, conflicts or a query as a named graph."""
    from codex.context.capture import save_graph

    print_answer(save_graph(invocation.session, name, **question), as_json, _change_lines)


@command.command("list")
@json_option
@click.pass_obj
def list_(invocation: Invocation, as_json: bool) -> None:
    """List the named graphs."""
    from codex.context.graphs import list_graphs

    print_answer(list_graphs(invocation.settings), as_json, _list_lines)


@command.command()
@click.argument("name")
@_version_option
@json_option
@click.pass_obj
def show(invocation: Invocation, name: str, version: int | None, as_json: bool) -> None:
    """Show a graph's size, its best connected nodes, and the values that conflict."""
    from codex.context.graphs import show_graph

    print_answer(show_graph(invocation.settings, name, version), as_json, _graph_lines)


@command.command()
@click.argument("name")
@_version_option
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."
)
@json_option
@click.pass_obj
def export(
    invocation: Invocation, name: str, version: int | None, output: Path | None, as_json: bool
) -> None:
    """Print the plain {nodes, links} document. With --json, it is the envelope's data."""
    from codex.context.files import graph_json
    from codex.context.graphs import show_graph
    from codex.disk import replace_file

    answer = show_graph(invocation.settings, name, version)
    document = f"{graph_json(answer.data.graph)}\n".encode()
    if output:
        replace_file(output, document)
    elif not as_json:
        click.echo(document, nl=False)
    print_answer(Answer(answer.data.graph, answer.warnings), as_json, lambda _: ())


@command.command()
@click.argument("name")
@json_option
@click.pass_obj
def history(invocation: Invocation, name: str, as_json: bool) -> None:
    """List a graph's versions."""
    from codex.context.graphs import history

    print_answer(history(invocation.settings, name), as_json, _history_lines)


@command.command()
@click.argument("name")
@click.option("--to", type=click.IntRange(min=1), metavar="VERSION", help="Return to this version.")
@json_option
@click.pass_obj
def undo(invocation: Invocation, name: str, to: int | None, as_json: bool) -> None:
    """Take back a graph's last merge, save or removal."""
    from codex.context.graphs import undo

    print_answer(
        undo(invocation.settings, name, to),
        as_json,
        lambda change: [f"{change.name} {change.note}: {_size(change)}."],
    )


@command.command()
@click.argument("name")
@json_option
@click.pass_obj
def remove(invocation: Invocation, name: str, as_json: bool) -> None:
    """Remove a graph. Its versions are kept."""
    from codex.context.graphs import remove_graph

    done = f"Removed {name}. `codex graph undo` brings it back."
    print_answer(remove_graph(invocation.settings, name), as_json, lambda _: [done])


def _size(graph: "GraphSummary") -> str:
    return f"{counted(graph.nodes, 'node')}, {counted(graph.links, 'link')}"


def _change_lines(change: "GraphChange") -> Iterator[str]:
    if not change.changed:
        yield f"{change.name} already has all of that: {_size(change)}."
        return
    new = f" ({change.added_nodes:,} and {change.added_links:,} new)" if change.version > 1 else ""
    yield f"{change.name}, version {change.version}: {_size(change)}{new}."
    if change.conflicts:
        yield f"{counted(change.conflicts, 'field')} had other values: see `codex graph show`."


def _list_lines(found: "GraphList") -> Iterator[str]:
    if not found.graphs:
        yield "No named graphs. Make one with `codex graph add` or `codex graph save`."
        return
    rows = [
        (g.name, "pinned" if g.pinned else "", g.nodes, g.links, g.version, g.title)
        for g in found.graphs
    ]
    yield from table(rows, ("Name", "Pin", "Nodes", "Links", "Version", "Title"))


def _history_lines(found: "History") -> Iterator[str]:
    rows = [(v.version, v.saved_at, v.nodes, v.links, v.note) for v in found.versions]
    return table(rows, ("Version", "Saved", "Nodes", "Links", "Change"))


def _graph_lines(found: "NamedGraph") -> Iterator[str]:
    from codex.loaders.graphs.merge import CONFLICTS, as_text, link_key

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
