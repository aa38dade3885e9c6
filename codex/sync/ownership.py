"""Only one checkout writes a project, or two would undo each other's work on every command."""

import os
import socket

from codex.database.endpoint import uses_local_server
from codex.database.project import ProjectState
from codex.errors import OwnershipError
from codex.settings import Settings
from codex.settings.machine import machine_id
from codex.support.git import common_folder, is_in_linked_worktree


def owner_of(settings: Settings) -> dict[str, str]:
    path = os.fsencode(settings.root).decode(errors="replace")
    return {
        "owner_host": socket.gethostname(),
        "owner_machine": machine_id(),
        "owner_path": path,
        "worktree_of": repository_name(settings) if is_in_linked_worktree(settings.root) else "",
    }


def repository_name(settings: Settings) -> str:
    return os.fsencode(common_folder(settings.root) or "").decode(errors="replace")


def is_abandoned(state: ProjectState) -> bool:
    """Whether the project was synced from a folder on this machine that is gone."""
    if not (state.owner_path and is_owned_on_this_machine(state)) or "\ufffd" in state.owner_path:
        return False
    try:
        os.stat(state.owner_path)
    except OSError as error:  # A folder that may not be entered is not known to be gone.
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def is_owned_on_this_machine(state: ProjectState) -> bool:
    if uses_local_server():
        return True
    if state.owner_machine:
        return state.owner_machine == machine_id()
    return state.owner_host == socket.gethostname()


def may_write(settings: Settings, state: ProjectState, last_token: str | None = None) -> bool:
    """True for the owner, and for anyone when there is none or its folder is gone.

    `last_token` is that of this checkout's last sync. It proves the owner whatever else changed.
    """
    if not state.owner_path:
        return True
    if state.owner_path == owner_of(settings)["owner_path"]:
        return state.token == last_token or is_owned_on_this_machine(state)
    return is_owned_on_this_machine(state) and not os.path.exists(state.owner_path)


def not_the_owner(state: ProjectState) -> OwnershipError:
    return OwnershipError(
        f"project `{state.name}` is synced from {state.owner_host}:{state.owner_path}, and the "
        "files here differ. Answer from its graph with --no-sync, choose another name with "
        "CODEX_GRAPH_PROJECT, or make this checkout the owner with `codex sync --take-over`"
    )
