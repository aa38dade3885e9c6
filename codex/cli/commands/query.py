import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import counted, print_answer, table

if TYPE_CHECKING:
    from codex.analysis.query import QueryResult


@click.command("query")
@click.argument("cypher")
@click.option(
    "--param",
    "parameters",
    multiple=True,
    metavar="K=V",
    help="Bind $K. V is read as JSON if it is JSON, and as text otherwise.",
)
@click.option("--timeout", default=30.0, show_default=True, help="The time limit, in seconds.")
@sync_option
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    cypher: str,
    parameters: tuple[str, ...],
    timeout: float,
    sync: bool,
    as_json: bool,
) -> None:
    """Run read-only Cypher, with $project bound.

    CYPHER is the query, or - to read it from standard input.
    """
    from codex.analysis.query import query
    from codex.reading.text import decode

    text = decode(sys.stdin.buffer.read()) if cypher == "-" else cypher
    bound = dict(map(_parameter, parameters))
    answer = query(invocation.session, text, bound, timeout=timeout, sync=sync)
    print_answer(answer, as_json, _render)


def _parameter(given: str) -> tuple[str, Any]:
    name, equals, text = given.partition("=")
    if not name or not equals:
        raise click.BadParameter(f"`{given}` is not K=V.", param_hint="--param")
    try:
        return name, json.loads(text)
    except ValueError:
        return name, text


def _render(result: "QueryResult") -> Iterator[str]:
    if result.rows:
        yield from table(
            (list(map(_cell, row.values())) for row in result.rows), list(result.rows[0])
        )
    yield f"({counted(len(result.rows), 'row')})"


def _cell(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
