from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import counted, print_answer, style, table

if TYPE_CHECKING:
    from codex.analysis.dispatch import Dispatch

_ROWS_SHOWN = 20

parallel_option = click.option(
    "--parallel", type=int, metavar="N", help="Put at most N agents in a wave."
)
waves_option = click.option(
    "--waves", type=int, default=20, show_default=True, metavar="N", help="Plan N waves ahead."
)


@click.command("next")
@parallel_option
@waves_option
@click.option("--all", "everything", is_flag=True, help="List every agent of a long group.")
@sync_option
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    parallel: int | None,
    waves: int,
    everything: bool,
    sync: bool,
    as_json: bool,
) -> None:
    """Show the agents that can start now without a collision, and the waves after them."""
    from codex.analysis.dispatch import next_agents

    answer = next_agents(invocation.session, parallel=parallel, waves=waves, sync=sync)
    print_answer(answer, as_json, lambda found: _render(found, None if everything else _ROWS_SHOWN))


def _render(found: "Dispatch", limit: int | None) -> Iterator[str]:
    if not any(vars(found).values()):
        yield "No agent is unfinished."
        return
    if found.ready:
        yield from _group("Ready now", [(task.id, task.name) for task in found.ready], limit)
    else:
        yield from ("No agent can start now.", "")
    later_waves = ((f"Wave {number}", wave) for number, wave in enumerate(found.waves, 2))
    for title, tasks in (("In progress", found.running), *later_waves):
        yield from _group(title, [(task.id, task.name) for task in tasks], limit)
    if found.later:
        yield from (f"{counted(len(found.later), 'more agent')} in later waves; see --waves.", "")
    yield from _group("Stuck", [(task.id, task.reason) for task in found.stuck], limit)
    yield "`codex why AGENT` explains what one waits for."


def _group(title: str, rows: Sequence[tuple[str, str]], limit: int | None) -> Iterator[str]:
    if rows:
        yield style(f"{title} ({len(rows):,})", bold=True)
        yield from table(("", *row) for row in rows[:limit])
        if limit and len(rows) > limit:
            yield f"  … and {len(rows) - limit:,} more; --all lists them"
        yield ""
