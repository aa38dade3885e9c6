"""`facility`."""

from __future__ import annotations

import select
import shlex
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from codex.cli.output import (
    counted,
    harmless,
    style,
    table,
)
from codex.cli.presenting import INCOMPLETE, Invocation, locate, presents, renders
from codex.errors import UsageError
from codex.operations import facilities
from codex.operations._declaration import About
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.sources.facilities.exploring.artifacts import Artifacts
    from codex.sources.facilities.exploring.cache_import import Imported
    from codex.sources.facilities.exploring.commands import Ran
    from codex.sources.facilities.exploring.exploration import Closed, Opened
    from codex.sources.facilities.exploring.manifest import Manifest
    from codex.sources.facilities.exploring.probe import Probed
    from codex.sources.facilities.exploring.scan import Scanned
    from codex.sources.facilities.exploring.signals import ListedSignals
    from codex.sources.facilities.exploring.status import ExplorationHistory, FacilityStatus

_PIPE_WAIT_SECONDS = 10


@renders(facilities.explore)
def explore(opened: Opened) -> Iterator[str]:
    where = f"over SSH to {opened.ssh_host}" if opened.ssh_host else "on this machine"
    yield f"{opened.explorer} is exploring {opened.path or opened.facility}, {where}."
    yield f"The lease runs until {opened.expires_at}, and each command renews it."


@presents(facilities.run, replaces=("command",), free_text=True)
def run(
    invocation: Invocation[Answer[Ran]],
    *words: Annotated[
        str,
        About(
            "One argument is a line of shell; several are a program and its arguments.",
            "COMMAND",
            required=True,
        ),
    ],
) -> int:
    answer = invocation.ask(command=words[0] if len(words) == 1 else shlex.join(words))
    if not invocation.as_json:
        typer.echo(harmless(answer.data.stdout), nl=False)
        typer.echo(harmless(answer.data.stderr), nl=False, err=True)
    invocation.show(answer, lambda _: ())
    return 0 if answer.complete else INCOMPLETE


@renders(facilities.probe, strict=True)
def probe(probed: Probed) -> Iterator[str]:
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


@renders(facilities.scan)
def scan(scanned: Scanned) -> Iterator[str]:
    directories = counted(scanned.directories, "directory", "directories")
    files = counted(scanned.files, "file")
    yield f"{scanned.path} is {scanned.state}: listed {files} and {directories}."
    rows = [
        ("Excluded directories", scanned.excluded),
        ("Already known", scanned.already_known),
        ("Scripts read", scanned.scripts),
        ("Packages imported", ", ".join(scanned.packages)),
        ("Trees opened", ", ".join(scanned.trees)),
        ("Signals named", scanned.references),
        ("Shot files summed up", scanned.shot_files),
    ]
    yield from table(row for row in rows if row[1])


@renders(facilities.signals)
def signals(listed: ListedSignals) -> Iterator[str]:
    words = {True: "yes", False: "no", None: "?"}
    rows = [(s.path, s.usage or "?", words[s.has_data], ", ".join(s.tags)) for s in listed.signals]
    yield from table(rows, ("Node", "Usage", "Data", "Tags"))
    count = sum(signal.usage == "signal" for signal in listed.signals)
    yield f"{counted(len(rows), 'node')}, with {counted(count, 'signal')}."


@presents(facilities.finish, replaces=("findings",))
def finish(
    invocation: Invocation[Answer[Closed]],
    file: Annotated[
        str | None, About("Further findings, as YAML or JSON. - is standard input.")
    ] = None,
) -> None:
    from codex.support.text import MAX_TEXT_BYTES, decode, read_text

    findings, source = None, "standard input" if file in (None, "-") else str(file)
    if file not in (None, "-"):
        findings = read_text(locate(invocation.call, source), source)
    elif file == "-" or not sys.stdin.isatty():
        if file is None and not _has_input():
            raise UsageError(
                "standard input is open but silent, so the exploration stays open: give `-` to "
                "wait for findings, or `</dev/null` to finish without"
            )
        findings = decode(sys.stdin.buffer.read(4 * MAX_TEXT_BYTES + 1), source)
        findings = findings if file or findings.strip() else None
    invocation.show(invocation.ask(findings=findings, source=source), closing_lines)


