from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from codex.answer import Answer
from codex.cli.document_output import json_errors_option, output_option, print_document
from codex.cli.invocation import Invocation, sync_option

if TYPE_CHECKING:
    from codex.model.document import Written


@click.command("export-graph")
@click.argument("facility", required=False)
@output_option
@click.option("--public", is_flag=True, help="Leave out facilities' hosts, paths and versions.")
@sync_option
@json_errors_option
@click.pass_obj
def command(
    invocation: Invocation, facility: str | None, output: Path | None, public: bool, sync: bool
) -> int:
    """Print the project, or one facility, as JSON-LD.

    A FACILITY is exported from its files, with no database.
    """

    def write(stream: IO[bytes]) -> "Answer[Written]":
        if facility is None:
            from codex.export import export_project

            return export_project(invocation.session, stream, public=public, sync=sync)
        from codex.convert import export_facility

        return export_facility(invocation.settings, facility, stream, public=public)

    return print_document(write, output)
