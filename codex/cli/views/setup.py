"""`init`, `trust` and `doctor`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codex.cli.output import (
    line,
    style,
)
from codex.cli.presenting import Invocation, presents
from codex.errors import DatabaseError, UsageError
from codex.operations import setup
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.database.doctor import Diagnosis
    from codex.operations._trust import Trust
    from codex.settings.starter import Initialised

_COLOURS = {"ok": "green", "warning": "yellow", "error": "red"}


@presents(setup.init)
def init(invocation: Invocation[Answer[Initialised]]) -> None:
    invocation.show(invocation.ask(), _set_up_lines if invocation.given["agents"] else _init_lines)


def _set_up_lines(started: Initialised) -> Iterator[str]:
    yield from (f"Wrote {file}" for file in started.written)
    if started.written:
        yield "Commit what git lists, so that every worktree has it, and restart the agent."
    else:
        yield "It is set up already."


def _init_lines(started: Initialised) -> Iterator[str]:
    yield f"Wrote {started.path}. Every setting in it is optional."
    if started.backup:
        yield f"The earlier file is kept as {started.backup}."
    yield "Next: `codex status` reads the workspace, and `codex check` looks for conflicts."


@presents(setup.doctor)
def doctor(invocation: Invocation[Answer[Diagnosis]]) -> int:
    answer = invocation.ask()
    invocation.show(answer, _diagnosis_lines)
    failed = {check.name for check in answer.data.checks if check.status == "error"}
    if failed - {"workspace", "settings"}:
        return DatabaseError.exit_code
    return UsageError.exit_code if failed else 0


def _diagnosis_lines(report: Diagnosis) -> Iterator[str]:
    for check in report.checks:
        status = style(check.status.ljust(9), fg=_COLOURS[check.status])
        yield line(status, check.name.ljust(11), check.message)


@presents(setup.trust)
def trust(invocation: Invocation[Answer[Trust]]) -> None:
    revoke = invocation.given["revoke"]
    nothing = "Nothing is allowed now." if revoke else "This workspace's files ask for nothing."
    invocation.show(invocation.ask(), lambda found: list(_trust_lines(found)) or [nothing])


def _trust_lines(trust: Trust) -> Iterator[str]:
    for title, actions in (
        ("This workspace's files may:", trust.allowed),
        ("After `codex trust`, this workspace's files could:", trust.waiting),
        ("This workspace's files may no longer:", trust.revoked),
    ):
        if actions:
            yield title
            yield from (f"  {action}" for action in actions)
