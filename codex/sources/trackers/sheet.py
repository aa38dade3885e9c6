"""The tasks of one file, in the terms that all trackers share, and the records that they make."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from codex.errors import InputError
from codex.model.generated import make
from codex.model.ids import file_id
from codex.model.records import Record, place
from codex.sources.base import Draft, Linked, Lookup, Notice, Parsed
from codex.sources.plans.body import SUMMARY_LENGTH
from codex.sources.plans.edges import NamedFile
from codex.sources.trackers.base import TASKS_UNREAD
from codex.sources.trackers.mentions import changed_paths, in_workspace
from codex.support.dates import parse_moment, timestamp

TEXT_CONFIDENCE = 0.6
MAX_KEY_LENGTH = 500
PRIORITIES = {"critical": 0, "high": 1, "medium": 2, "low": 3}

_NAME_LENGTH = 160
_MARKUP = re.compile(r"<!--[^<>]*-->|[`*#]+")


@dataclass(slots=True, eq=False)
class Task:
    key: str
    line: int
    title: str
    state: str
    text: str = ""
    slots: dict[str, Any] = field(default_factory=dict)
    parent: "Task | None" = None
    depends_on: list[tuple[str, int]] = field(default_factory=list)
    """Keys, each with the line that states it."""
    labels: Sequence[str] = ()
    files: Sequence[tuple[str, int]] = ()
    """From a field, each with its line. Without any, the text is searched."""
    text_line: int | None = None
    """Where the text starts, if its lines are those of the file."""

    summary: str | None = None
    """For search, when there is no text to make it from."""

    @property
    def is_open(self) -> bool:
        return self.state != "done"


def task_id(tracker: str, key: str) -> str:
    return f"agent:{tracker}:{key}"


def from_text(mentions: Iterable[Sequence[str]], lookup: Lookup) -> Iterator[Record]:
    """Each mention is a task's id, a path and the place where it stands."""
    for task, written, evidence in mentions:
        if path := in_workspace(written, lookup):
            yield make.relationship(
                task, "MODIFIES", file_id(path), confidence=TEXT_CONFIDENCE, evidence=[evidence]
            )