def _has_input() -> bool:
    """A program that starts codex often leaves a pipe open that it never writes to."""
    try:
        return bool(select.select([sys.stdin], [], [], _PIPE_WAIT_SECONDS)[0])
    except (OSError, ValueError):
        return True


@renders(facilities.abandon, facilities.discard, facilities.skip)
def closing_lines(closed: Closed) -> Iterator[str]:
    if closed.outcome != "amended":
        yield f"Exploration {closed.exploration} by {closed.explorer} is {closed.outcome}."
    if closed.state:
        why = f": {closed.reason}" if closed.reason else "."
        yield f"{closed.path or ', '.join(closed.produced)} is {closed.state}{why}"
    if closed.artifacts and closed.outcome == "finished":
        yield f"Artifacts: {', '.join(closed.artifacts)}"


@renders(facilities.import_cache)
def import_cache(imported: Imported) -> Iterator[str]:
    files, commands = counted(len(imported.files), "file"), counted(imported.commands, "command")
    yield f"Imported {files} from {imported.source}, with {commands}."
    if imported.artifacts:
        yield f"Artifacts: {', '.join(imported.artifacts)}"
    if imported.already_imported:
        yield f"Already imported: {', '.join(imported.already_imported)}"


@presents(facilities.forget)
def forget(invocation: Invocation[Answer[Closed]]) -> None:
    fact = invocation.given["fact"]
    invocation.show(invocation.ask(), lambda closed: [f"Forgot {fact} at {closed.facility}."])


@renders(facilities.manifest)
def manifest(found: Manifest) -> Iterator[str]:
    yield found.text.rstrip("\n")


@presents(facilities.history)
def history(invocation: Invocation[Answer[ExplorationHistory]]) -> None:
    invocation.show(
        invocation.ask(), _log_lines if invocation.given["exploration"] else _history_lines
    )


@renders(facilities.status)
def status(status: FacilityStatus) -> Iterator[str]:
    def counts(by_state: dict[str, int]) -> str:
        return ", ".join(f"{count:,} {state}" for state, count in by_state.items()) or "none known"

    last = f", the last at {status.last_exploration}" if status.last_exploration else ""
    yield from table(
        [
            ("Facility", f"{status.facility} ({status.ssh_host or 'this machine'})"),
            ("Records", status.folder),
            ("Explorations", f"{status.explorations:,}{last}"),
            ("Artifacts", ", ".join(status.artifacts) or "none"),
            ("Tools", counts(status.tools)),
            ("Trees", counts(status.trees)),
        ]
    )
    if status.open:
        yield ""
        leases = [
            (
                each.explorer,
                each.path,
                f"{'expired at' if each.expired else 'until'} {each.expires_at}",
            )
            for each in status.open
        ]
        yield from table(leases, ("Explorer", "Path", "Lease"))
    if status.paths:
        yield ""
        paths = [(each.path, each.state, each.files, each.reason) for each in status.paths]
        yield from table(paths, ("Path", "State", "Files", "Reason"))
    if status.paths_left_out:
        yield f"({status.paths_left_out:,} more; give a path to see those below it)"


@renders(facilities.artifacts)
def artifacts(found: Artifacts) -> Iterator[str]:
    rows = [
        (each.name, each.explored_at or "from `knowledge:`", len(each.explorations))
        for each in found.artifacts
    ]
    yield from table(rows, ("Artifact", "Explored", "Explorations")) if rows else ["None yet."]


def _history_lines(history: ExplorationHistory) -> Iterator[str]:
    rows = [
        (e.id, e.explorer, e.outcome, e.path, len(e.commands), ", ".join(e.artifacts), e.reason)
        for e in history.explorations
    ]
    header = ("Exploration", "Explorer", "Outcome", "Path", "Commands", "Artifacts", "Reason")
    yield from table(rows, header) if rows else ["None yet."]


def _log_lines(history: ExplorationHistory) -> Iterator[str]:
    yield from _history_lines(history)
    for command in history.explorations[0].commands:
        ending = command.ending if command.exit is None else f"exit {command.exit}"
        yield ""
        yield style(f"$ {command.cmd}  ({command.ts}, {ending})", bold=True)
        yield from (text.rstrip("\n") for text in (command.stdout, command.stderr) if text)
