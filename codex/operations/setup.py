"""Setting a workspace up, and finding out why it does not work."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from codex.errors import UsageError
from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import Names, several
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.database.doctor import Diagnosis
    from codex.operations._trust import Trust
    from codex.settings.starter import Initialised


@operation("init", method=False)
def init(
    call: Call,
    *,
    force: Annotated[bool, About("Replace an existing codex.toml, keeping a copy.")] = False,
    agents: Annotated[
        Names,
        About(
            "Instead, add the MCP entry, the hook and instructions for claude, cursor, codex or "
            "git. What the files hold is kept.",
            "TOOL",
            ("--agent",),
        ),
    ] = (),
) -> Answer[Initialised]:
    """Write a commented codex.toml in the current folder, or in -C DIR."""
    from codex.settings import starter

    if agents:
        if force:
            raise UsageError("--force replaces codex.toml, which --agent leaves alone: give one")
        return starter.init_agents(call.directory or call.settings.root, several(agents))
    return starter.init(call.directory or Path.cwd(), force=force)


@operation("doctor")
def doctor(call: Call) -> Answer[Diagnosis]:
    """Examine the workspace, Java, the disk and the database, and name each cure."""
    from codex.database.doctor import examine

    return examine(call.directory)


@operation("trust")
def trust(
    call: Call,
    *,
    revoke: Annotated[bool, About("Withdraw all that this workspace was allowed.")] = False,
    dry_run: Annotated[bool, About("Only show what its files ask for.")] = False,
) -> Answer[Trust]:
    """Allow this workspace's files to reach outside it, and show what that allows."""
    from codex.operations import _trust

    return _trust.trust(call.settings, revoke=revoke, dry_run=dry_run)
