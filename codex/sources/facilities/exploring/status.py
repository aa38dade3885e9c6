"""Where the exploration of a facility stands, and how it got there."""

from collections import Counter
from dataclasses import dataclass, replace

from codex.errors import NotFoundError
from codex.settings import Settings
from codex.sources.facilities.exploring.artifacts import artifacts_of, index
from codex.sources.facilities.exploring.directories import KeyDirectory, summary
from codex.sources.facilities.exploring.names import given_path
from codex.sources.facilities.exploring.records import Command, FacilityRecords, to_the_second
from codex.sources.facilities.graph import produced
from codex.sources.facilities.survey import Standing, is_within
from codex.support.answer import Answer

MAX_PATHS = 200


@dataclass(frozen=True)
class OpenExploration:
    id: str
    explorer: str
    path: str | None
    started_at: str
    expires_at: str
    expired: bool


@dataclass(frozen=True)
class FacilityStatus:
    facility: str
    ssh_host: str | None
    folder: str
    last_exploration: str | None
    explorations: int
    open: tuple[OpenExploration, ...]
    artifacts: tuple[str, ...]
    tools: dict[str, int]
    trees: dict[str, int]
    paths: tuple[KeyDirectory, ...]
    paths_left_out: int


@dataclass(frozen=True)
class PastExploration:
    id: str
    explorer: str
    path: str | None
    outcome: str
    reason: str | None
    started_at: str
    finished_at: str
    artifacts: tuple[str, ...]
    produced: tuple[str, ...]
    log: str | None
    commands: tuple[Command, ...]


@dataclass(frozen=True)
class ExplorationHistory:
    facility: str
    explorations: tuple[PastExploration, ...]


def status(
    settings: Settings, facility_id: str, path: str | None = None, *, every: bool = False
) -> Answer[FacilityStatus]:
    """The whole facility, or with `path` only that path and those below it.

    It lists at most MAX_PATHS paths, unless `every` is set.
    """
    store = FacilityRecords.of(settings, facility_id)
    leases, knowledge = store.leases(), store.knowledge()
    holders = {held: each.explorer for each in leases if not each.expired for held in each.held}
    paths = {directory.path: directory for directory in summary(knowledge.survey)}
    paths = {held: KeyDirectory(held, "exploring") for held in holders} | paths
    if path is not None:
        top = given_path(settings, store.config, path)
        below = {name: directory for name, directory in paths.items() if is_within(name, top)}
        standing = knowledge.survey.standing(top)
        files = (entry.path for entry, _ in knowledge.survey.files() if entry.type == "file")
        if top not in knowledge.survey.places and top in files:
            standing = Standing("explored")
        paths = {top: KeyDirectory(top, *standing)} | below
    for held, explorer in holders.items():
        for name, directory in paths.items():
            if name == held or (is_within(name, held) and directory.state == "unknown"):
                paths[name] = replace(directory, state="exploring", reason=f"held by {explorer}")
    words = {True: "available", False: "unavailable", None: "unknown"}
    tools = (words[tool.fields.get("available")] for tool in knowledge.things["tool"].values())
    trees = (tree.fields.get("state", "unknown") for tree in knowledge.things["tree"].values())
    visits = [visit for visit in knowledge.visits if visit.outcome != "amended"]
    listed = tuple(paths.values())[: None if every else MAX_PATHS]
    found = FacilityStatus(
        facility=store.config.id,
        ssh_host=store.config.ssh_host,
        folder=store.site.folder_name,
        last_exploration=to_the_second(visits[-1].finished_at) if visits else None,
        explorations=len(visits),
        open=tuple(
            OpenExploration(
                lease.id,
                lease.explorer,
                lease.path,
                to_the_second(lease.started_at),
                to_the_second(lease.expires_at),
                lease.expired,
            )
            for lease in leases
        ),
        artifacts=tuple(artifact.name for artifact in index(knowledge)),
        tools=dict(sorted(Counter(tools).items())),
        trees=dict(sorted(Counter(trees).items())),
        paths=listed,
        paths_left_out=len(paths) - len(listed),
    )
    return Answer(found, knowledge.warnings)


def history(
    settings: Settings, facility_id: str, exploration: str | None = None
) -> Answer[ExplorationHistory]:
    """Every exploration that has ended, oldest first; or one, with its commands' output."""
    store = FacilityRecords.of(settings, facility_id)
    knowledge = store.knowledge()
    visits = knowledge.visits
    if exploration is not None:
        visits = [visit for visit in visits if visit.id == exploration.rpartition("#")[2]]
        if not visits:
            raise NotFoundError(f"no exploration `{exploration}` of `{store.config.id}` has ended")
    past = []
    for visit in visits:
        commands = store.commands(visit.id)
        if exploration is None:
            commands = [replace(command, stdout=None, stderr=None) for command in commands]
        past.append(
            PastExploration(
                id=visit.id,
                explorer=visit.explorer,
                path=visit.path,
                outcome=visit.outcome,
                reason=visit.reason,
                started_at=to_the_second(visit.started_at),
                finished_at=to_the_second(visit.finished_at),
                artifacts=artifacts_of(visit),
                produced=tuple(produced(knowledge, visit)),
                log=settings.relative(store.log_path(visit.id)) if commands else None,
                commands=tuple(commands),
            )
        )
    return Answer(ExplorationHistory(store.config.id, tuple(past)), knowledge.warnings)
