"""Reads the task files of Backlog.md, whose statuses and prefix are the project's own."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from codex.model.generated import make
from codex.model.records import place
from codex.sources.base import Draft, Linked, Lookup, Notice, Offer, Parsed
from codex.sources.plans.fields import Fields
from codex.sources.trackers.mentions import changed_paths
from codex.sources.trackers.sheet import PRIORITIES, Sheet, Task, from_text, summary
from codex.support.front_matter import parse_as_typed, split_front_matter

_CONFIG = "backlog config"
_PADDING = re.compile(r"(?<![^-.])0+(?=\d)")
_HELD = re.compile(r"block|hold|wait|defer|pause|icebox|park")
_BEGUN = re.compile(r"progress|doing|\bwip\b|review|test|\bqa\b|(?<!not )started|active")
_ENDED = re.compile(r"done|complete|closed|cancel|won.?t|reject|archiv")


class Config(NamedTuple):
    statuses: tuple[str, ...] = ("To Do", "In Progress", "Done")
    prefix: str = "task"


class _Written(msgspec.Struct, array_like=True):
    """What a file says, before the configuration and the other files are known."""

    key: str
    title: str
    summary: str
    slots: dict[str, Any]
    parent: str | None
    depends_on: list[tuple[str, int]]
    labels: list[str]
    files: list[tuple[str, int]]
    mentions: list[tuple[str, int]]


def read_config(text: str, file: str | None = None) -> Config:
    # Only these keys are parsed, since the tool accepts other lines that are not YAML.
    wanted = r"^(?:statuses|task_?prefix) *:.*(?:\n(?:[ \t\]-].*)?$)*"
    lines = "\n".join(re.findall(wanted, text, re.MULTILINE | re.IGNORECASE))
    fields, usual = Fields(parse_as_typed(lines, file) or {}), Config()
    statuses = tuple(map(str, fields.labels("statuses")))
    return Config(statuses or usual.statuses, (fields.text("task_prefix") or usual.prefix).lower())


def parse_config(text: str, file: str) -> Iterator[Parsed]:
    yield Offer(_CONFIG, msgspec.json.encode(read_config(text, file)).decode())


def parse_task(text: str, file: str) -> Iterator[Parsed]:
    document = split_front_matter(text, file)
    values: dict[Any, Any] = document.fields
    fields = Fields(values)
    if not (written_id := fields.text("id")):
        yield Notice("is no task: it has no front matter with an `id`", 1)
        return
    key, status, parent = _key(written_id), fields.text("status"), fields.text("parent_task_id")
    milestone = fields.text("milestone")
    slots = {
        "status": status and str(status),
        "status_line": status and status.line,
        "assignee": ", ".join(fields.labels("assignee")) or None,
        "priority": PRIORITIES.get((fields.text("priority") or "").lower()),
        "created": fields.date("created_date"),
        "updated": fields.date("updated_date"),
        "metadata": milestone and {"milestone": str(milestone)},
    }
    title = fields.text("title")
    files = [(str(path), path.line) for path in fields.labels("modified_files")]
    mentions = [(path, document.body_line + at) for path, at in changed_paths(document.body)]
    mentions += [(path, title.line) for path, _ in changed_paths(title)] if title else []
    written = _Written(
        key,
        str(title or ""),
        summary(document.body.lstrip().removeprefix("## Description")) or "",
        slots,
        parent and _key(parent),
        [(_key(each), each.line) for each in fields.labels("dependencies")],
        list(map(str, fields.labels("labels"))),
        files,
        [] if files else mentions,
    )
    yield Offer(f"backlog {key}", file)
    yield Draft(written)
    yield from fields.notices


def link_task(file: str, draft: object, lookup: Lookup) -> Iterator[Linked]:
    written = msgspec.convert(draft, _Written)
    config = _config(lookup.offered(_CONFIG))
    if not file.rpartition("/")[2].lower().startswith(f"{config.prefix}-"):
        yield Notice(f"is no task: Backlog.md reads only the files named `{config.prefix}-…`")
        return

    def whole(key: str) -> str:
        return f"{config.prefix}-{key}" if key[:1].isdigit() else key

    def holders(key: str) -> list[str]:
        """The files with this id, those in `tasks/` first."""
        bare = key.removeprefix(f"{config.prefix}-")
        files = lookup.offered(f"backlog {key}") or lookup.offered(f"backlog {bare}")
        return sorted(files, key=_is_completed)

    sheet, key = Sheet("backlog", file), whole(written.key)
    task = Task(key, 1, written.title, "todo", slots=written.slots, labels=written.labels)
    if file in (rivals := holders(key))[1:]:
        task.key, task.slots["duplicate_of"] = f"{key}@{rivals.index(file) + 1}", sheet.id(key)
    _set_state(sheet, task, config)
    task.depends_on = [(whole(each), line) for each, line in written.depends_on]
    for awaited, line in task.depends_on if task.is_open else ():
        renamed = f"{config.prefix}-{awaited.partition('-')[2]}"
        if len(found := holders(awaited)) > 1:
            task.slots["withheld"] = f"depends on {awaited}, which is the id of several tasks"
        elif not found and holders(renamed):
            sheet.warn(f"Backlog.md finds no `{awaited}`, so it blocks: write `{renamed}`", line)
    task.files, task.summary = written.files, written.summary
    own = sheet.id(sheet.add(task).key)
    if written.parent and holders(parent := whole(written.parent)):
        yield make.relationship(sheet.id(parent), "CONTAINS", own, evidence=[place(file, 1)])
    first_lines = dict(reversed(written.mentions)).items()
    yield from from_text(((own, path, place(file, line)) for path, line in first_lines), lookup)
    yield from sheet.stated()


def _set_state(sheet: Sheet, task: Task, config: Config) -> None:
    """Only the last status means finished. The words of the others say the rest."""
    statuses = [status.lower() for status in config.statuses]
    status = (task.slots["status"] or statuses[0]).strip().lower()
    if _is_completed(sheet.file):
        task.state, task.slots["archived"] = "done", True
    elif status == statuses[-1]:
        task.state = "done"
    elif status == "in progress":
        task.state = "active"
    elif status not in statuses and status != "to do":
        sheet.withhold_unknown(task)
    elif status == statuses[0]:
        task.state = "todo"
    elif _ENDED.search(status):
        task.slots["withheld"] = f"is `{status}`, but only `{config.statuses[-1]}` means finished"
    elif _HELD.search(status):
        task.state = "blocked"
    elif _BEGUN.search(status):
        task.state = "active"


@lru_cache(maxsize=8)
def _config(offered: tuple[str, ...]) -> Config:
    return msgspec.json.decode(offered[0], type=Config) if offered else Config()


def _is_completed(file: str) -> bool:
    return file.split("/")[-2] == "completed"


def _key(written: str) -> str:
    return _PADDING.sub("", written.strip().lower())
