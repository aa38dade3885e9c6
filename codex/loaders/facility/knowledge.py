"""All that is known of a facility: its configuration, then every observation, oldest first."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from codex.loaders.facility.config import Config, read_config
from codex.loaders.facility.facts import Fact, Kind, Known, Visit, read_stored
from codex.loaders.facility.layout import LISTINGS, RECORDS, Site
from codex.loaders.facility.survey import Survey
from codex.model.records import place


class Knowledge:
    def __init__(self, site: Site, config: Config, visits: Iterable[Visit]) -> None:
        self.site = site
        self.config = config
        self.visits = sorted(visits, key=lambda visit: (visit.finished_at, visit.id))
        self.things: dict[Kind, dict[str, Known]] = defaultdict(dict)
        self.survey = Survey(config.excludes)
        self._folder = site.folder_name
        for fact in config.declared:
            self._apply(fact, place(site.config_file or "", fact.line), None)
        for fact in config.observed:
            self._apply(reported(fact), place(site.config_file or "", fact.line), None)
        steps = [(step, visit) for visit in self.visits for step in visit.steps]
        for step, visit in sorted(steps, key=lambda pair: pair[0].at):
            if step.listing:
                file = f"{self._folder}/{LISTINGS}/{step.listing}"
                self.survey.apply_listing(site.settings.root / file, file, step.at)
            for fact in step.facts:
                self._apply(fact, self.record_file(visit), step.at)

    def fields(self, kind: Kind, key: str = "") -> dict[str, Any]:
        known = self.things[kind].get(key)
        return known.fields if known else {}

    def record_file(self, visit: Visit) -> str:
        return f"{self._folder}/{RECORDS}/{visit.id}.json"

    def _apply(self, fact: Fact, evidence: str, at: datetime | None) -> None:
        if fact.kind == "path":
            self.survey.apply(fact, evidence, at)
        elif fact.retracted:
            self.things[fact.kind].pop(fact.key, None)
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
