from pathlib import Path

import click

from codex.cli.document_output import json_errors_option, output_option, print_document
from codex.cli.invocation import Invocation


@click.command("convert")
@click.argument("path", type=click.Path(path_type=Path))
@output_option
@json_errors_option
@click.pass_obj
def command(invocation: Invocation, path: Path, output: Path | None) -> int:
    """Print a file or folder as JSON-LD, with no database."""
    from codex.convert import convert

    settings, source = invocation.settings, invocation.locate(path)
    return print_document(lambda out: convert(settings, source, out, invocation.progress), output)
