"""How `convert` and `export-graph` give their JSON-LD."""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from codex.answer import Answer
from codex.cli.output import counted, harmless, print_warnings
from codex.disk import replacing

if TYPE_CHECKING:
    from codex.model.document import Written

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write to FILE, whole or not at all.",
)
# The document is JSON either way; the flag only changes how a failure is printed.
json_errors_option = click.option("--json", is_flag=True, expose_value=False, hidden=True)


def print_document(write: "Callable[[IO[bytes]], Answer[Written]]", output: Path | None) -> int:
    """Gives the exit code: 2 when the document lacks a source that could not be read."""
    if output is None or str(output) in ("-", "/dev/stdout"):
        with tempfile.TemporaryFile() as aside:  # So that a failure prints no half of a document.
            answer = write(aside)
            aside.seek(0)
            shutil.copyfileobj(aside, sys.stdout.buffer)
    else:
        with replacing(output) as stream:
            answer = write(stream)
        entities = counted(answer.data.entities, "entity", "entities")
        relationships = counted(answer.data.relationships, "relationship")
        click.echo(harmless(f"Wrote {entities} and {relationships} to {output}"), err=True)
    print_warnings(answer.warnings)
    return 0 if answer.complete else 2
