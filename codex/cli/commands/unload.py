import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.sync_text import print_sync


@click.command("unload")
@click.argument("source")
@json_option
@click.pass_obj
def command(invocation: Invocation, source: str, as_json: bool) -> int:
    """Take a loaded feed out of the graph.

    SOURCE is the path that it was loaded from, its name in data/loaded/, or a stream's provider.
    """
    from codex.loading import unload

    return print_sync(unload(invocation.session, source), as_json)
