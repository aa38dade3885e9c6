"""`codex doctor`: why codex cannot work here."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.output import line, print_answer, style
from codex.errors import DatabaseError, UsageError

if TYPE_CHECKING:
    from codex.doctor import Report

_COLOURS = {"ok": "green", "warning": "yellow", "error": "red"}


@click.command("doctor")
@json_option
@click.pass_obj
def command(invocation: Invocation, as_json: bool) -> int:
    """Examine the workspace, Java, the disk and the database, and name each cure."""
    from codex.doctor import examine

    answer = examine(invocation.directory)
    print_answer(answer, as_json, _lines)
    failed = {check.name for check in answer.data.checks if check.status == "error"}
    if failed - {"workspace", "settings"}:
        return DatabaseError.exit_code
    return UsageError.exit_code if failed else 0


def _lines(report: "Report") -> Iterator[str]:
    for check in report.checks:
        status = style(check.status.ljust(9), fg=_COLOURS[check.status])
        yield line(status, check.name.ljust(11), check.message)
