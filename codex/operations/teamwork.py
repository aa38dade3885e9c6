"""What an agent does beside others: claim a task, read its brief, guard its edits, and finish."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Annotated

from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import FilePath, Sync, as_text
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.teamwork.brief import Brief
    from codex.analysis.teamwork.claiming import Claimed, Done, Released
    from codex.analysis.teamwork.guard import Guarded

Holder = Annotated[
    str | None,
    About("Who asks. By default CODEX_GRAPH_AGENT, else this worktree.", "NAME", ("--as",)),
]
OwnTask = Annotated[
    FilePath | None,
    About("An id, a key or the path of its file. By default, yours.", "TASK", path="target"),
]
Budget = Annotated[int, About("The most tokens that the brief may take.", "TOKENS")]
Override = Annotated[bool, About("Even if another holds it.", offered="locally")]


@operation("claim", effect="records", advice="Call it before you start work.")
def claim(
    call: Call,
    task: Annotated[
        FilePath | None,
        About(
            "An id, a key or the path of its file. By default, the first that can start.",
            "TASK",
            path="target",
        ),
    ] = None,
    *,
    holder: Holder = None,
    lease: Annotated[
        float | None,
        About("How long it lasts after your last command or edit. By default, 3600.", "SECONDS"),
    ] = None,
    force: Annotated[
        bool, About("Take it even if it is held, waiting or colliding.", offered="locally")
    ] = False,
    budget: Budget = 1500,
) -> Answer[Claimed]:
    """Take a task, so that no other agent on this machine gets it or one that collides with it.

    It answers with the task's brief.
    """
    from codex.analysis.teamwork import claiming

    return claiming.claim(
        call.session, as_text(task), holder=holder, seconds=lease, force=force, budget=budget
    )


@operation("release", effect="records")
def release(
    call: Call, task: OwnTask = None, *, holder: Holder = None, force: Override = False
) -> Answer[Released]:
    """Give a claimed task back unfinished."""
    from codex.analysis.teamwork import claiming

    return claiming.release(call.session, as_text(task), holder=holder, force=force)


@operation("done", effect="records", advice="If it answers with a `command`, run that.")
def done(
    call: Call, task: OwnTask = None, *, holder: Holder = None, force: Override = False
) -> Answer[Done]:
    """Mark a task as finished in its file, end its claim, and list the edits outside it."""
    from codex.analysis.teamwork import claiming

    return claiming.done(call.session, as_text(task), holder=holder, force=force)


@operation("brief", effect="reads")
def brief(
    call: Call,
    task: OwnTask = None,
    *,
    budget: Budget = 1500,
    holder: Holder = None,
    sync: Sync = True,
) -> Answer[Brief]:
    """Give what is needed to start on a task, the most important first.

    That is its text, its files with their tests and documents, what it waits for, who works
    nearby, and its facility's manifest.
    """
    from codex.analysis.teamwork import brief

    return brief.brief(call.session, as_text(task), holder=holder, budget=budget, sync=sync)


@operation("guard", effect="reads", advice="Call it before editing a file outside your task.")
def guard(
    call: Call,
    *paths: Annotated[
        FilePath,
        About("A file or folder, which need not exist. By default, this branch's edits.", "PATH"),
    ],
    staged: Annotated[bool, About("Look at the files of the next commit.")] = False,
    holder: Holder = None,
    sync: Sync = True,
) -> Answer[Guarded]:
    """Say who else has edited a file, or holds a task that declares it."""
    from codex.analysis.teamwork import guard

    named = [os.fspath(path) for path in paths]
    return guard.guard(call.session, named, staged=staged, holder=holder, sync=sync)
