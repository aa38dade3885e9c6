"""How `impact` and `trace` list what they reached."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

import click

from codex.cli.output import line, style, table

if TYPE_CHECKING:
    from codex.analysis.walk import Reached

F = TypeVar("F", bound=Callable[..., Any])

_ROWS_PER_GROUP = 25
_LABEL_WIDTH = 56


def walk_options(command: F) -> F:
    for option in (
        click.option("--all", "show_all", is_flag=True, help="List every result of long groups."),
        click.option(
            "--min-confidence",
            type=click.FloatRange(0, 1),
            default=0.5,
            show_default=True,
            metavar="X",
            help="Follow only links at least this sure.",
        ),
        click.option("--depth", type=click.IntRange(0), metavar="N", help="Stop after N steps."),
    ):
        command = option(command)
    return command


def short(entity_id: str) -> str:
    return entity_id.removeprefix("file:")


def group(title: str, results: "list[Reached]", show_all: bool) -> Iterator[str]:
    yield ""
    yield style(f"{title} ({len(results):,})", bold=True)
    shown = results if show_all else results[:_ROWS_PER_GROUP]
    rows = [("", result.depth, _label(result), _reason(result)) for result in shown]
    yield from table(rows, ("", "depth", "", "why"))
    if rest := results[len(shown) :]:
        deepest = max(result.depth for result in rest)
        yield line("  ", style(f"and {len(rest):,} more, to depth {deepest}: see --all", dim=True))


def _label(result: "Reached") -> str:
    status = "archived" if result.archived else result.status
    name = result.name if result.type in ("Agent", "Plan", "Feature") else None
    label = " ".join(filter(None, (short(result.id), status and f"[{status}]", name)))
    return f"{label[: _LABEL_WIDTH - 1]}…" if name and len(label) > _LABEL_WIDTH else label


def _reason(result: "Reached") -> str:
    unsure = f" ({result.confidence:.2g})" if result.confidence < 1 else ""
    verb, other = result.relation.lower().replace("_", " "), short(result.via[-2])
    return f"{verb} {other}{unsure}" if result.outgoing else f"{other} {verb} it{unsure}"
