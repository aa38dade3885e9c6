"""Who asks, and which task is theirs."""

from dataclasses import dataclass

import msgspec

from codex.analysis.branches import warn_of_unread_tasks
from codex.analysis.targets import require
from codex.database.reader import Reader
from codex.errors import NotFoundError, UsageError
from codex.model.ids import class_of
from codex.settings import Settings
from codex.sources.branches.claims import Claim, ClaimStore


@dataclass(frozen=True)
class TaskFacts:
    id: str
    name: str
    status: str | None
    path: str | None
    line: int | None
    tracker: str | None
    key: str | None
    claimed_by: str | None
    finished: bool
    is_work: bool
    defined: bool
    plan: str | None
    facilities: list[str]
    here: bool
    """This checkout's branch works on it."""
    elsewhere: list[str]
    """The other branches that do."""


class Asker:
    """Asking is a sign of life, so making one renews the holder's leases."""

    def __init__(self, settings: Settings, name: str | None) -> None:
        self.settings = settings
        self.store = ClaimStore(settings)
        self.name = self.store.holder(name)
        self.store.renew(self.name)

    def owns(self, claim: Claim) -> bool:
        """One who gives no name is the worktree, and speaks for all that was claimed in it."""
        return self.name in (claim.holder, claim.worktree)

    def rival_for(self, task: str) -> Claim | None:
        held = (claim for claim in self.store.live() if claim.task == task)
        return next((claim for claim in held if not self.owns(claim)), None)

    def task(self, reader: Reader, target: str | None) -> TaskFacts:
        """The task that `target` names, or else the asker's only one."""
        warn_of_unread_tasks(reader)
        found = self._own_task(reader) if target is None else require(reader, self.settings, target)
        if class_of(found) != "Agent":
            raise UsageError(f"{found} is no task: `codex next` lists the tasks")
        rows = reader.rows("teamwork/task", id=found)
        if not (rows and rows[0]["defined"]):
            raise NotFoundError(f"no file of this checkout defines {found}")
        return msgspec.convert(rows[0], TaskFacts)

    def _own_task(self, reader: Reader) -> str:
        own = [claim for claim in self.store.all() if self.owns(claim)]
        [progress] = reader.rows("teamwork/progress", ids=[claim.task for claim in own])
        unfinished = [claim for claim in own if claim.task not in progress["finished"]]
        tasks: list[str] = (
            [claim.task for claim in unfinished if not claim.lapsed]
            or progress["begun"]
            or [claim.task for claim in unfinished or own][-1:]
        )
        return self.only(tasks)

    def only(self, tasks: list[str]) -> str:
        if not tasks:
            raise NotFoundError(f"{self.name} holds no task: name one, or run `codex claim`")
        if len(tasks) > 1:
            raise UsageError(f"{self.name} holds several tasks: name one of {', '.join(tasks)}")
        return tasks[0]
