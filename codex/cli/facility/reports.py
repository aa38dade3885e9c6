"""The verbs that only read a facility's records."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from codex.cli.facility import facility_argument
from codex.cli.invocation import Invocation, json_option
from codex.cli.output import print_answer, style, table

if TYPE_CHECKING:
    from codex.facility.artifacts import Artifacts
    from codex.facility.status import FacilityStatus, History


@click.command()
@facility_argument
@click.argument("path", required=False)
@json_option
@click.pass_obj
def status(invocation: Invocation, facility: str, path: str | None, as_json: bool) -> None:
    """Show the state of each path, or of PATH, and who holds what."""
    from codex.facility.status import status

    print_answer(status(invocation.settings, facility, path), as_json, _status_lines)


@click.command()
@facility_argument
@click.option("--budget", type=int, metavar="TOKENS", help="The most tokens. By default, 2,000.")
@json_option
@click.pass_obj
def manifest(invocation: Invocation, facility: str, budget: int | None, as_json: bool) -> None:
    """Print a YAML summary for a model's prompt."""
    from codex.facility.manifest import manifest

    answer = manifest(invocation.settings, facility, budget=budget)
    print_answer(answer, as_json, lambda found: [found.text.rstrip("\n")])


@click.command()
@facility_argument
@json_option
@click.pass_obj
def artifacts(invocation: Invocation, facility: str, as_json: bool) -> None:
    """List the artifacts."""
    from codex.facility.artifacts import artifacts

    print_answer(artifacts(invocation.settings, facility), as_json, _artifacts_lines)


@click.command()
@facility_argument
@click.argument("name")
@json_option
@click.pass_obj
def artifact(invocation: Invocation, facility: str, name: str, as_json: bool) -> None:
    """Print one artifact: environment, tools, directories, mdsplus_trees or notes."""
    from codex.facility.artifacts import artifact

    answer = artifact(invocation.settings, facility, name)
    print_answer(answer, as_json, lambda content: [json.dumps(content, indent=2)])


@click.command()
@facility_argument
@click.argument("exploration", required=False)
@json_option
@click.pass_obj
def history(invocation: Invocation, facility: str, exploration: str | None, as_json: bool) -> None:
    """List past explorations, or show the command log of one."""
    from codex.facility.status import history

    answer = history(invocation.settings, facility, exploration)
    print_answer(answer, as_json, _log_lines if exploration else _history_lines)


def _status_lines(status: "FacilityStatus") -> Iterator[str]:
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


def _artifacts_lines(found: "Artifacts") -> Iterator[str]:
    rows = [
        (each.name, each.explored_at or "from `knowledge:`", len(each.explorations))
        for each in found.artifacts
    ]
    yield from table(rows, ("Artifact", "Explored", "Explorations")) if rows else ["None yet."]


def _history_lines(history: "History") -> Iterator[str]:
    rows = [
        (e.id, e.explorer, e.outcome, e.path, len(e.commands), ", ".join(e.artifacts), e.reason)
        for e in history.explorations
    ]
    header = ("Exploration", "Explorer", "Outcome", "Path", "Commands", "Artifacts", "Reason")
    yield from table(rows, header) if rows else ["None yet."]


def _log_lines(history: "History") -> Iterator[str]:
    yield from _history_lines(history)
    for command in history.explorations[0].commands:
        ending = command.ending if command.exit is None else f"exit {command.exit}"
        yield ""
        yield style(f"$ {command.cmd}  ({command.ts}, {ending})", bold=True)
        yield from (text.rstrip("\n") for text in (command.stdout, command.stderr) if text)


COMMANDS = [status, manifest, artifacts, artifact, history]
