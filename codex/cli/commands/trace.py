from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import print_answer
from codex.cli.reached_text import group, walk_options

if TYPE_CHECKING:
    from codex.analysis.trace import Trace


@click.command("trace")
@click.argument("target", metavar="ID")
@walk_options
@sync_option
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    target: str,
    depth: int | None,
    min_confidence: float,
    show_all: bool,
    sync: bool,
    as_json: bool,
) -> None:
    """Follow dependencies both ways from a plan, agent or file."""
    from codex.analysis.trace import trace

    target = invocation.target(target)
    answer = trace(
        invocation.session, target, depth=depth, min_confidence=min_confidence, sync=sync
    )
    print_answer(answer, as_json, partial(_render, show_all=show_all, complete=answer.complete))


def _render(trace: "Trace", show_all: bool, complete: bool) -> Iterator[str]:
    nothing = "nothing" if complete else "nothing known: not everything could be checked"
    yield trace.id
    for title, results in (("Needs", trace.upstream), ("Needed by", trace.downstream)):
        yield from group(title, results, show_all) if results else ("", f"{title} {nothing}.")
