"""The projects that a server holds."""

from dataclasses import dataclass
from difflib import get_close_matches

from codex.database.project import Project, ProjectState, all_projects
from codex.errors import NotFoundError, OwnershipError
from codex.session import Session
from codex.support.answer import Answer
from codex.sync.ownership import may_write
from codex.sync.worktrees import drop_abandoned


@dataclass(frozen=True)
class StoredProject:
    name: str
    owner: str | None
    """The checkout that writes it, as `host:path`."""
    synced_at: str | None
    sources: int
    writing: bool
    """A sync or a drop is running, or was interrupted."""
    current: bool
    """It is this workspace's project."""


@dataclass(frozen=True)
class ProjectList:
    projects: tuple[StoredProject, ...]


@dataclass(frozen=True)
class Dropped:
    dropped: StoredProject


@dataclass(frozen=True)
class Pruned:
    dropped: tuple[str, ...]


def list_projects(session: Session) -> Answer[ProjectList]:
    """Every project on the session's server, by name. Nothing is synced."""
    states = all_projects(session.project.connection)
    return Answer(ProjectList(tuple(_described(session, state) for state in states)))


def drop_project(session: Session, name: str, *, force: bool = False) -> Answer[Dropped]:
    """Remove a project from the server. Its files stay, and their next sync makes it again.

    One that another checkout owns needs `force`.
    """
    connection = session.project.connection
    states = {state.name: state for state in all_projects(connection)}
    if name not in states:
        hint = "".join(f" Did you mean `{near}`?" for near in get_close_matches(name, states, 1))
        raise NotFoundError(
            f"the server has no project `{name}`.{hint or ' See `codex project list`'}"
        )
    described = _described(session, states[name])
    if not (force or may_write(session.settings, states[name])):
        raise OwnershipError(
            f"project `{name}` is synced from {described.owner}. Drop it from there, or use --force"
        )
    with session.progress.task("Dropping the project"):
        Project(connection, name).drop()
    return Answer(Dropped(described))


def prune_projects(session: Session) -> Answer[Pruned]:
    """Drop the projects whose folder on this machine is gone."""
    return Answer(Pruned(drop_abandoned(session.project, session.progress)))


def _described(session: Session, state: ProjectState) -> StoredProject:
    return StoredProject(
        name=state.name,
        owner=f"{state.owner_host}:{state.owner_path}" if state.owner_path else None,
        synced_at=state.synced_at or None,
        sources=state.sources,
        writing=state.writing,
        current=state.name == session.settings.project,
    )
