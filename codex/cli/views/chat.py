"""`enrich`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

from codex.cli.output import (
    counted,
    line,
    style,
)
from codex.cli.presenting import Invocation, presents
from codex.errors import UsageError
from codex.operations import chat
from codex.operations._declaration import About
from codex.operations._parameters import Names
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.chat.enrich import Enrichment, Proposal, Proposals


@presents(chat.propose)
def enrich(
    invocation: Invocation[Answer[Enrichment]],
    *,
    listing: Annotated[bool, About("Show the stored proposals.", flags=("--list",))] = False,
    withdraw: Annotated[Names, About("Remove a proposal for good.", "ID")] = (),
    withdraw_all: Annotated[bool, About("Remove every proposal.")] = False,
) -> None:
    call, given = invocation.call, invocation.given
    proposing = any(given[name] for name in ("paths", "again", "dry_run"))
    if sum((proposing, listing, bool(withdraw), withdraw_all)) > 1:
        raise UsageError("--list, --withdraw and --withdraw-all each go alone.")
    if listing:
        invocation.show(chat.proposals(call), _render_stored)
    elif withdraw:
        invocation.show(chat.withdraw(call, *withdraw), _render_withdrawn)
    elif withdraw_all:
        invocation.show(chat.withdraw_all(call), _render_withdrawn)
    else:
        invocation.show(invocation.ask(), partial(_render_run, dry_run=given["dry_run"]))


def _render_run(result: Enrichment, dry_run: bool) -> Iterator[str]:
    files = counted(len(result.files), "file")
    if not result.files:
        yield "Nothing to ask about: no file is new or changed. --again asks anyway."
    elif dry_run:
        yield from result.files
        yield f"Would ask about {files}."
    else:
        yield from _described(result.proposals)
        for each in result.rejected:
            yield f"rejected    {each.source} -> {each.target or '?'}: {each.reason}"
        proposed = counted(len(result.proposals), "link")
        yield f"Asked about {files}: {proposed} proposed, {len(result.rejected):,} rejected."
    if result.remaining:
        yield f"{counted(result.remaining, 'more file')} to go: run again, or raise --limit."


def _render_stored(result: Proposals) -> Iterator[str]:
    yield from _described(result.proposals)
    yield f"{counted(len(result.proposals), 'proposal')}."


def _render_withdrawn(result: Proposals) -> Iterator[str]:
    yield f"Withdrew {counted(len(result.proposals), 'proposal')}."


def _described(proposals: Iterable[Proposal]) -> Iterator[str]:
    for each in proposals:
        link = f"{each.source} {each.kind} {each.target} ({each.confidence:g}, {each.created_by})"
        yield line(style(each.id, bold=True), f"  {link}")
        yield f"{'':12}{each.rationale}"
