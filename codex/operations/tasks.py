"""Which tasks can start, and what the others wait for."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Annotated

from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import (
    FilePath,
    Sync,
)
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.dispatch import Dispatch, Explanation

Parallel = Annotated[int | None, About("The most tasks to run at once.", "N")]
Waves = Annotated[int, About("Plan N waves ahead.", "N", offered="locally")]


@operation("next", effect="reads")
def next_tasks(
    call: Call, *, parallel: Parallel = None, waves: Waves = 20, sync: Sync = True
) -> Answer[Dispatch]:
    """List the tasks that can start now without a collision, and the waves after them."""
    from codex.analysis.dispatch import next_agents

    return next_agents(call.session, parallel=parallel, waves=waves, sync=sync)


@operation("why", effect="reads")
def why(
    call: Call,
    agent: Annotated[
        FilePath,
        About("An id, `0042#003` or the path of its file.", "TASK", path="target", alias="task"),
    ],
    *,
    parallel: Parallel = None,
    waves: Waves = 20,
    sync: Sync = True,
) -> Answer[Explanation]:
    """Explain what a task waits for."""
    from codex.analysis import dispatch

    return dispatch.why(call.session, os.fspath(agent), parallel=parallel, waves=waves, sync=sync)
