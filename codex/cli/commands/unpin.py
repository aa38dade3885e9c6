import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.output import print_answer


@click.command("unpin")
@json_option
@click.pass_obj
def command(invocation: Invocation, as_json: bool) -> None:
    """Stop sending the pinned graph to the model."""
    from codex.context.pin import unpin

    print_answer(
        unpin(invocation.settings),
        as_json,
        lambda pin: [f"Unpinned {pin.previous}." if pin.previous else "No graph was pinned."],
    )
