"""What a change touches, and what an entity needs."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Annotated

from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import (
    TARGET,
    FilePath,
    Sync,
)
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.callers import Callers
    from codex.analysis.impact import Impact
    from codex.analysis.trace import Trace

Depth = Annotated[int | None, About("Stop after this many steps.", "N", least=0)]
Confidence = Annotated[float, About("Follow only links at least this sure.", "X", least=0, most=1)]


@operation("impact", effect="reads", advice="Call it before changing a file.")
def impact(
    call: Call,
    *targets: Annotated[
        FilePath,
        About(
            "An id, the path of a file or folder, or a symbol such as src/app.py::Flask.",
            "TARGET",
            path="target",
        ),
    ],
    diff: Annotated[
        str | None, About("Start from all that differs from a git revision.", "REV")
    ] = None,
    since: Annotated[
        str | None, About("Start from this branch's own edits since it parted from REF.", "REF")
    ] = None,
    symbols: Annotated[
        bool, About("Start from the definitions that changed, and follow their uses.")
    ] = False,
    tests: Annotated[bool, About("List the test files to run, going by symbols.")] = False,
    depth: Depth = None,
    min_confidence: Confidence = 0.5,
    sync: Sync = True,
) -> Answer[Impact]:
    """List the code, documents and tasks that a change touches.

    The nearest come first, each with the path that explains it.
    """
    from codex.analysis import impact

    return impact.impact(
        call.session,
        [os.fspath(target) for target in targets],
        diff=diff,
        since=since,
        symbols=symbols,
        tests=tests,
        depth=depth,
        min_confidence=min_confidence,
        sync=sync,
    )


@operation("callers", effect="reads", advice="Call it before changing a function's signature.")
def callers(
    call: Call,
    symbol: Annotated[
        FilePath,
        About("Such as src/app.py::Flask.run, or an unambiguous name.", "SYMBOL", path="target"),
    ],
    *,
    sync: Sync = True,
) -> Answer[Callers]:
    """List the places that call or use a function, type or constant."""
    from codex.analysis import callers

    return callers.callers(call.session, os.fspath(symbol), sync=sync)


@operation("trace", effect="reads")
def trace(
    call: Call,
    target: Annotated[FilePath, TARGET._replace(alias="id")],
    *,
    depth: Depth = None,
    min_confidence: Confidence = 0.5,
    sync: Sync = True,
) -> Answer[Trace]:
    """Follow dependencies both ways from a plan, task or file."""
    from codex.analysis import trace

    return trace.trace(
        call.session, os.fspath(target), depth=depth, min_confidence=min_confidence, sync=sync
    )
