from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.output import counted, line, print_answer, style

if TYPE_CHECKING:
    from codex.enrich import Enrichment, Proposal, Proposals


@click.command("enrich")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Ask about N files, not 20.")
@click.option("--again", is_flag=True, help="Also ask about files that have not changed.")
@click.option("--dry-run", is_flag=True, help="Name the files that would be sent, and send none.")
@click.option("--list", "listing", is_flag=True, help="Show the stored proposals.")
@click.option("--withdraw", multiple=True, metavar="ID", help="Remove a proposal for good.")
@click.option("--withdraw-all", is_flag=True, help="Remove every proposal.")
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    paths: tuple[str, ...],
    limit: int | None,
    again: bool,
    dry_run: bool,
    listing: bool,
    withdraw: tuple[str, ...],
    withdraw_all: bool,
    as_json: bool,
) -> None:
    """Ask a language model for links that no parser finds.

    This sends the text of your documents, or of the files in PATH, to the configured model. What it
    proposes is checked and saved as a feed, so a rebuild needs no model.
    """
    from codex import enrich

    proposing = any((paths, limit, again, dry_run))
    if sum((proposing, listing, bool(withdraw), withdraw_all)) > 1:
        raise click.UsageError("--list, --withdraw and --withdraw-all each go alone.")
    if listing:
        print_answer(enrich.proposals(invocation.settings), as_json, _render_stored)
    elif withdraw:
        print_answer(enrich.withdraw(invocation.session, withdraw), as_json, _render_withdrawn)
    elif withdraw_all:
        print_answer(enrich.withdraw_all(invocation.session), as_json, _render_withdrawn)
    else:
        limit = limit or enrich.DEFAULT_LIMIT
        answer = enrich.propose(
            invocation.session, paths, limit=limit, again=again, dry_run=dry_run
        )
        print_answer(answer, as_json, lambda result: _render_run(result, dry_run))


def _render_run(result: "Enrichment", dry_run: bool) -> Iterator[str]:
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


def _render_stored(result: "Proposals") -> Iterator[str]:
    yield from _described(result.proposals)
    yield f"{counted(len(result.proposals), 'proposal')}."


def _render_withdrawn(result: "Proposals") -> Iterator[str]:
    yield f"Withdrew {counted(len(result.proposals), 'proposal')}."


def _described(proposals: Iterable["Proposal"]) -> Iterator[str]:
    for each in proposals:
        link = f"{each.source} {each.kind} {each.target} ({each.confidence:g}, {each.created_by})"
        yield line(style(each.id, bold=True), f"  {link}")
        yield f"{'':12}{each.rationale}"
