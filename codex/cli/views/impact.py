"""`impact`, `callers` and `trace`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

from codex.cli.output import (
    counted,
    line,
    style,
    table,
)
from codex.cli.presenting import INCOMPLETE, Invocation, presents, renders
from codex.operations import impact as walks
from codex.operations._declaration import About
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.callers import Caller, Callers
    from codex.analysis.impact import Impact
    from codex.analysis.trace import Trace
    from codex.analysis.walk import Reached

_ROWS_PER_GROUP = 25


_LABEL_WIDTH = 56


_GROUPS = ("Branches", "Agents", "Plans", "Documents", "Code", "Definitions", "Others")


ShowAll = Annotated[bool, About("List every result of long groups.", flags=("--all",))]


@presents(walks.impact)
def impact(invocation: Invocation[Answer[Impact]], *, show_all: ShowAll = False) -> int:
    answer = invocation.ask()
    invocation.show(answer, partial(_impact_lines, show_all=show_all, complete=answer.complete))
    return 0 if answer.complete else INCOMPLETE


@presents(walks.trace)
def trace(invocation: Invocation[Answer[Trace]], *, show_all: ShowAll = False) -> None:
    answer = invocation.ask()
    invocation.show(answer, partial(_trace_lines, show_all=show_all, complete=answer.complete))


@renders(walks.callers, strict=True)
def callers(found: Callers, *, show_all: ShowAll = False) -> Iterator[str]:
    name = found.symbol.removeprefix("symbol:")
    if found.callers:
        yield f"{name} is used in {counted(len(found.callers), 'place')}."
        yield from _places(found.callers)
    else:
        yield f"No use of {name} was found{' for certain' if found.possible else ''}."
    if found.possible:
        yield ""
        yield style(f"Possibly also ({len(found.possible):,})", bold=True)
        yield from _places(found.possible if show_all else found.possible[:_ROWS_PER_GROUP])
        if not show_all and (rest := found.possible[_ROWS_PER_GROUP:]):
            yield line("  ", style(f"and {len(rest):,} more: see --all", dim=True))


def _places(callers: list[Caller]) -> Iterator[str]:
    for_people = {"call": "", "base": "through a base", "name": "same name, unknown receiver"}
    return table(
        (
            "",
            f"{each.path}:{each.line}" if each.line else each.path,
            each.id.partition("::")[2] or "(the file)",
            for_people.get(each.how, each.how),
        )
        for each in callers
    )


def _impact_lines(impact: Impact, show_all: bool, complete: bool) -> Iterator[str]:
    if impact.tests is not None:
        yield from impact.tests
        return
    if not impact.targets:
        yield "Nothing has changed."
        return
    targets = sorted(impact.targets, key=lambda each: not each.startswith("symbol:"))
    changed = ", ".join(map(short, targets[:3]))
    if len(impact.targets) > 3:
        changed += f" and {len(impact.targets) - 3:,} more"
    touched = counted(len(impact.affected), "entity", "entities")
    if complete:
        yield f"A change to {changed} touches {touched if impact.affected else 'nothing else'}."
    elif impact.affected:
        yield f"A change to {changed} touches {touched}, but not everything could be checked."
    else:
        yield f"What a change to {changed} touches is unknown: not everything could be checked."
    groups = defaultdict(list)
    # Running agents first, and finished ones last.
    for result in sorted(impact.affected, key=lambda each: (each.archived, each.state != "active")):
        groups[_group_of(result)].append(result)
    for title in _GROUPS:
        if groups[title]:
            yield from group(title, groups[title], show_all)


def _group_of(result: Reached) -> str:
    if result.type in ("File", "Artifact"):
        is_code = result.layer == "code" if result.layer else not result.id.endswith(".md")
        return "Code" if is_code else "Documents"
    titles = {"Agent": "Agents", "Branch": "Branches", "Plan": "Plans", "Symbol": "Definitions"}
    return titles.get(result.type, "Others")


def _trace_lines(trace: Trace, show_all: bool, complete: bool) -> Iterator[str]:
    nothing = "nothing" if complete else "nothing known: not everything could be checked"
    yield trace.id
    for title, results in (("Needs", trace.upstream), ("Needed by", trace.downstream)):
        yield from group(title, results, show_all) if results else ("", f"{title} {nothing}.")


def short(entity_id: str) -> str:
    return entity_id.removeprefix("file:")


def group(title: str, results: list[Reached], show_all: bool) -> Iterator[str]:
    yield ""
    yield style(f"{title} ({len(results):,})", bold=True)
    shown = results if show_all else results[:_ROWS_PER_GROUP]
    rows = [("", result.depth, _label(result), _reason(result)) for result in shown]
    yield from table(rows, ("", "depth", "", "why"))
    if rest := results[len(shown) :]:
        deepest = max(result.depth for result in rest)
        yield line("  ", style(f"and {len(rest):,} more, to depth {deepest}: see --all", dim=True))


def _label(result: Reached) -> str:
    status = "archived" if result.archived else result.status
    name = result.name if result.type in ("Agent", "Plan", "Feature") else None
    label = " ".join(filter(None, (short(result.id), status and f"[{status}]", name)))
    return f"{label[: _LABEL_WIDTH - 1]}…" if name and len(label) > _LABEL_WIDTH else label


def _reason(result: Reached) -> str:
    unsure = f" ({result.confidence:.2g})" if result.confidence < 1 else ""
    verb, other = result.relation.lower().replace("_", " "), short(result.via[-2])
    return f"{verb} {other}{unsure}" if result.outgoing else f"{other} {verb} it{unsure}"
