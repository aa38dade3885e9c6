"""`codex facility`: explore a remote site, and read what is known of it."""

import click

from codex.cli.facility import fieldwork, moves, reports


@click.group("facility", commands=[*moves.COMMANDS, *fieldwork.COMMANDS, *reports.COMMANDS])
def command() -> None:
    """Explore a remote facility over SSH, and keep what is found.

    Read the manifest, then explore a path, probe, scan or run, and finish.
    """
