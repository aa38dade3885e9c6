"""The tasks that a branch's own copy of the task files made active or done.

The copies are read by the trackers' ordinary loaders, and linked with this workspace's offers,
so that a task has the id that it has here.
"""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from codex.errors import InputError
from codex.model.generated import make
from codex.model.records import RELATIONSHIP, Record
from codex.settings import Settings
from codex.sources.base import Draft, Lookup, Notice, Offer, Parsed, Source
from codex.sources.branches.contents import blobs_in, files_at, files_now
from codex.sources.branches.work import Branch, Survey
from codex.sources.listing import Listing
from codex.sources.plans.states import implied_slots
from codex.sources.trackers.tasks import is_task_file, task_loaders
from codex.support.versioned import MAX_STORED_BYTES

_SPEC_KIT_POINTER = ".specify/feature.json"  # It and its folder say where the tasks are.
_KEPT_OF_A_NEW_TASK = ("name", "text", "path", "line", "tracker", "key", "number", "grouping")


class _Copy(msgspec.Struct):
    """What the loaders parsed from one version of the edited task files."""

    records: list[Record] = []
    drafts: list[tuple[str, Source, Any]] = []
    offers: list[Offer] = []


class _Missed(msgspec.Struct, tag=True):
    base: str
    at_merge_base: _Copy
    in_base: _Copy


class _Copies(msgspec.Struct, tag=True):
    branch: str
    now: _Copy
    at_merge_base: _Copy
    in_base: _Copy | None


def parse_copies(settings: Settings, branch: Branch) -> Iterator[Parsed]:
    edited = {edit.path for edit in branch.edits if edit.task_file}
    wanted = _with_surroundings(settings, branch.head, edited)

    def copy_at(commit: str) -> _Copy:
        return _parsed(settings, files_at(settings, commit, wanted, MAX_STORED_BYTES), edited, [])

    faults: list[InputError] = []
    now = _parsed(settings, files_now(settings, branch, wanted, MAX_STORED_BYTES), edited, faults)
    start, tip = branch.merge_base or branch.head, branch.base_tip or branch.head
    yield Draft(_Copies(branch.id, now, copy_at(start), None if tip == start else copy_at(tip)))
    if not branch.current:  # This checkout's own loaders name its faults.
        yield from (Notice(f"{fault} (its tasks are left out)") for fault in faults)


def parse_missed(settings: Settings, branch: Branch, found: Survey) -> Draft:
    changed = set(found.missed)
    wanted = _with_surroundings(settings, branch.head, changed)
    ends = (branch.merge_base or branch.head, branch.base_tip or branch.head)
    before, after = (
        _parsed(settings, files_at(settings, commit, wanted, MAX_STORED_BYTES), changed, [])
        for commit in ends
    )
    return Draft(_Missed(found.base or "", before, after))


def link_copies(settings: Settings, draft: Any, lookup: Lookup) -> Iterator[Record]:
    read = msgspec.convert(draft, _Copies | _Missed)
    if isinstance(read, _Missed):
        return _withheld(settings, read, lookup)
    return _worked_on(settings, read, lookup)


def _withheld(settings: Settings, missed: _Missed, lookup: Lookup) -> Iterator[Record]:
    """A checkout that is behind the base must not hand out again what was merged meanwhile."""
    before = _tasks(_linked(settings, missed.at_merge_base, lookup))
    for task_id, task in _tasks(_linked(settings, missed.in_base, lookup)).items():
        old, progress = before.get(task_id), _progress(task)
        if old and progress and not _progress(old) and lookup.is_file(old.get("path") or ""):
            reason = f"is already {progress} in {missed.base}, which this checkout is behind"
            yield make.agent(task_id, withheld=reason, evidence=[])


