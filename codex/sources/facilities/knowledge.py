"""All that is known of a facility: its configuration, then every observation, oldest first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property
from typing import Any

from codex.errors import located
from codex.model.records import place
from codex.sources.base import Notice
from codex.sources.facilities.catalogue import Catalogue, TreeListing
from codex.sources.facilities.config import Config, read_config
from codex.sources.facilities.facts import Fact, Kind, Known, Step, Visit, read_stored
from codex.sources.facilities.layout import LISTINGS, RECORDS, Site
from codex.sources.facilities.survey import Survey
from codex.sources.signals.names import tree_of

_COMPARED: dict[Kind, tuple[str, ...]] = {
    "environment": ("python_version", "python_path", "os_name", "os_version", "kernel"),
    "mdsplus": ("server",),
    "tool": ("available", "version", "path"),
    "package": ("available", "version"),
    "extra": ("value",),
}
"""The fields that `finish` keeps current in `knowledge:`, so that a difference is an edit."""


class Knowledge:
    def __init__(self, site: Site, config: Config, visits: Iterable[Visit]) -> None:
        self.site = site
        self.config = config
        self.visits = sorted(visits, key=lambda visit: (visit.finished_at, visit.id))
        self.things: dict[Kind, dict[str, Known]] = defaultdict(dict)
        self.survey = Survey(config)
        self.script_trees: set[str] = set()
        """The trees that scanned scripts open. They may be those of other machines."""
        self.tree_listings: list[TreeListing] = []
        self._forgotten_trees: dict[str, datetime | None] = {}
        self._folder = site.folder_name
        for fact in config.declared:
            self._apply(fact, place(site.config_file or "", fact.line), None)
        for fact in config.observed:
            self._apply(reported(fact), place(site.config_file or "", fact.line), None)
        steps = [(step, visit) for visit in self.visits for step in visit.steps]
        for step, visit in sorted(steps, key=lambda pair: pair[0].at):
            self._apply_step(step, visit)
        self._sum_up_shots()
        for key, known in self.things["signal"].items():
            if (tree := tree_of(key)) and tree not in self._forgotten_trees:
                self.things["tree"].setdefault(tree, Known(evidence=known.evidence))

    @cached_property
    def signals(self) -> Catalogue:
        return Catalogue(self.tree_listings, self.things["signal"], self.things["tree"])

    def listed_shots(self, tree: str) -> list[int]:
        return sorted({n for each in self.tree_listings if each.tree == tree for n in each.shots})

    def fields(self, kind: Kind, key: str = "") -> dict[str, Any]:
        known = self.things[kind].get(key)
        return known.fields if known else {}

    @property
    def notices(self) -> list[Notice]:
        return [*self.config.notices, *self._overruled()]

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(located(text, self.site.config_file, line) for text, line in self.notices)

    def record_file(self, visit: Visit) -> str:
        return f"{self._folder}/{RECORDS}/{visit.id}.json"

    def _overruled(self) -> Iterator[Notice]:
        """What `knowledge:` says in vain: having no dates, it counts as older than any record."""
        cure = "correct the file or, if it is right, report that with `codex facility finish`"
        said: dict[tuple[Kind, str], Known] = defaultdict(Known)
        lines: dict[tuple[Kind, str, str | None], int | None] = {}
        for fact in self.config.observed:
            if fact.kind != "path":
                said[fact.kind, fact.key].update(fact.fields, "", None)
                lines |= {(fact.kind, fact.key, name): fact.line for name in (None, *fact.fields)}
        for (kind, key), written in said.items():
            what = f"`{key[:60] or kind}`"
            if key and key not in self.things[kind]:
                text = f"{what} is ignored, since it was forgotten; {cure}"
                yield Notice(text, lines[kind, key, None])
                continue
            for name in _COMPARED.get(kind, ()):
                ours, kept = written.fields.get(name), self.fields(kind, key).get(name)
                if isinstance(ours, str | int) and str(ours) != str(kept):
                    found = "none" if kept is None else str(kept)[:60]
                    text = f"{what}: `{name}` is {str(ours)[:60]} here, but an exploration found"
                    yield Notice(f"{text} {found}, which is used; {cure}", lines[kind, key, name])
                    break

    def _apply_step(self, step: Step, visit: Visit) -> None:
        file = f"{self._folder}/{LISTINGS}/{step.listing or step.nodes}"
        if step.listing:
            # Version 1 did not record whether an exclude was overridden, so its scans stay.
            despite = step.despite_excludes or visit.version == 1
            self.survey.apply_listing(self.site.settings.reach(file), file, step.at, despite)
        elif step.nodes and step.tree:
            path = self.site.settings.reach(file)
            self.tree_listings.append(TreeListing(step.tree, tuple(step.shots), path, file))
        for fact in step.facts:
            if step.root and fact.kind == "tree":
                self.script_trees.add(fact.key)
            else:
                self._apply(fact, self.record_file(visit), step.at)

    def _sum_up_shots(self) -> None:
        for _, folder, tree, (count, first, last) in self.survey.shot_files():
            forgotten = self._forgotten_trees.get(tree)
            if not (forgotten and folder.at and folder.at < forgotten):
                fields = (
                    self.things["tree"].setdefault(tree, Known(evidence=folder.evidence)).fields
                )
                fields["shot_count"] = fields.get("shot_count", 0) + count
                fields["first_shot"] = min(fields.get("first_shot", first), first)
                fields["last_shot"] = max(fields.get("last_shot", last), last)

    def _apply(self, fact: Fact, evidence: str, at: datetime | None) -> None:
        if fact.kind == "path":
            self.survey.apply(fact, evidence, at)
        elif fact.retracted:
            self.things[fact.kind].pop(fact.key, None)
            if fact.kind == "tree":
                self._forgotten_trees[fact.key] = at
                self.script_trees.discard(fact.key)
                self.tree_listings = [each for each in self.tree_listings if each.tree != fact.key]
        else:
            self.things[fact.kind].setdefault(fact.key, Known()).update(fact.fields, evidence, at)


def read_knowledge(site: Site) -> Knowledge:
    return Knowledge(site, read_config(site), read_visits(site))


def read_visits(site: Site) -> list[Visit]:
    return [read_stored(site.settings.root / file, file, Visit) for file in site.record_files]


def reported(fact: Fact) -> Fact:
    """The fact as an explorer's observation, where a configuration would only declare it."""
    marks: dict[str, dict[str, Any]] = {
        "path": {"reported": True},
        "tree": {"state": "explored", "reason": None},
    }
    fields = marks.get(fact.kind, {}) | fact.fields
    return Fact(fact.kind, fact.key, fields, fact.retracted, fact.line)
