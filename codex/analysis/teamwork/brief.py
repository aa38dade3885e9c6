"""What an agent needs to start on a task, as Markdown within a budget of tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from codex.analysis.teamwork.asker import Asker, TaskFacts
from codex.analysis.teamwork.fitting import Section, fitted, lines_within, some
from codex.database.connection import Row
from codex.database.reader import Reader
from codex.errors import CodexError, UsageError
from codex.model.records import place
from codex.session import Session
from codex.settings import Settings
from codex.sources.trackers.tasks import own_text
from codex.support.answer import Answer

DEFAULT_BUDGET = 1500
LEAST_BUDGET = 20
_MOST_FILES = 500
_MOST_DESCRIBED = 100
_NEARNESS = ("has files of this task: ", "has files that import or are imported by its: ", "has ")


@dataclass(frozen=True)
class Brief:
    task: str
    text: str
    """Markdown."""


def brief(
    session: Session,
    target: str | None,
    *,
    holder: str | None = None,
    budget: int = DEFAULT_BUDGET,
    sync: bool = True,
) -> Answer[Brief]:
    check_budget(budget)
    asker = Asker(session.settings, holder)

    def ask(reader: Reader) -> Brief:
        task = asker.task(reader, target)
        return Brief(task.id, compose(reader, asker, task, budget))

    return session.answer(ask, sync=sync)


def check_budget(budget: int) -> None:
    if budget < LEAST_BUDGET:
        raise UsageError(f"the shortest brief needs a budget of {LEAST_BUDGET} tokens")


def compose(reader: Reader, asker: Asker, task: TaskFacts, budget: int) -> str:
    def listed(title: str, weight: int, lines: Sequence[str], rest: str) -> Section:
        return Section(title, weight, lambda room: lines_within(lines, room, rest))

    files = reader.rows("teamwork/files", id=task.id, most=_MOST_FILES)
    awaited = reader.rows("teamwork/awaited", id=task.id)
    nearby = reader.rows("teamwork/nearby", id=task.id, most=_MOST_DESCRIBED)
    changed = reader.rows("teamwork/changed_symbols", id=task.id, most=_MOST_FILES)
    breaks = reader.rows("teamwork/breaks", id=task.id)
    source = place(task.path, task.line) if task.path else task.id
    head = [f"# {task.id}: {task.name}", " ".join(_standing(task, source))]
    sections = [
        listed("", 4, _text(reader, asker.settings, task), f"in {source}"),
        listed("Files", 3, list(map(_file, files)), "in the task's file"),
        listed("Waits for", 1, list(map(_awaited, awaited)), "from `codex trace`"),
        listed("Others at work", 2, list(_neighbours(nearby)), "from `codex next`"),
        listed("Breaks at the merge", 2, list(map(_break, breaks)), "from `codex check`"),
        listed("Changed by others", 1, list(map(_changed, changed)), "from `codex guard`"),
        *(_manifest(reader, asker.settings, facility) for facility in task.facilities),
    ]
    return fitted(head, sections, budget)


def _standing(task: TaskFacts, source: str) -> Iterator[str]:
    yield f"From {source}."
    if task.plan:
        yield f"Plan: {task.plan}."
    if task.finished:
        yield "It is finished."


def _text(reader: Reader, settings: Settings, task: TaskFacts) -> list[str]:
    if not (task.tracker and task.key and task.path):
        return []
    try:
        return own_text(settings, task.tracker, task.key, task.path).splitlines()
    except CodexError as error:
        reader.warn(f"the brief lacks the task's own text: {error}", incomplete=True)
        return []


def _file(row: Row) -> str:
    action = f" ({row['action']})" if row["action"] else ""
    related = (f"; {kind}: {some(row[kind])}" for kind in ("tests", "documents") if row[kind])
    return f"- {row['path']}{action}{''.join(related)}"


def _awaited(row: Row) -> str:
    files = f": {some(row['files'])}" if row["files"] else ""
    return f"- {row['id']} {row['name']} ({'done' if row['finished'] else 'NOT done'}){files}"


def _neighbours(rows: list[Row]) -> Iterator[str]:
    yield from map(_neighbour, rows)
    if rows and (more := rows[0]["total"] - len(rows)):
        yield f"- {more:,} more, which `codex next` and `codex branches` list"


def _neighbour(row: Row) -> str:
    where = ", ".join(filter(None, (row["holder"], row["branch"] and f"branch {row['branch']}")))
    who = f"{row['task']} {row['name']}{where and f' ({where})'}" if row["task"] else where
    near = [path for distance, path in row["files"] if distance == row["distance"]]
    return f"- {who} {_NEARNESS[row['distance']]}{some(near)}" if near else f"- {who}"


def _break(row: Row) -> str:
    return f"- {row['changer']} {row['change']}; {row['user']} starts to use it at {row['use']}"


def _changed(row: Row) -> str:
    return f"- {row['branch']} in {row['path']}: {some(row['symbols'])}"


def _manifest(reader: Reader, settings: Settings, facility: str) -> Section:
    from codex.sources.facilities.exploring.manifest import manifest

    name = facility.removeprefix("facility:")
    fences = 12

    def within(room: int) -> list[str]:
        try:
            text = manifest(settings, name, budget=max(room - fences, 1)).data.text
            return ["```yaml", *text.splitlines(), "```"]
        except UsageError:  # Even its shortest form is too long.
            return lines_within([f"See `codex facility manifest {name}`."], room, "")
        except CodexError as error:
            reader.warn(f"the brief lacks the manifest of `{name}`: {error}")
            return []

    return Section(f"Facility {name}", 3, within)
