from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.output import print_answer

if TYPE_CHECKING:
    from codex.context.pin import Pin


@click.command("pin")
@click.argument("name")
@json_option
@click.pass_obj
def command(invocation: Invocation, name: str, as_json: bool) -> None:
    """Pin a named graph, so that every message to the model carries it."""
    from codex.context.pin import pin

    print_answer(pin(invocation.settings, name), as_json, _render)


def _render(pin: "Pin") -> list[str]:
    replaced = f" in place of {pin.previous}" if pin.previous not in (None, pin.pinned) else ""
    return [f"Pinned {pin.pinned}{replaced}. `codex context` prints what the model receives."]
