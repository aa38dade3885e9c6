"""`codex db`: the local Neo4j."""

import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import print_answer, table

if TYPE_CHECKING:
    from codex.browser import Browser
    from codex.localdb import manage


@click.group("db")
def command() -> None:
    """Start, stop and inspect the local Neo4j."""


@command.command()
@json_option
@click.pass_obj
def start(invocation: Invocation, as_json: bool) -> None:
    """Start the local server, fetching it the first time."""
    from codex.localdb import manage

    print_answer(manage.start(invocation.progress), as_json, _status_lines)


@command.command()
@json_option
def stop(as_json: bool) -> None:
    """Stop the local server. Its data stays."""
    from codex.localdb import manage

    print_answer(
        manage.stop(),
        as_json,
        lambda it: [
            "Stopped the local Neo4j." if it.stopped else "The local Neo4j is not running."
        ],
    )


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Say which server commands use, and whether it runs."""
    from codex.localdb import manage

    print_answer(manage.status(), as_json, _status_lines)


@command.command()
@json_option
@click.pass_obj
def env(invocation: Invocation, as_json: bool) -> None:
    """Print the connection settings, password included.

    For other tools: eval "$(codex db env)"
    """
    from codex.localdb import manage

    print_answer(
        manage.environment(invocation.progress),
        as_json,
        lambda it: (f"export {name}={shlex.quote(value)}" for name, value in vars(it).items()),
    )


@command.command()
@click.option(
    "-n", "--lines", type=click.IntRange(0), default=100, show_default=True, help="How many lines."
)
@click.option("--debug", is_flag=True, help="Show Neo4j's detailed log instead.")
@json_option
def logs(lines: int, debug: bool, as_json: bool) -> None:
    """Print the end of the local server's log."""
    from codex.localdb import manage

    print_answer(
        manage.logs(lines, debug), as_json, lambda log: log.lines or [f"Nothing in {log.path}."]
    )


@command.command()
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to write the style sheet and favourites. By default, .codex-graph/browser.",
)
@sync_option
@json_option
@click.pass_obj
def browser(
    invocation: Invocation, no_open: bool, output: Path | None, sync: bool, as_json: bool
) -> None:
    """Open Neo4j Browser, with a style sheet and favourites to import."""
    import webbrowser

    from codex.browser import browser

    answer = browser(invocation.session, output, sync=sync)
    print_answer(answer, as_json, _browser_lines)
    if not (no_open or as_json) and _has_desktop():
        webbrowser.open(answer.data.url)


def _has_desktop() -> bool:
    """Without one, `webbrowser` would put a text browser in the terminal."""
    signs = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, signs))


def _status_lines(status: "manage.Status") -> Iterator[str]:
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


def _browser_lines(browser: "Browser") -> Iterator[str]:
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
