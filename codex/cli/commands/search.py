from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import print_answer, style, table

if TYPE_CHECKING:
    from codex.analysis.search import SearchResult


@click.command("search")
@click.argument("text", nargs=-1, required=True)
@click.option(
    "--recipe",
    metavar="NAME",
    help="HYBRID_BALANCED, LEXICAL_FIRST, SEMANTIC_FIRST, EDGE_HYBRID_RRF, NODE_HYBRID_RRF, "
    "BFS_EXPANSION, or one from codex.toml. By default the form of TEXT chooses.",
)
@click.option("--top", default=10, show_default=True, metavar="N", help="The most results to give.")
@click.option("--explain", is_flag=True, help="Show what each channel adds to each score.")
@sync_option
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    text: tuple[str, ...],
    recipe: str | None,
    top: int,
    explain: bool,
    sync: bool,
    as_json: bool,
) -> None:
    """Find plans, code and notes by words, meaning and relationships.

    TEXT is a topic, an id, a path, or a question such as "what depends on 0042#000".
    """
    from codex.analysis.search import search

    answer = search(invocation.session, " ".join(text), recipe=recipe, top=top, sync=sync)
    print_answer(answer, as_json, partial(_render, explain=explain))


def _render(result: "SearchResult", explain: bool) -> Iterator[str]:
    if explain:
        yield f"Recipe {result.recipe}, because {result.routing}."
        yield f"Channels: {', '.join(result.channels)}."
    if result.subjects:
        yield f"About {', '.join(result.subjects)}:"
    if not result.results:
        yield "Nothing found."
    rows = table((f"{found.score:.4f}", found.id, found.name) for found in result.results)
    for row, found in zip(rows, result.results, strict=True):
        yield row
        for part in found.explanation if explain else ():
            detail = f"  +{part.score:.4f}  {part.channel:<8}  rank {part.rank:<3}  {part.detail}"
            yield style(detail, dim=True)
