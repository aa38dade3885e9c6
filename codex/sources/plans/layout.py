"""What the names of folders and files say about plans."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

_PLAN_NAME = re.compile(r"[0-9]{4}")
_AGENT_NAME = re.compile(r"[0-9].*\.md", re.IGNORECASE)
_LIKE_A_TASK = re.compile(
    r"(?:/(?:agents?|tasks)/.*|\.agent|/(?:agent|task)[-_ ]?[0-9][^/]*|/[0-9]{3}[-_ ][^/]*)"
    r"\.(?:mdx?|markdown|md\.txt)$|/agents/[0-9][^/.]*(?:\.agent|\.txt)?$",
    re.IGNORECASE,
)
_ABOUT_TASKS = re.compile(r"_|(?:readme|index|agents|claude|notes)\.|.*template", re.IGNORECASE)
_EXTENSION = re.compile(r"(?:\.agent)?\.md$", re.IGNORECASE)


class Numbered(NamedTuple):
    """A name such as `0042-graph` or `003-schema.agent.md`, split after its digits."""

    digits: str
    rest: str


@lru_cache(maxsize=1024)
def split_name(path: str) -> Numbered:
    name = _EXTENSION.sub("", last_part(path))
    rest = name.lstrip("0123456789")
    return Numbered(name[: len(name) - len(rest)], rest.lstrip("-_. "))


def plan_number(digits: str) -> str:
    return digits.lstrip("0").zfill(4)


def agent_number(digits: str) -> str:
    return digits.lstrip("0").zfill(3)


def last_part(path: str) -> str:
    return path.rpartition("/")[2]


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def is_plan_name(name: str) -> bool:
    return _PLAN_NAME.match(name) is not None


def holds_agents(folder: str) -> bool:
    return last_part(folder).lower() == "agents"


def is_archived(folder: str, plans: str) -> bool:
    return (parent(folder) or ".") != plans


class Layout(NamedTuple):
    """The plans of a workspace. Every other file among them is a side document."""

    folders: list[str]
    plan_files: list[str]
    agent_files: list[str]
    strays: list[str]
    """They look like tasks, but have the wrong name or place."""


def lay_out(files: Iterable[str], plans: str) -> Layout:
    """Sort the files under `plans` by their names alone."""
    names_in: dict[str, list[str]] = {}
    for file in files:
        folder, _, name = file.rpartition("/")
        names_in.setdefault(folder, []).append(name)

    with_content, plan_files, agent_files = set(), [], []
    for folder, names in names_in.items():
        if holds_agents(folder) and _is_plan(parent(folder), plans):
            with_content.add(parent(folder))
            agent_files += [f"{folder}/{name}" for name in names if _AGENT_NAME.fullmatch(name)]
        elif _is_plan(folder, plans) and (plan_file := _plan_file(last_part(folder), names)):
            with_content.add(folder)
            plan_files.append(f"{folder}/{plan_file}")

    # Neither `archive/2025/` above a plan nor `2025-notes/` inside one is a plan.
    above = {outer for folder in with_content for outer in _lineage(parent(folder))}
    outermost = (
        next((each for each in _lineage(folder) if each not in above and _is_plan(each, plans)), "")
        for folder in names_in
    )
    folders = with_content.union(filter(None, outermost))
    read = {*plan_files, *agent_files}
    strays = [
        file
        for folder, names in names_in.items()
        if not folders.isdisjoint(_lineage(folder)) or holds_agents(folder)
        for name in names
        if (file := f"{folder}/{name}") not in read and _is_stray(file.removeprefix(plans))
    ]
    return Layout(sorted(folders), plan_files, agent_files, strays)


def _is_stray(file: str) -> bool:
    return bool(_LIKE_A_TASK.search(file)) and not _ABOUT_TASKS.match(last_part(file))


def _is_plan(folder: str, plans: str) -> bool:
    is_inside = plans == "." or len(folder) > len(plans)
    return is_inside and is_plan_name(last_part(folder))


def _plan_file(folder_name: str, names: list[str]) -> str | None:
    """`<folder>-plan.md`, else `plan.md`, else the file of a folder that was renamed."""
    by_lower_case = {name.lower(): name for name in reversed(names)}
    renamed = (name for name in names if name.lower().endswith("-plan.md"))
    return (
        by_lower_case.get(f"{folder_name.lower()}-plan.md")
        or by_lower_case.get("plan.md")
        or next((name for name in renamed if name[:4] == folder_name[:4]), None)
    )


def _lineage(folder: str) -> list[str]:
    """A folder and those above it, outermost first."""
    return [*_lineage(parent(folder)), folder] if folder else []
