"""`status`, `show` and `query`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

import typer

from codex.cli.output import (
    counted,
    line,
    style,
    table,
)
from codex.cli.presenting import Invocation, presents, renders
from codex.operations import entities
from codex.operations._declaration import About
from codex.operations._parameters import Names
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.query import QueryResult
    from codex.analysis.show import Details, Neighbour
    from codex.analysis.status import Status


@renders(entities.status)
def status(status: Status) -> Iterator[str]:
    unreadable = f" ({len(status.unreadable):,} unreadable)" if status.unreadable else ""
    yield from table(
        [
            ("Project", status.project),
            ("Owner", status.owner or "nobody yet"),
            ("Last change", status.synced_at or "never"),
            ("Sources", f"{status.sources:,}{unreadable}"),
        ]
    )
    for title, counts in (("Entities", status.entities), ("Relationships", status.relationships)):
        if counts:
            yield ""
            rows = [(name, f"{count:,}") for name, count in counts.items()]
            yield from table(rows, (title, f"{sum(counts.values()):,}"))


@renders(entities.show)
def show(details: Details) -> Iterator[str]:
    yield line(style(details.id, bold=True), f"  {_extra_name(details.id, details.name)}")
    facts = details.properties | ({"evidence": details.evidence} if details.evidence else {})
    yield from table(("", slot, _value(value)) for slot, value in facts.items())
    by_kind = groupby(details.relationships, lambda each: (each.relation, each.outgoing))
    for (relation, outgoing), neighbours in by_kind:
        yield ""
        yield style(f"{relation} →" if outgoing else f"← {relation}", bold=True)
        yield from table(map(_row, neighbours))


def _row(neighbour: Neighbour) -> tuple[str, ...]:
    unsure = f" ({neighbour.confidence:.2g})" if neighbour.confidence < 1 else ""
    label = f"{neighbour.properties['label']}: " if "label" in neighbour.properties else ""
    more = f" and {len(neighbour.evidence) - 1} more" if len(neighbour.evidence) > 1 else ""
    name = _extra_name(neighbour.id, neighbour.name)
    return "", f"{label}{neighbour.id}{unsure}", name, "".join(neighbour.evidence[:1]) + more


def _extra_name(entity_id: str, name: str) -> str:
    return "" if entity_id.endswith(name) else name


def _value(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@presents(entities.query)
def query(
    invocation: Invocation[Answer[QueryResult]],
    *,
    parameters: Annotated[
        Names,
        About(
            "Bind $K. V is read as JSON if it is JSON, and as text otherwise.", "K=V", ("--param",)
        ),
    ] = (),
) -> None:
    """With - for CYPHER, the query is read from standard input."""
    from codex.support.text import decode

    cypher = invocation.given["cypher"]
    text = decode(sys.stdin.buffer.read()) if cypher == "-" else cypher
    invocation.show(
        invocation.ask(cypher=text, parameters=dict(map(_parameter, parameters))), _row_lines
    )


def _parameter(given: str) -> tuple[str, Any]:
    name, equals, text = given.partition("=")
    if not name or not equals:
        raise typer.BadParameter(f"`{given}` is not K=V.", param_hint="--param")
    try:
        return name, json.loads(text)
    except ValueError:
        return name, text


def _row_lines(result: QueryResult) -> Iterator[str]:
    if result.rows:
        yield from table(
            (list(map(_cell, row.values())) for row in result.rows), list(result.rows[0])
        )
    yield f"({counted(len(result.rows), 'row')})"


def _cell(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