class Sheet:
    def __init__(self, tracker: str, file: str) -> None:
        self.tracker = tracker
        self.file = file
        self.tasks: dict[str, Task] = {}
        self._others: list[Record] = []
        self._repeats: Counter[str] = Counter()
        self._warnings: dict[tuple[str, str], list[int]] = {}

    def add(self, task: Task) -> Task:
        """A repeated key gets `@2`, `@3` and so on."""
        wanted = task.key = _storable(task.key)[:MAX_KEY_LENGTH]
        while task.key in self.tasks:
            self._repeats[wanted] += 1
            task.key = f"{wanted}@{self._repeats[wanted] + 1}"
            task.slots["duplicate_of"] = self.id(wanted)
        self.tasks[task.key] = task
        return task

    def task(self, key: str) -> Task:
        if key not in self.tasks:
            raise InputError(f"no longer holds the task {key}", self.file)
        return self.tasks[key]

    def id(self, key: str) -> str:
        return task_id(self.tracker, key)

    def warn(self, message: str, line: int, *, loses_tasks: bool = False) -> None:
        """One notice stands for all the lines with the same message."""
        ending = TASKS_UNREAD if loses_tasks else ""
        self._warnings.setdefault((_storable(message), ending), []).append(line)

    def date(self, text: object, line: int) -> str | None:
        try:
            return timestamp(parse_moment(str(text))) if text else None
        except ValueError as error:
            self.warn(f"a date is ignored: {error}"[:200], line)
            return None

    def withhold_unknown(self, task: Task) -> None:
        status = str(task.slots["status"])[:50]
        task.slots["withheld"] = f"has the status `{status}`, which its tracker does not offer"
        self.warn(f"the status `{status}` is not known, so the task is not offered", task.line)

    def plan(self, name: str, tasks: Iterable[Task], /, **slots: Any) -> None:
        plan = f"plan:{self.tracker}:{_storable(name)[:MAX_KEY_LENGTH]}"
        members = list(tasks)
        states = {task.state for task in members}
        state = states.pop() if states in ({"todo"}, {"done"}) else "active" if states else "todo"
        slots = {"name": _storable(name), "line": 1, "state": state, **slots}
        self._others.append(make.plan(plan, tracker=self.tracker, path=self.file, **slots))
        for task in members:
            self.link(plan, "CONTAINS", task)

    def link(self, source: str, relation: Any, task: Task) -> None:
        evidence = [place(self.file, task.line)]
        self._others.append(
            make.relationship(source, relation, self.id(task.key), evidence=evidence)
        )

    def follow(self, waiting: Task, awaited: Iterable[str], rule: str) -> None:
        """Implied order: `waiting` comes after the tasks or stages with these ids."""
        self._follow(self.id(waiting.key), awaited, rule, waiting.line)

    def stage(self, name: str, awaited: Sequence[str], rule: str, line: int) -> list[str]:
        """At most one id that stands for all of `awaited`, so that many can wait for many."""
        if len(awaited) < 2:
            return list(awaited)
        stage = f"stage:{self.tracker}:{name}"
        evidence = [place(self.file, line)]
        self._others.append(make.stage(stage, tracker=self.tracker, evidence=evidence))
        self._follow(stage, awaited, rule, line)
        return [stage]

    def _follow(self, waiting: str, awaited: Iterable[str], rule: str, line: int) -> None:
        evidence = [place(self.file, line)]
        self._others += (
            make.relationship(
                waiting, "FOLLOWS", each, implied=True, rationale=rule, evidence=evidence
            )
            for each in awaited
        )

    def records(self) -> Iterator[Parsed]:
        mentions = {task: self._mentions(task) for task in self.tasks.values()}
        # A parent that repeats the files of its parts would collide with them.
        for task in self.tasks.values():
            if task.parent and task.is_open and mentions.get(task.parent):
                for path in mentions[task]:
                    mentions[task.parent].pop(path, None)
        yield Draft(
            [
                (self.id(task.key), *each)
                for task, paths in mentions.items()
                for each in paths.items()
            ]
        )
        yield from self.stated()

    def stated(self) -> Iterator[Linked]:
        """All but the paths in the tasks' texts."""
        for task in self.tasks.values():
            yield from self._records_of(task)
        yield from self._others
        for (message, ending), lines in self._warnings.items():
            more = f" (and {len(lines) - 1:,} more like it)" if lines[1:] else ""
            yield Notice(message + more + ending, lines[0])

    def _mentions(self, task: Task) -> dict[str, str]:
        found: dict[str, str] = {}
        if not task.files:
            text = task.text if task.text_line else f"{task.title}\n{task.text}"
            for path, below in changed_paths(text):
                line = task.text_line + below if task.text_line else task.line
                found.setdefault(path, place(self.file, line))
        return found

    def _records_of(self, task: Task) -> Iterator[Linked]:
        own, evidence = self.id(task.key), [place(self.file, task.line)]
        slots: dict[str, Any] = {
            slot: _storable(value) if isinstance(value, str) else value
            for slot, value in task.slots.items()
        }
        slots["state"] = task.state
        if task.state == "active":
            slots["claimed_by"] = slots.get("assignee")
        yield make.agent(
            own,
            name=shortened(task.title, _NAME_LENGTH) or task.key,
            text=task.summary or summary(task.text),
            tracker=self.tracker,
            key=task.key,
            path=self.file,
            line=task.line,
            evidence=evidence,
            **slots,
        )
        if task.parent:
            yield make.relationship(self.id(task.parent.key), "CONTAINS", own, evidence=evidence)
        for key, line in task.depends_on:
            awaited = self.id(_storable(key)[:MAX_KEY_LENGTH])
            yield make.relationship(own, "DEPENDS_ON", awaited, evidence=[place(self.file, line)])
        for label in filter(None, (shortened(each.lower(), _NAME_LENGTH) for each in task.labels)):
            yield make.relationship(own, "TAGGED_WITH", f"tag:{label}", evidence=evidence)
        for path, line in task.files:
            try:
                claim = NamedFile(path, line).claim(place(self.file, line))
            except InputError as error:
                self.warn(f"a file is ignored: {error.cause}", line)
                continue
            yield from [claim] if claim else ()
            yield make.relationship(
                own, "MODIFIES", file_id(path), evidence=[place(self.file, line)]
            )


def summary(text: str) -> str | None:
    return shortened(_MARKUP.sub("", text[: 2 * SUMMARY_LENGTH]), SUMMARY_LENGTH) or None


def shortened(text: str, length: int) -> str:
    text = " ".join(_storable(text[: 2 * length]).split())
    if len(text) <= length:
        return text
    return (text[:length].rpartition(" ")[0] or text[: length - 1]) + "…"


def _storable(text: str) -> str:
    """JSON can spell NUL and half of a surrogate pair, which Neo4j cannot hold."""
    return (text if text.isascii() else text.encode(errors="replace").decode()).replace("\0", " ")
