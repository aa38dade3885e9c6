"""Only one checkout writes a project, or two would undo each other's work on every command."""

import os
import socket

from codex.database.project import ProjectState
from codex.errors import OwnershipError
from codex.settings import Settings


def owner_of(settings: Settings) -> dict[str, str]:
    path = os.fsencode(settings.root).decode(errors="replace")
    return {"owner_host": socket.gethostname(), "owner_path": path}


def may_write(settings: Settings, state: ProjectState) -> bool:
    """True for the owner, and for anyone when there is none or its folder is gone."""
    if not state.owner_path:
        return True
    here = owner_of(settings)
    if state.owner_host != here["owner_host"]:
        return False
    return state.owner_path == here["owner_path"] or not os.path.exists(state.owner_path)


def not_the_owner(state: ProjectState) -> OwnershipError:
    return OwnershipError(
        f"project `{state.name}` is synced from {state.owner_host}:{state.owner_path}, and the "
        "files here differ. Answer from its graph with --no-sync, choose another name with "
        "CODEX_GRAPH_PROJECT, or make this checkout the owner with `codex sync --take-over`"
    )
