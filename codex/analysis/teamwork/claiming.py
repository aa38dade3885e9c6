"""Taking a task, giving it back, and finishing it."""

from dataclasses import dataclass

from codex.analysis.branches import warn_of_unjudged
from codex.analysis.dispatch import Dispatch, Explanation, next_agents, why
from codex.analysis.dispatch.waves import first_ready
from codex.analysis.targets import require
from codex.analysis.teamwork.asker import Asker, TaskFacts
from codex.analysis.teamwork.brief import DEFAULT_BUDGET, check_budget, compose
from codex.database.reader import Reader
from codex.errors import CodexError, NotFoundError, UsageError
from codex.session import Session
from codex.sources.branches.claims import Claim
from codex.sources.trackers.tasks import Finishing, finish
from codex.support.answer import Answer
from codex.support.dates import timestamp
from codex.support.leases import now

DEFAULT_LEASE_SECONDS = 3600
MAX_LEASE_SECONDS = 30 * 86_400
_NAMED = 3


class ClaimRefusedError(CodexError):
    """The task is held, waiting or colliding."""

    code = "claim_refused"


class NothingReadyError(CodexError):
    """No task can start."""

    code = "nothing_ready"


@dataclass(frozen=True)
class Claimed:
    task: str
    holder: str
    brief: str
    expires_at: str
    """Unless the holder runs a command or edits a file before then."""


@dataclass(frozen=True)
class Released:
    task: str


@dataclass(frozen=True)
class Done:
    task: str
    undeclared: tuple[str, ...]
    """The paths that were edited outside the task."""
    edited: str | None
    """The file in which the task was marked as finished."""
    command: str | None
    """What must be run instead, when its tracker forbids edits. The claim is then kept."""


def claim(
    session: Session,
    target: str | None,
    *,
    holder: str | None = None,
    seconds: float | None = None,
    force: bool = False,
    budget: int = DEFAULT_BUDGET,
) -> Answer[Claimed]:
    seconds = DEFAULT_LEASE_SECONDS if seconds is None else seconds
    if not 0 < seconds <= MAX_LEASE_SECONDS:
        raise UsageError(f"a lease is more than 0 and at most {MAX_LEASE_SECONDS:,} seconds")
    if force and target is None:
        raise UsageError("name the task to take by force")
    check_budget(budget)
    asker = Asker(session.settings, holder)
    store = asker.store
    # A first sync is slow, and nobody should wait for it.
    own = [each.task for each in store.all() if each.holder == asker.name]
    [progress] = session.answer(lambda reader: reader.rows("teamwork/progress", ids=own)).data
    with store.choosing():
        session = session.syncing_once()
        task = _first_ready(session) if target is None else _named(session, asker, target, force)
        # Before the lease begins, so that the time goes to the agent and a failure holds nothing.
        brief = session.answer(
            lambda reader: compose(reader, asker, asker.task(reader, task), budget)
        )
        with store.editing() as claims:
            started = now()
            taken = Claim(
                task=task,
                holder=asker.name,
                worktree=store.worktree,
                seconds=seconds,
                started_at=started,
                expires_at=started,
            )
            taken.renew()
            ended = {task, *progress["finished"]}
            claims[:] = [*(each for each in claims if each.task not in ended), taken]
    until = timestamp(taken.expires_at.replace(microsecond=0))
    return Answer(Claimed(task, asker.name, brief.data, until), brief.warnings, brief.complete)


def release(
    session: Session, target: str | None, *, holder: str | None = None, force: bool = False
) -> Answer[Released]:
    asker = Asker(session.settings, holder)
    claims = asker.store.all()
    if target is None:
        own = [each for each in claims if asker.owns(each)]
        task = asker.only([each.task for each in [c for c in own if not c.lapsed] or own[-1:]])
    elif target in (each.task for each in claims):
        task = target
    else:
        task = session.answer(lambda reader: require(reader, session.settings, target)).data
    with asker.store.choosing():
        if not force:
            _refuse_if_held(asker, task)
        if not _drop(asker, task):
            raise NotFoundError(f"nobody has claimed {task}")
    return Answer(Released(task))


