"""The verbs that change a facility's records."""

import select
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from codex.cli.facility import explorer_option, facility_argument, reason_option
from codex.cli.invocation import Invocation, json_option
from codex.cli.output import counted, print_answer
from codex.errors import UsageError

if TYPE_CHECKING:
    from codex.facility.cache_import import Imported
    from codex.facility.exploration import Closed, Opened

_PIPE_WAIT_SECONDS = 10


@click.command()
@facility_argument
@click.argument("path", required=False)
@click.option(
    "--explorer",
    metavar="NAME",
    envvar="CODEX_GRAPH_EXPLORER",
    help="The person or model. By default, your login name.",
)
@click.option("--lease", type=float, metavar="SECONDS", help="How long it lasts while idle.")
@click.option("--again", is_flag=True, help="Allow a path that is explored or skipped.")
@json_option
@click.pass_obj
def explore(
    invocation: Invocation,
    facility: str,
    path: str | None,
    explorer: str | None,
    lease: float | None,
    again: bool,
    as_json: bool,
) -> None:
    """Open an exploration, with a lease on PATH."""
    from codex.facility.exploration import explore

    answer = explore(
        invocation.settings, facility, path, explorer=explorer, lease_seconds=lease, again=again
    )
    print_answer(answer, as_json, _opened_lines)


@click.command()
@facility_argument
@click.argument("file", required=False)
@explorer_option
@click.option("--partial", metavar="REASON", help="Say why the path is not wholly explored.")
@json_option
@click.pass_obj
def finish(
    invocation: Invocation,
    facility: str,
    file: str | None,
    explorer: str | None,
    partial: str | None,
    as_json: bool,
) -> None:
    """Keep what was found, and end the exploration.

    FILE holds further findings as YAML or JSON; - is standard input.
    """
    from codex.facility.exploration import finish
    from codex.reading.text import MAX_TEXT_BYTES, decode, read_text

    findings, source = None, "standard input" if file in (None, "-") else str(file)
    if file not in (None, "-"):
        findings = read_text(invocation.locate(source), source)
    elif file == "-" or not sys.stdin.isatty():
        if file is None and not _has_input():
            raise UsageError(
                "standard input is open but silent, so the exploration stays open: give `-` to "
                "wait for findings, or `</dev/null` to finish without"
            )
        findings = decode(sys.stdin.buffer.read(4 * MAX_TEXT_BYTES + 1), source)
        findings = findings if file or findings.strip() else None
    answer = finish(
        invocation.settings, facility, findings, explorer=explorer, partial=partial, source=source
    )
    print_answer(answer, as_json, _closed_lines)


@click.command()
@facility_argument
@explorer_option
@reason_option
@json_option
@click.pass_obj
def discard(
    invocation: Invocation, facility: str, explorer: str | None, reason: str | None, as_json: bool
) -> None:
    """End the exploration without its findings, and mark its path skipped."""
    from codex.facility.exploration import discard

    answer = discard(invocation.settings, facility, explorer=explorer, reason=reason)
    print_answer(answer, as_json, _closed_lines)


@click.command()
@facility_argument
@click.argument("path")
@explorer_option
@reason_option
@json_option
@click.pass_obj
def skip(
    invocation: Invocation, /, facility: str, path: str, as_json: bool, **options: str | None
) -> None:
    """Mark PATH, or tree:NAME, as not worth exploring."""
    from codex.facility.amendments import skip

    print_answer(skip(invocation.settings, facility, path, **options), as_json, _closed_lines)


@click.command()
@facility_argument
@click.argument("fact")
@explorer_option
@reason_option
@json_option
@click.pass_obj
def forget(
    invocation: Invocation, /, facility: str, fact: str, as_json: bool, **options: str | None
) -> None:
    """Retract a fact.

    FACT is a path, an id, tool:NAME, package:NAME, tree:NAME, note:TEXT, key:NAME, environment
    or mdsplus.
    """
    from codex.facility.amendments import forget

    answer = forget(invocation.settings, facility, fact, **options)
    print_answer(answer, as_json, lambda closed: [f"Forgot {fact} at {closed.facility}."])


@click.command("import")
@facility_argument
@click.argument("cache", required=False)
@click.option("--explorer", metavar="NAME", help="Whom to credit. By default, whom the cache does.")
@json_option
@click.pass_obj
def import_cache(
    invocation: Invocation, facility: str, cache: str | None, explorer: str | None, as_json: bool
) -> None:
    """Read an imas-codex cache, by default ~/.cache/imas-codex."""
    from codex.facility.cache_import import DEFAULT_CACHE, import_cache

    folder = invocation.locate(cache or DEFAULT_CACHE)
    answer = import_cache(invocation.settings, facility, folder, explorer=explorer)
    print_answer(answer, as_json, _imported_lines)


def _has_input() -> bool:
    """A program that starts codex often leaves a pipe open that it never writes to."""
    try:
        return bool(select.select([sys.stdin], [], [], _PIPE_WAIT_SECONDS)[0])
    except (OSError, ValueError):
        return True


def _opened_lines(opened: "Opened") -> Iterator[str]:
    where = f"over SSH to {opened.ssh_host}" if opened.ssh_host else "on this machine"
    yield f"{opened.explorer} is exploring {opened.path or opened.facility}, {where}."
    yield f"The lease runs until {opened.expires_at}, and each command renews it."


def _closed_lines(closed: "Closed") -> Iterator[str]:
    if closed.outcome != "amended":
        yield f"Exploration {closed.exploration} by {closed.explorer} is {closed.outcome}."
    if closed.state:
        why = f": {closed.reason}" if closed.reason else "."
        yield f"{closed.path or ', '.join(closed.produced)} is {closed.state}{why}"
    if closed.artifacts and closed.outcome == "finished":
        yield f"Artifacts: {', '.join(closed.artifacts)}"


def _imported_lines(imported: "Imported") -> Iterator[str]:
    files, commands = counted(len(imported.files), "file"), counted(imported.commands, "command")
    yield f"Imported {files} from {imported.source}, with {commands}."
    if imported.artifacts:
        yield f"Artifacts: {', '.join(imported.artifacts)}"
    if imported.already_imported:
        yield f"Already imported: {', '.join(imported.already_imported)}"


COMMANDS = [explore, finish, discard, skip, forget, import_cache]
