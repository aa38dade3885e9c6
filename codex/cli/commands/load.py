import sys

import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.sync_text import print_sync


@click.command("load")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--prefix", metavar="FOLDER", help="The sub-project that the feed's paths start at.")
@click.option("--root", metavar="PATH", help="Where the project was when the feed was made.")
@click.option("--provider", metavar="NAME", help="Whose events, or whose snapshot, these are.")
@click.option("--name", metavar="NAME", help="Keep it under this name, replacing what has it.")
@json_option
@click.pass_obj
def command(
    invocation: Invocation, /, files: tuple[str, ...], as_json: bool, **options: str | None
) -> int:
    """Add feeds or JSON-LD documents to the graph.

    A FILE is a snapshot, stream events, SCIP, LSIF or JSON-LD, gzipped or not; - is standard
    input. It is checked, and then copied to data/loaded/.
    """
    from codex.loading import load

    inputs = [sys.stdin.buffer if file == "-" else invocation.locate(file) for file in files]
    return print_sync(load(invocation.session, inputs, **options), as_json)
