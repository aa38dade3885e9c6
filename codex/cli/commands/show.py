import json
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import line, print_answer, style, table

if TYPE_CHECKING:
    from codex.analysis.show import Details, Neighbour


@click.command("show")
@click.argument("target", metavar="ID")
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=200,
    show_default=True,
    metavar="N",
    help="The most relationships to list of each type and direction.",
)
@sync_option
@json_option
@click.pass_obj
def command(invocation: Invocation, target: str, limit: int, sync: bool, as_json: bool) -> None:
    """Show an entity, its relationships, and where each is stated."""
    from codex.analysis.show import show

    answer = show(invocation.session, invocation.target(target), limit=limit, sync=sync)
    print_answer(answer, as_json, _render)


def _render(details: "Details") -> Iterator[str]:
    yield line(style(details.id, bold=True), f"  {_extra_name(details.id, details.name)}")
    facts = details.properties | ({"evidence": details.evidence} if details.evidence else {})
    yield from table(("", slot, _value(value)) for slot, value in facts.items())
    by_kind = groupby(details.relationships, lambda each: (each.relation, each.outgoing))
    for (relation, outgoing), neighbours in by_kind:
        yield ""
        yield style(f"{relation} →" if outgoing else f"← {relation}", bold=True)
        yield from table(map(_row, neighbours))


def _row(neighbour: "Neighbour") -> tuple[str, ...]:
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
