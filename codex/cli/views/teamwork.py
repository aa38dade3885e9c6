"""`claim`, `release`, `done`, `brief` and `guard`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from codex.cli.presenting import INCOMPLETE, Invocation, locate, presents, renders
from codex.operations import teamwork
from codex.operations._declaration import About
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.teamwork.brief import Brief
    from codex.analysis.teamwork.claiming import Claimed, Done, Released
    from codex.analysis.teamwork.guard import Guarded


@renders(teamwork.claim)
def claim(claimed: Claimed) -> Iterator[str]:
    yield f"{claimed.holder} holds {claimed.task}, for the agents on this machine."
    yield f"The claim ends at {claimed.expires_at}, unless a command or an edit renews it."
    yield from ("", claimed.brief)


@renders(teamwork.release)
def release(released: Released) -> Iterator[str]:
    yield f"{released.task} is released."


@renders(teamwork.done)
def done(found: Done) -> Iterator[str]:
    if found.command:
        yield f"{found.task} belongs to a tracker that forbids edits. To finish it, run:"
        yield f"  {found.command}"
        yield "The claim is kept until the tracker's files agree."
    elif found.edited:
        yield f"{found.task} is marked as finished in {found.edited}. Commit that with your work."
    else:
        yield f"{found.task} was finished already."
    if found.undeclared:
        yield "Edited outside the task:"
        yield from (f"  {path}" for path in found.undeclared)


@renders(teamwork.brief)
def brief(found: Brief) -> Iterator[str]:
    yield found.text


@presents(teamwork.guard)
def guard(
    invocation: Invocation[Answer[Guarded]],
    *,
    hook: Annotated[
        Literal["claude", "cursor", "codex", "git"] | None,
        About("Answer as a hook of claude, cursor, codex or git.", "TOOL"),
    ] = None,
) -> int:
    """It exits with 1 if anyone does."""
    from codex.cli import hooks

    call, paths = invocation.call, invocation.given["paths"] or ()
    if hook == "git":
        return hooks.before_commit(invocation)
    if hook:
        return hooks.before_edit(invocation, hook)
    answer = invocation.ask(
        paths=[p if call.directory or not p else locate(call, p) for p in paths]
    )
    nobody = "Nobody else is in the way" + (
        "." if answer.complete else ", as far as could be seen."
    )
    invocation.show(answer, lambda found: list(map(hooks.describe, found.others)) or [nobody])
    return 1 if answer.data.others else 0 if answer.complete else INCOMPLETE
