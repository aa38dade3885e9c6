import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import print_answer


@click.command("baseline")
@click.argument("types", nargs=-1, metavar="[TYPE]...")
@click.option("--prune", is_flag=True, help="Only drop the findings that are fixed.")
@click.option("--archived", is_flag=True, help="Check archived plans too.")
@click.option("--now", metavar="DATE", help="Measure staleness from this moment.")
@sync_option
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    types: tuple[str, ...],
    prune: bool,
    archived: bool,
    now: str | None,
    sync: bool,
    as_json: bool,
) -> None:
    """Accept today's findings, so that only new ones fail `check`.

    Commit the file that this writes.
    """
    from codex.analysis.checks import baseline
    from codex.cli.check_text import render_recorded

    answer = baseline(invocation.session, types, archived=archived, now=now, prune=prune, sync=sync)
    print_answer(answer, as_json, render_recorded)
