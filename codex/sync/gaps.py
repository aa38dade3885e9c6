"""What should be on the disk and is not: named folders, and the rest of a sparse checkout."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from codex.settings import CONFIG_FILE, Paths, Settings
from codex.sources.code.loader import InferenceLoader
from codex.sources.listing import Listing
from codex.sources.plans.layout import lay_out
from codex.sources.trackers import LOADERS as TRACKERS
from codex.sources.trackers.base import TASKS_UNREAD


class Gap(NamedTuple):
    message: str
    essential: bool = True
    """Whether it makes answers incomplete, or is only a warning."""


def gaps(settings: Settings, listing: Listing) -> list[Gap]:
    kinds = (_named_folders, _sparse_checkout, _sparse_trackers)
    return [gap for kind in kinds for gap in kind(settings, listing)]


def _named_folders(settings: Settings, listing: Listing) -> Iterator[Gap]:
    written, defaults = settings.tables.get("paths", {}), Paths()
    for key in Paths.__struct_fields__:
        folder, default = getattr(settings.paths, key), getattr(defaults, key)
        setting = f"{CONFIG_FILE}: `{key}` under [paths]"
        if not written.get(key, default).strip():
            yield Gap(f"{setting} is empty: name a folder, or remove it to use `{default}`")
        elif not listing.may_open(folder) or any(fault.file == folder for fault in listing.faults):
            continue
        elif os.path.isdir(settings.root / folder):
            if key == "plans" and key in written and not listing.under(folder):
                cure = "add a plan, or correct or remove the setting"
                yield Gap(f"{setting} names `{folder}`, which holds no files: {cure}")
        elif folder != default or (key == "plans" and key in written):
            near = _in_another_case(settings, folder)
            cure = f"did you mean `{near}`?" if near else "make it, or correct the setting"
            # codex makes the data folder when it first has something to keep.
            essential = key != "data" or near is not None or os.path.lexists(settings.root / folder)
            yield Gap(f"{setting} names `{folder}`, and there is no such folder: {cure}", essential)
        elif key == "plans" and (near := _in_another_case(settings, folder)):
            found = lay_out(listing.under(near), near)
            if found.plan_files or found.agent_files:
                cure = f'rename it `{folder}`, or set `plans = "{near}"` under [paths]'
                yield Gap(f"{near}: its plans are not read: {cure} in {CONFIG_FILE}")
    for root in InferenceLoader(settings).options.python_roots:
        if not os.path.isdir(settings.root / settings.relative(root)):
            setting = f"{CONFIG_FILE}: `python_roots` under [inference]"
            cure = "imports from it are missed until the setting is corrected"
            yield Gap(f"{setting} names `{root}`, and there is no such folder: {cure}", False)


def _in_another_case(settings: Settings, folder: str) -> str | None:
    parent, slash, name = folder.rpartition("/")
    if not folder.startswith(".."):
        with suppress(OSError):
            for other in sorted(os.listdir(settings.root / parent)):
                if other != name and other.casefold() == name.casefold():
                    return parent + slash + other
    return None


def _sparse_checkout(settings: Settings, listing: Listing) -> Iterator[Gap]:
    paths, inference = settings.paths, InferenceLoader(settings)
    ours = tuple(f"{folder}/" for folder in (paths.plans, paths.facilities, paths.data))
    if unread := [p for p in listing.absent if p.startswith(ours) or inference.reads(p)]:
        yield Gap(
            f"this sparse checkout leaves out {len(unread):,} of the files that codex reads, such "
            f"as {unread[0]}: run `git sparse-checkout add FOLDER` or `git sparse-checkout "
            "disable`, or name code that does not matter in `exclude` under [inference]"
        )


def _sparse_trackers(settings: Settings, listing: Listing) -> Iterator[Gap]:
    for tracker in (kind(settings) for kind in TRACKERS if listing.absent):
        if not tracker.is_ignored and (
            path := next(filter(tracker.holds_tasks, listing.absent), "")
        ):
            cause = (
                f"{path}: this sparse checkout leaves it out: run `git sparse-checkout add FOLDER`"
            )
            yield Gap(cause + TASKS_UNREAD, tracker.essential)
