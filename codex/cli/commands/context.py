import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.output import print_answer


@click.command("context")
@click.option(
    "--budget",
    type=click.IntRange(min=1),
    metavar="TOKENS",
    help="The most that the text may take. By default, context_budget in [chat].",
)
@json_option
@click.pass_obj
def command(invocation: Invocation, budget: int | None, as_json: bool) -> None:
    """Print the pinned graph exactly as the model receives it."""
    from codex.context.text import context

    answer = context(invocation.settings, budget)
    print_answer(answer, as_json, lambda found: [found.text])
    if not (answer.data.name or answer.warnings or as_json):
        click.echo("No graph is pinned. `codex pin NAME` pins one.", err=True)
