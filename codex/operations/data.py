"""Bringing data into the graph, and taking it out as JSON-LD."""

from __future__ import annotations

import os
from typing import IO, TYPE_CHECKING, Annotated

from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import (
    FilePath,
    Output,
    Public,
    Sync,
    absolute,
    readable,
    writing,
)
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.model.document import Written
    from codex.sync.report import SyncReport


@operation("sync")
def sync(
    call: Call,
    *,
    rebuild: Annotated[bool, About("Read every source, and check every stored row.")] = False,
    take_over: Annotated[bool, About("Make this checkout the project's owner.")] = False,
) -> Answer[SyncReport]:
    """Bring the graph up to date with the files. Every question does so too."""
    return call.session.sync(rebuild=rebuild, take_over=take_over)


@operation("load")
def load(
    call: Call,
    *files: Annotated[
        FilePath | IO[bytes],
        About(
            "A snapshot, stream events, SCIP, LSIF or JSON-LD, perhaps gzipped. - is stdin.",
            "FILE",
            required=True,
            path="input",
        ),
    ],
    name: Annotated[
        str | None, About("Keep it under this name, replacing what has it.", "NAME")
    ] = None,
    prefix: Annotated[
        str | None, About("The sub-project that the feed's paths start at.", "FOLDER")
    ] = None,
    root: Annotated[
        str | None, About("Where the project was when the feed was made.", "PATH")
    ] = None,
    provider: Annotated[
        str | None, About("Whose events, or whose snapshot, these are.", "NAME")
    ] = None,
) -> Answer[SyncReport]:
    """Add feeds or JSON-LD documents to the graph.

    Each is checked, and then copied to data/loaded/.
    """
    from codex.operations import _loading

    return _loading.load(
        call.session, readable(files), name=name, prefix=prefix, root=root, provider=provider
    )


@operation("unload")
def unload(
    call: Call,
    source: Annotated[
        FilePath,
        About(
            "The path that it was loaded from, its name in data/loaded/, or a stream's provider."
        ),
    ],
) -> Answer[SyncReport]:
    """Take a loaded feed out of the graph."""
    from codex.operations import _loading

    return _loading.unload(call.session, os.fspath(source))


@operation("export-graph")
def export_graph(
    call: Call, output: Output, *, public: Public = False, sync: Sync = True
) -> Answer[Written]:
    """Write the project as JSON-LD."""
    from codex.analysis.export import export_project

    with writing(output) as stream:
        return export_project(call.session, stream, public=public, sync=sync)


@operation("convert")
def convert(call: Call, path: FilePath, output: Output) -> Answer[Written]:
    """Write a file or folder as JSON-LD, with no database."""
    from codex.sync import convert

    with writing(output) as stream:
        return convert.convert(call.settings, absolute(path), stream, call.progress)
