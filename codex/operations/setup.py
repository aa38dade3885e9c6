"""Setting a workspace up, and finding out why it does not work."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from codex.operations._call import Call
from codex.operations._declaration import About, operation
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
) -> Answer[Initialised]:
    """Write a commented codex.toml in the current folder, or in -C DIR."""
    from codex.settings import starter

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
