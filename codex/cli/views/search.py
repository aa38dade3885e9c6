"""`search` and `resolve`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from codex.cli.output import (
    counted,
    line,
    style,
    table,
)
from codex.cli.presenting import Invocation, presents
from codex.errors import UsageError
from codex.operations import search as finding
from codex.operations._declaration import About
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.resolution import Decision, Resolution
    from codex.analysis.resolution.deciding import Verdict
    from codex.analysis.search import Found, SearchResult

Pairs = tuple[str, str] | None


@presents(finding.search)
def search(
    invocation: Invocation[Answer[SearchResult]],
    *text: Annotated[str, finding.TEXT],
    explain: Annotated[bool, About("Show what each channel adds to each score.")] = False,
) -> None:
    invocation.show(invocation.ask(text=" ".join(text)), partial(_result_lines, explain=explain))


@presents(finding.resolve)
def resolve(
    invocation: Invocation[Answer[Resolution]],
    *,
    accept: Annotated[Pairs, About("Record that A is B.", "A B")] = None,
    reject: Annotated[Pairs, About("Record that A is not B.", "A B")] = None,
    forget: Annotated[Pairs, About("Take a decision back.", "A B")] = None,
    note: Annotated[str | None, About("The reason, kept with the decision.", "TEXT")] = None,
) -> None:
    """Decisions go into data/entity-matches/, for you to commit."""
    given: dict[Verdict, Any] = {"accepted": accept, "rejected": reject, "forgotten": forget}
    decisions = [(*pair, verdict) for verdict, pairs in given.items() for pair in pairs or ()]
    if len(decisions) > 1:
        raise UsageError("Give one --accept, --reject or --forget at a time.")
    if note is not None and not (accept or reject):
        raise UsageError("--note goes with --accept or --reject.")
    if not decisions:
        invocation.show(invocation.ask(), _match_lines)
    elif invocation.given["threshold"] is not None or not invocation.given["sync"]:
        raise UsageError("A decision takes neither --threshold nor --no-sync.")
    else:
        invocation.show(finding.decide(invocation.call, *decisions[0], note=note), _decision_lines)


def _result_lines(result: SearchResult, explain: bool) -> Iterator[str]:
    if explain:
        yield f"Recipe {result.recipe}, because {result.routing}."
        yield f"Channels: {', '.join(result.channels)}."
    if result.subjects:
        yield f"About {', '.join(result.subjects)}:"
    if not result.results:
        yield "Nothing found."
    rows = table((f"{found.score:.4f}", found.id, _beside(found)) for found in result.results)
    for row, found in zip(rows, result.results, strict=True):
        yield line(row, style("  (weak)", dim=True)) if found.weak else row
        for part in found.explanation if explain else ():
            detail = f"  +{part.score:.4f}  {part.channel:<8}  rank {part.rank:<3}  {part.detail}"
            yield style(detail, dim=True)


def _beside(found: Found) -> str:
    """The id of a symbol or file holds its name already."""
    if found.type == "Symbol" and found.line:
        return f"{found.path}:{found.line}"
    return "" if found.name == found.path else found.name


def _match_lines(resolution: Resolution) -> Iterator[str]:
    for match in resolution.matches:
        colour = "yellow" if match.verdict == "duplicate" else None
        yield line(style(f"{match.score:.2f} {match.verdict}", fg=colour), f": {match.rationale}")
        ends = ((match.source, match.source_name), (match.target, match.target_name))
        yield from table(("", each, "" if each.endswith(name) else name) for each, name in ends)
    verdicts = [decision.verdict for decision in resolution.decisions]
    yield (
        f"{counted(len(resolution.matches), 'open match', 'open matches')}, "
        f"{verdicts.count('accepted'):,} accepted, {verdicts.count('rejected'):,} rejected."
    )
    if resolution.matches:
        yield "Decide with `codex resolve --accept A B` or `--reject A B`."


def _decision_lines(decision: Decision) -> Iterator[str]:
    yield f"{decision.verdict.capitalize()}: {decision.source} and {decision.target}."