def _worked_on(settings: Settings, copies: _Copies, lookup: Lookup) -> Iterator[Record]:
    records = _linked(settings, copies.now, lookup)
    earlier = _linked(settings, copies.at_merge_base, lookup)
    before = _tasks(earlier)
    in_base = _tasks(_linked(settings, copies.in_base, lookup)) if copies.in_base else before
    taken = set()
    for task_id, task in _tasks(records).items():
        progress = _progress(task)
        if progress is None or progress == _progress(before.get(task_id)):
            continue
        if _progress(in_base.get(task_id)) == "done" != _progress(before.get(task_id)):
            continue
        taken.add(task_id)
        evidence = task.get("evidence") or [task.get("path") or copies.branch]
        yield make.relationship(
            copies.branch, "WORKS_ON", task_id, progress=progress, evidence=evidence
        )
        if task_id not in before or not lookup.is_file(task.get("path") or ""):
            known = {slot: task.get(slot) for slot in _KEPT_OF_A_NEW_TASK if slot in task}
            yield make.agent(task_id, state="active", evidence=evidence) | known
    # What the branch's copy declares counts in every checkout, even if it was added there.
    for record in records:
        if record.get("relation") == "MODIFIES" and record["source"] in taken:
            yield record
            yield from (x for x in records if x.get("pattern") and x["id"] == record["target"])


def _with_surroundings(settings: Settings, commit: str, edited: set[str]) -> set[str]:
    """With the task files in the folders above, such as a tracker's settings or a task's plan."""
    folders = {"/".join(each.parts) for path in edited for each in PurePosixPath(path).parents[1:]}
    above = {path for path in blobs_in(settings, commit, folders) if is_task_file(settings, path)}
    return {*edited, *above, _SPEC_KIT_POINTER}


def _parsed(
    settings: Settings, files: Mapping[str, bytes], edited: set[str], faults: list[InputError]
) -> _Copy:
    copy = _Copy()
    with tempfile.TemporaryDirectory(prefix="codex-tasks-") as folder:
        there = replace(settings, root=Path(folder).resolve())
        if (settings.root / _SPEC_KIT_POINTER).parent.is_dir():
            (there.root / _SPEC_KIT_POINTER).parent.mkdir()
        for path, content in files.items():
            if not {"..", ".git"} & set(path.lower().split("/")):
                (there.root / path).parent.mkdir(parents=True, exist_ok=True)
                (there.root / path).write_bytes(content)
        listing = Listing(there)
        for loader in task_loaders(there):
            for source in loader.find(listing):
                try:
                    items = list(loader.parse(source))
                except InputError as error:
                    faults.append(error)
                    continue
                copy.offers += (item for item in items if isinstance(item, Offer))
                if not edited.isdisjoint(source.files):
                    copy.records += (item for item in items if isinstance(item, dict))
                    drafts = (item.data for item in items if isinstance(item, Draft))
                    copy.drafts += ((loader.name, source, data) for data in drafts)
    return copy


def _linked(settings: Settings, copy: _Copy, lookup: Lookup) -> list[Record]:
    loaders = {loader.name: loader for loader in task_loaders(settings)}
    widened, records = _WithOffers(lookup, copy.offers), list(copy.records)
    for name, source, draft in copy.drafts:
        with suppress(InputError):
            records += (
                x for x in loaders[name].link(source, draft, widened) if isinstance(x, dict)
            )
    return records


def _tasks(records: list[Record]) -> dict[str, Record]:
    tasks: dict[str, Record] = defaultdict(dict)
    for record in records:
        if record["type"] != RELATIONSHIP and record["id"].startswith("agent:"):
            tasks[record["id"]] |= record
    return {task_id: task for task_id, task in tasks.items() if not task.get("placeholder")}


def _progress(task: Record | None) -> str | None:
    if task is None:
        return None
    state = (task | implied_slots("Agent", task)).get("state")
    if state == "done":
        return "done"
    return "active" if state == "active" or task.get("claimed_by") else None


class _WithOffers:
    """The workspace's look-ups, with the branch's own offers added."""

    def __init__(self, lookup: Lookup, offers: list[Offer]) -> None:
        self._lookup = lookup
        self._offers: dict[str, set[str]] = defaultdict(set)
        for key, value in offers:
            self._offers[key].add(value)

    def offered(self, key: str) -> tuple[str, ...]:
        return tuple(sorted(self._offers[key].union(self._lookup.offered(key))))

    def is_file(self, path: str) -> bool:
        return self._lookup.is_file(path)

    def is_folder(self, path: str) -> bool:
        return self._lookup.is_folder(path)

    def named(self, name: str) -> tuple[str, ...]:
        return self._lookup.named(name)
