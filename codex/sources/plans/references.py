"""Turns the names that a file gives to agents, plans, features and pages into ids."""

import re

from codex.model.ids import file_id, normal_path
from codex.sources.base import Lookup
from codex.sources.plans.draft import Document, Edge
from codex.sources.plans.edges import concept_id
from codex.sources.plans.layout import agent_number, last_part, plan_number, split_name
from codex.sources.plans.naming import Names, member_id
from codex.sources.plans.spellings import FEATURE_NUMBER, feature_number

_PLAN = r"(?:plan[:\s]\s*)?(?:[^#]*/)?(?P<plan>[0-9]{4}[^/#]*)"
_AGENT_OF_PLAN = re.compile(rf"(?:agent:)?{_PLAN}(?:#|/agents/|/(?=[0-9]{{1,3}}\b))(?P<agent>.+)")
_PLAN_FILE = re.compile(rf"{_PLAN}(?:/[^/]*|-)plan\.md", re.IGNORECASE)
_CALLED_PLAN = re.compile(r"plan[:\s]\s*(?P<plan>.+)", re.IGNORECASE)
_CALLED_AGENT = re.compile(r"(?:(?:agent|task)[-_:\s]*#?|#)(?P<agent>[0-9].*)", re.IGNORECASE)
_FEATURE = re.compile(
    rf"(?:feature[:\s]\s*)?(?:{_PLAN}#|[#F])?(?P<number>{FEATURE_NUMBER})(?:[:\s].*)?",
    re.IGNORECASE,
)


class Resolver:
    """For one document. A name that nothing defines still gets an id, which then dangles."""

    def __init__(self, document: Document, names: Names, lookup: Lookup) -> None:
        self._home = document.folder
        self._in_agent = document.kind == "agent"
        self._names = names
        self._lookup = lookup

    def target(self, edge: Edge) -> str | None:
        match edge.kind:
            case "id":
                return edge.target
            case "work":
                return self._work(edge.target.replace("\\", "/").strip("[]`/"))
            case "feature":
                return self._feature(edge.target)
            case "at facility":
                return self._at_facility(edge.target)
            case "path if present":
                path = normal_path(edge.target)
                is_there = self._lookup.is_file(path) or self._lookup.is_folder(path)
                return file_id(path) if is_there else None
            case "wiki link":
                return None if self._is_page(edge.target) else concept_id(edge.target)

    def _work(self, text: str) -> str:
        if found := _AGENT_OF_PLAN.fullmatch(text):
            return self._agent(self._folder(found["plan"], prefer_home=True), found["agent"])
        if found := _CALLED_AGENT.fullmatch(text):
            return self._agent(self._home, found["agent"])
        if found := _PLAN_FILE.fullmatch(text) or _CALLED_PLAN.fullmatch(text):
            return self._plan(found["plan"])
        name = last_part(text)
        return self._plan(name) if self._is_plan(name) else self._agent(self._home, name)

    def _is_plan(self, name: str) -> bool:
        """Four digits are a plan, unless a sibling's file name starts with the same four."""
        digits = split_name(name).digits
        if name.lower().endswith(".md"):
            return False
        if not self._in_agent:
            return True
        if len(digits) < len("0042"):
            return False
        siblings = self._names.agent_files(self._home, digits)
        return not any(last_part(file).startswith(name) for file in siblings)

    def _plan(self, name: str) -> str:
        if not split_name(name).digits:
            return f"plan:{name}"
        return self._names.plan(self._folder(name)).id

    def _agent(self, folder: str, name: str) -> str:
        """A number means the file that holds it; a file's name means that file."""
        wanted, plan_id = split_name(name), self._names.plan(folder).id
        if not wanted.digits:
            return member_id("agent", plan_id, name)
        for file in self._names.agent_files(folder, wanted.digits) if wanted.rest else ():
            if split_name(file).rest == wanted.rest.removeprefix("@"):
                return self._names.agent(folder, file).id
        return member_id("agent", plan_id, agent_number(wanted.digits))

    def _feature(self, text: str) -> str:
        folder, number = self._home, text
        if found := _FEATURE.fullmatch(text):
            number = feature_number(found["number"])
            if found["plan"]:
                folder = self._folder(found["plan"], prefer_home=True)
        return member_id("feature", self._names.plan(folder).id, number)

    def _at_facility(self, typed: str) -> str:
        """The facility in an id is in lower case, unless its own file's name is not."""
        kind, _, name = typed.partition(":")
        facility, mark, thing = name.partition("#")
        files = (last_part(file).rpartition(".") for file in self._lookup.named(facility))
        stems = (stem for stem, _, extension in files if extension in ("yaml", "yml"))
        return f"{kind}:{next(stems, facility.lower())}{mark}{thing}"

    def _folder(self, name: str, *, prefer_home: bool = False) -> str:
        """The folder of that name, else the holder of its number, else the number alone."""
        digits, rest = split_name(name)
        folders = self._names.folders(digits)
        if rest:
            title = rest.removeprefix("@").casefold()
            preferred = [each for each in folders if split_name(each).rest.casefold() == title]
        else:
            preferred = [self._home] if prefer_home and self._home in folders else []
        return [*preferred, *folders, plan_number(digits)][0]

    def _is_page(self, page: str) -> bool:
        name = last_part(page)
        digits = split_name(name).digits
        is_plan = digits and name in map(last_part, self._names.folders(digits))
        return bool(is_plan or self._lookup.named(name) or self._lookup.named(f"{name}.agent"))
