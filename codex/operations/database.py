"""The server, and the projects that it holds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import (
    OUTPUT,
    FilePath,
    Sync,
    absolute,
)
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.projects import Dropped, ProjectList, Pruned
    from codex.browser import Browser
    from codex.database.local.manage import Environment, ServerLog, ServerStatus, Stopped


@operation("db start")
def start(call: Call) -> Answer[ServerStatus]:
    """Start the local server, fetching it the first time. Any question does so too."""
    from codex.database.local import manage

    return manage.start(call.progress)


@operation("db stop")
def stop(call: Call) -> Answer[Stopped]:
    """Stop the local server. Its data stays."""
    from codex.database.local import manage

    return manage.stop()


@operation("db status")
def status(call: Call) -> Answer[ServerStatus]:
    """Say which server commands use, and whether it runs."""
    from codex.database.local import manage

    return manage.status()


@operation("db env")
def environment(call: Call) -> Answer[Environment]:
    """Give the connection settings, password included."""
    from codex.database.local import manage

    return manage.environment(call.progress)


@operation("db logs")
def logs(
    call: Call,
    *,
    lines: Annotated[int, About("How many lines.", "N", ("-n", "--lines"), least=0)] = 100,
    debug: Annotated[bool, About("Show Neo4j's detailed log instead.")] = False,
) -> Answer[ServerLog]:
    """Give the end of the local server's log."""
    from codex.database.local import manage

    return manage.logs(lines, debug)


@operation("db browser")
def browser(
    call: Call,
    output: Annotated[
        FilePath | None,
        About(
            "Where to write the style sheet and favourites. By default, .codex-graph/browser.",
            "DIR",
            OUTPUT.flags,
        ),
    ] = None,
    *,
    sync: Sync = True,
) -> Answer[Browser]:
    """Give Neo4j Browser's address, with a style sheet and favourites to import."""
    from codex.browser import browser

    return browser(call.session, None if output is None else absolute(output), sync=sync)


@operation("project list")
def list_projects(call: Call) -> Answer[ProjectList]:
    """List every project on the server, with its owner."""
    from codex.analysis import projects

    return projects.list_projects(call.session)


@operation("project prune")
def prune_projects(call: Call) -> Answer[Pruned]:
    """Drop the projects whose folder on this machine is gone."""
    from codex.analysis import projects

    return projects.prune_projects(call.session)


@operation("project drop")
def drop_project(
    call: Call,
    name: str,
    *,
    force: Annotated[bool, About("Drop it though another checkout owns it.")] = False,
) -> Answer[Dropped]:
    """Remove a project from the server. Its files stay."""
    from codex.analysis import projects

    return projects.drop_project(call.session, name, force=force)
