from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import print_answer, table

if TYPE_CHECKING:
    from codex.analysis.status import Status


@click.command("status")
@sync_option
@json_option
@click.pass_obj
def command(invocation: Invocation, sync: bool, as_json: bool) -> None:
    """Show what the graph holds, and what could not be read."""
    from codex.analysis.status import status

    print_answer(status(invocation.session, sync=sync), as_json, _render)


def _render(status: "Status") -> Iterator[str]:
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
