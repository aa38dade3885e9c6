from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.output import print_answer

if TYPE_CHECKING:
    from codex.starter import Started


@click.command("init")
@click.option("--force", is_flag=True, help="Replace an existing codex.toml, keeping a copy.")
@json_option
@click.pass_obj
def command(invocation: Invocation, force: bool, as_json: bool) -> None:
    """Write a commented codex.toml in the current folder, or in -C DIR."""
    from codex.starter import init

    print_answer(init(invocation.directory or Path.cwd(), force=force), as_json, _render)


def _render(started: "Started") -> Iterator[str]:
    yield f"Wrote {started.path}. Every setting in it is optional."
    if started.backup:
        yield f"The earlier file is kept as {started.backup}."
    yield "Next: `codex status` reads the workspace, and `codex check` looks for conflicts."