def done(
    session: Session, target: str | None, *, holder: str | None = None, force: bool = False
) -> Answer[Done]:
    asker = Asker(session.settings, holder)

    def ask(reader: Reader) -> tuple[TaskFacts, list[str]]:
        task = asker.task(reader, target)
        rows = reader.rows("teamwork/undeclared", id=task.id)
        warn_of_unjudged(reader)
        if not rows:
            reader.warn("git does not tell what was edited here, so `undeclared` is empty")
        return task, rows[0]["paths"] if rows else []

    answer = session.answer(ask)
    task, undeclared = answer.data
    # In one turn, or another agent could find the task neither claimed nor finished.
    with asker.store.choosing():
        if not force:
            _refuse_if_held(asker, task.id)
        if task.finished:
            finishing = Finishing(None, None)
        elif task.tracker and task.key and task.path:
            finishing = finish(session.settings, task.tracker, task.key, task.path)
        else:
            raise UsageError(f"{task.id} comes from no task file that codex can edit")
        if not finishing.command:
            _drop(asker, task.id)
    found = Done(task.id, tuple(undeclared), finishing.edited, finishing.command)
    return Answer(found, answer.warnings, answer.complete)


def _first_ready(session: Session) -> str:
    if task := first_ready(session):
        return task
    answer = next_agents(session, waves=1)
    if not answer.data.ready:
        unseen = "" if answer.complete else f". Not everything could be read: {answer.warnings[0]}"
        raise NothingReadyError(f"no task can start now: {_standstill(answer.data)}{unseen}")
    return answer.data.ready[0].id


def _standstill(found: Dispatch) -> str:
    waiting = len(found.later) + sum(map(len, found.waves))
    counts = {"in progress": len(found.running), "waiting": waiting, "stuck": len(found.stuck)}
    said = ", ".join(f"{count:,} {state}" for state, count in counts.items() if count)
    return f"{said}; see `codex next`" if said else "none is unfinished"


def _named(session: Session, asker: Asker, target: str, force: bool) -> str:
    task = session.answer(lambda reader: asker.task(reader, target)).data
    if task.finished or not task.is_work:
        cause = "is finished" if task.finished else "only groups other tasks: claim one of those"
        raise ClaimRefusedError(f"{task.id} {cause}")
    if force:
        return task.id
    # Only the holder itself takes a task again: two agents may share a worktree.
    if held := next((each for each in asker.store.live() if each.task == task.id), None):
        if held.holder != asker.name:
            raise ClaimRefusedError(_held(held))
        return task.id
    if obstacle := _obstacle(task, asker, why(session, task.id, waves=1).data):
        raise ClaimRefusedError(f"{task.id} {obstacle}. With --force it is taken all the same")
    return task.id


def _obstacle(task: TaskFacts, asker: Asker, found: Explanation) -> str | None:
    if found.state == "running":
        if task.claimed_by:
            return None if task.claimed_by == asker.name else f"is held by {task.claimed_by}"
        if task.here:
            return None
        return f"is in progress on {task.elsewhere[0]}" if task.elsewhere else "is in progress"
    if found.state in ("stuck", "finished"):
        return found.reason
    if found.waits_for:
        return f"waits for {', '.join(wait.id for wait in found.waits_for[:_NAMED])}"
    # A rival that only comes earlier in the order has not begun, so it is no obstacle.
    for rival in found.collisions:
        if rival.running:
            files = ", ".join(file.removeprefix("file:") for file in rival.files[:_NAMED])
            return f"would collide with {rival.id}, which is changing {files}"
    return None


def _refuse_if_held(asker: Asker, task: str) -> None:
    if rival := asker.rival_for(task):
        raise ClaimRefusedError(_held(rival))


def _held(held: Claim) -> str:
    until = timestamp(held.expires_at.replace(microsecond=0))
    return f"{held.task} is held by {held.holder} until {until}. --force overrides that"


def _drop(asker: Asker, task: str) -> bool:
    if all(each.task != task for each in asker.store.all()):
        return False
    with asker.store.editing() as claims:
        claims[:] = [each for each in claims if each.task != task]
    return True
