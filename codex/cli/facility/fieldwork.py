"""The verbs that reach the facility."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from codex.cli.facility import explorer_option, facility_argument
from codex.cli.invocation import Invocation, json_option
from codex.cli.output import counted, harmless, print_answer, table

if TYPE_CHECKING:
    from codex.facility.probe import Probed
    from codex.facility.scan import Scanned

_timeout_option = click.option(
    "--timeout", type=float, metavar="SECONDS", help="The time limit of each remote command."
)


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@facility_argument
@click.argument("words", metavar="COMMAND...", nargs=-1, required=True)
@explorer_option
@_timeout_option
@json_option
@click.pass_obj
def run(
    invocation: Invocation, /, facility: str, words: tuple[str, ...], as_json: bool, **options: Any
) -> int:
    """Run a command on the facility, and log it.

    One argument is a line of shell; several are a program and its arguments. The command can
    do whatever your account can.
    """
    from codex.facility.fieldwork import run

    line = words[0] if len(words) == 1 else shlex.join(words)
    answer = run(invocation.settings, facility, line, **options)
    if not as_json:
        click.echo(harmless(answer.data.stdout), nl=False)
        click.echo(harmless(answer.data.stderr), nl=False, err=True)
    print_answer(answer, as_json, lambda ran: ())
    return 0 if answer.complete else 2


@click.command()
@facility_argument
@explorer_option
@click.option("--tool", "tools", multiple=True, metavar="NAME", help="Look for this program too.")
@_timeout_option
@json_option
@click.pass_obj
def probe(invocation: Invocation, /, facility: str, as_json: bool, **options: Any) -> None:
    """Record the environment, tools and MDSplus trees."""
    from codex.facility.probe import probe

    answer = probe(invocation.settings, facility, progress=invocation.progress, **options)
    print_answer(answer, as_json, _probed_lines)


@click.command()
@facility_argument
@click.argument("path", required=False)
@explorer_option
@click.option("--depth", type=int, metavar="N", help="The most levels to list.")
@click.option("--limit", type=int, metavar="N", help="The most entries to list.")
@_timeout_option
@click.option("--again", is_flag=True, help="Also list what is already explored.")
@json_option
@click.pass_obj
def scan(invocation: Invocation, /, facility: str, as_json: bool, **options: Any) -> None:
    """List PATH, by default the exploration's own, and read its scripts."""
    from codex.facility.scan import scan

    answer = scan(invocation.settings, facility, progress=invocation.progress, **options)
    print_answer(answer, as_json, _scanned_lines)


def _probed_lines(probed: "Probed") -> Iterator[str]:
    system, python = probed.environment["os"], probed.environment["python"]
    found = [tool for tool in probed.tools if tool["available"]]
    packages = counted(len(python["packages"]), "package")
    trees = [
        tree["name"] + ("" if (n := tree["signal_count"]) is None else f" ({counted(n, 'signal')})")
        for tree in probed.trees
        if tree["state"] != "unknown"
    ]
    yield from table(
        [
            ("System", f"{system['name']} {system['version'] or ''}, kernel {system['kernel']}"),
            (
                "Python",
                f"{python['version']} ({python['path']}), {packages}" if python["path"] else "none",
            ),
            ("Tools", ", ".join(f"{t['name']} {t.get('version', '')}".strip() for t in found)),
            ("Absent", ", ".join(tool["name"] for tool in probed.tools if not tool["available"])),
            ("Trees", ", ".join(trees) or "none found"),
        ]
    )


def _scanned_lines(scanned: "Scanned") -> Iterator[str]:
    directories = counted(scanned.directories, "directory", "directories")
    files = counted(scanned.files, "file")
    yield f"{scanned.path} is {scanned.state}: listed {files} and {directories}."
    rows = [
        ("Excluded directories", scanned.excluded),
        ("Already known", scanned.already_known),
        ("Scripts read", scanned.scripts),
        ("Packages imported", ", ".join(scanned.packages)),
        ("Trees opened", ", ".join(scanned.trees)),
    ]
    yield from table(row for row in rows if row[1])


COMMANDS = [run, probe, scan]
