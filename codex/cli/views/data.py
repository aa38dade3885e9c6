"""`sync`, `load`, `unload`, `export-graph` and `convert`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING, Annotated

import typer

from codex.cli.output import (
    counted,
    harmless,
    print_warnings,
    table,
)
from codex.cli.presenting import INCOMPLETE, Invocation, locate, presents, renders
from codex.operations import data, facilities
from codex.operations._declaration import About
from codex.operations._parameters import OUTPUT
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.model.document import Written
    from codex.sync.report import SyncReport

OutputFile = Annotated[str | None, OUTPUT]


@renders(data.sync, data.load, data.unload, strict=True)
def changes(report: SyncReport) -> Iterator[str]:
    parts = vars(report)
    if not any(parts.values()):
        yield "Nothing changed."
        return
    rows = [
        (name, f"{counts.added:,}", f"{counts.changed:,}", f"{counts.removed:,}")
        for name, counts in parts.items()
    ]
    yield from table(rows, ("", "added", "changed", "removed"))


@presents(data.export_graph)
def export_graph(
    invocation: Invocation[Answer[Written]],
    facility: Annotated[
        str | None, About("Only this one, from its files and with no database.")
    ] = None,
    *,
    output: OutputFile = None,
) -> int:
    def write(target: str | IO[bytes]) -> Answer[Written]:
        if facility is None:
            return invocation.ask(output=target)
        return facilities.export_graph(
            invocation.call, facility, target, public=invocation.given["public"]
        )

    return _print_document(write, output)


@presents(data.convert)
def convert(invocation: Invocation[Answer[Written]], *, output: OutputFile = None) -> int:
    path = locate(invocation.call, invocation.given["path"])
    return _print_document(lambda target: invocation.ask(path=path, output=target), output)


def _print_document(write: Callable[[str | IO[bytes]], Answer[Written]], output: str | None) -> int:
    """The document is JSON with or without --json, which only changes how a failure is printed."""
    import shutil
    import tempfile

    if output is None or output in ("-", "/dev/stdout"):
        with tempfile.TemporaryFile() as aside:  # So that a failure prints no half of a document.
            answer = write(aside)
            aside.seek(0)
            shutil.copyfileobj(aside, sys.stdout.buffer)
    else:
        answer = write(output)
        entities = counted(answer.data.entities, "entity", "entities")
        relationships = counted(answer.data.relationships, "relationship")
        typer.echo(harmless(f"Wrote {entities} and {relationships} to {output}"), err=True)
    print_warnings(answer.warnings)
    return 0 if answer.complete else INCOMPLETE
