import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.sync_text import print_sync


@click.command("sync")
@click.option("--rebuild", is_flag=True, help="Read every source, and check every stored row.")
@click.option("--take-over", is_flag=True, help="Make this checkout the project's owner.")
@json_option
@click.pass_obj
def command(invocation: Invocation, rebuild: bool, take_over: bool, as_json: bool) -> int:
    """Bring the graph up to date with the files."""
    return print_sync(invocation.session.sync(rebuild=rebuild, take_over=take_over), as_json)
