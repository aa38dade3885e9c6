"""`db` and `project`."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

from codex.cli.output import (
    table,
)
from codex.cli.presenting import Invocation, presents, renders
from codex.operations import database
from codex.operations._declaration import About
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.projects import Dropped, ProjectList, Pruned
    from codex.browser import Browser
    from codex.database.local import manage


@renders(database.start, database.status)
def status(status: manage.ServerStatus) -> Iterator[str]:
    if not status.managed:
        state = "takes connections" if status.running else "does not answer"
        yield f"NEO4J_URI is set: codex uses {status.uri}, which {state}."
        yield "`codex doctor` tries the password too."
        return
    if status.running:
        yield f"The local Neo4j {status.version} is running."
    elif status.pid:
        yield f"The local Neo4j {status.version} is starting or stopping: try `codex db start`."
    else:
        yield f"The local Neo4j {status.version} is not running. It starts when a command needs it."
    facts = {
        "Bolt": status.uri,
        "HTTP": status.http_uri,
        "User": status.running and status.username,
        "Process": status.pid,
        "Folder": status.folder,
    }
    yield from table((f"  {name}", value) for name, value in facts.items() if value)


@renders(database.stop)
def stop(found: manage.Stopped) -> Iterator[str]:
    yield "Stopped the local Neo4j." if found.stopped else "The local Neo4j is not running."


@renders(database.environment)
def environment(found: manage.Environment) -> Iterator[str]:
    return (f"export {name}={shlex.quote(value)}" for name, value in vars(found).items())


@renders(database.logs)
def logs(log: manage.ServerLog) -> Iterable[str]:
    return log.lines or [f"Nothing in {log.path}."]


@presents(database.browser)
def browser(
    invocation: Invocation[Answer[Browser]],
    *,
    no_open: Annotated[bool, About("Only print the address, and open nothing.")] = False,
) -> None:
    import webbrowser

    answer = invocation.ask()
    invocation.show(answer, _browser_lines)
    if not (no_open or invocation.as_json) and _has_desktop():
        webbrowser.open(answer.data.url)


def _has_desktop() -> bool:
    """Without one, `webbrowser` would put a text browser in the terminal."""
    signs = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, signs))


def _browser_lines(browser: Browser) -> Iterator[str]:
    yield f"Neo4j Browser: {browser.url}"
    yield "Sign in with:"
    password = "the value of NEO4J_PASSWORD"
    if browser.password_file:
        password = f"shown by `codex db env`, and kept in {browser.password_file}"
    yield from table(
        [("  Connect URL", browser.uri), ("  Username", browser.username), ("  Password", password)]
    )
    yield f"Then drag these onto its page, for colours and saved queries of `{browser.project}`:"
    yield from (f"  {file}" for file in (browser.style, browser.favourites))


@renders(database.list_projects)
def list_projects(found: ProjectList) -> Iterable[str]:
    if not found.projects:
        return ["The server holds no project. `codex sync` makes this workspace's."]
    rows = (
        (
            "*" if each.current else "",
            each.name,
            f"{each.sources:,}",
            "half written" if each.writing else each.synced_at,
            each.owner,
        )
        for each in found.projects
    )
    return table(rows, ("", "Project", "Sources", "Last change", "Owner"))


@renders(database.prune_projects)
def prune_projects(found: Pruned) -> Iterable[str]:
    return [f"Dropped `{name}`." for name in found.dropped] or ["No project's folder is gone."]


@renders(database.drop_project)
def drop_project(found: Dropped) -> Iterator[str]:
    yield f"Dropped `{found.dropped.name}`. A sync of its files would make it again."
