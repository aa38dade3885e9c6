"""Reads one plan or task file, knowing nothing of the others."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Any

from codex.errors import InputError
from codex.model.records import place
from codex.sources.base import Draft, Notice, Parsed
from codex.sources.plans import edges, spellings
from codex.sources.plans.body import Body, Section
from codex.sources.plans.draft import Document, Feature
from codex.sources.plans.fields import Fields
from codex.sources.plans.layout import last_part, parent
from codex.sources.plans.naming import agent_offer
from codex.sources.plans.states import TASK_STATES
from codex.support.front_matter import split_front_matter
from codex.support.yaml import Scalar

Slots = dict[str, Any]

MAX_LINES = 100_000

_CUT_OFF = re.compile(r"\s*+-{1,3}\s*+\w*")
_COMMENTED_NUMBER = re.compile(r"^(?:\w+:| *-) +#[0-9]", re.MULTILINE)


def parse_plan(text: str, file: str) -> Iterator[Parsed]:
    fields, body = _split(text, file)
    introduction, features = _split_at_features(body)
    slots = _common_slots(fields, body) | _status(fields.text("status"), introduction)
    arrows = [
        *edges.references(edges.DEPENDENCIES, fields),
        *edges.references(edges.BLOCKS, fields),
        *edges.topics(fields, body),
    ]
    slots["metadata"] = fields.leftovers() or None
    yield Draft(Document("plan", parent(file), slots, arrows, features))
    yield from fields.notices


def parse_agent(text: str, file: str) -> Iterator[Parsed]:
    fields, body = _split(text, file)
    slots = _common_slots(fields, body) | _agent_status(fields, body)
    slots["name"] = slots["name"] or last_part(file)
    slots["persona"] = _plain(fields.text("persona"))
    slots["claimed_by"] = _plain(fields.text("claimed_by"))
    if TASK_STATES.get(slots.get("status", "")) != "done":
        fields.notices += edges.vague_dependencies(fields, body)
    files = list(edges.files(fields, body))
    arrows = [
        *edges.references(edges.DEPENDENCIES, fields, body),
        *edges.references(edges.BLOCKS, fields, body),
        *edges.references(edges.FEATURES, fields, body),
        *(named.edge() for named in files),
        *edges.topics(fields, body),
        *edges.facility_needs(fields),
    ]
    slots["metadata"] = fields.leftovers() or None
    folder = parent(parent(file))
    yield agent_offer(folder, file)
    yield Draft(Document("agent", folder, slots, arrows, []))
    yield from filter(None, (named.claim(place(file, named.line)) for named in files))
    yield from fields.notices


def _split(text: str, file: str) -> tuple[Fields, Body]:
    if text.count("\n") > MAX_LINES:
        raise InputError(f"is longer than the limit of {MAX_LINES:,} lines", file)
    if _CUT_OFF.fullmatch(text):
        raise InputError("the front matter has no closing `---`", file, 1)
    markdown = split_front_matter(text, file)
    values: dict[Any, Any] = markdown.fields
    fields, body = Fields(values), Body.read(markdown.body, markdown.body_line)
    fields.notices += _traps(text[: len(text) - len(markdown.body)], body)
    if not text.strip():
        fields.notices.append(Notice("is empty"))
    return fields, body


def _traps(front_matter: str, body: Body) -> Iterator[Notice]:
    """Where a file says less than its author will think."""
    for found in _COMMENTED_NUMBER.finditer(front_matter) if "#" in front_matter else ():
        line = front_matter.count("\n", 0, found.start()) + 1
        yield Notice("YAML reads `#` as the start of a comment: quote this value", line)
    if body.unclosed_line:
        yield Notice("this is never closed, so the rest of the file is skipped", body.unclosed_line)


def _common_slots(fields: Fields, body: Body) -> Slots:
    return {
        "name": _plain(fields.text("title") or fields.text("name") or body.first_heading()),
        "text": body.summary(fields.text("description") or ""),
        "created": fields.date("created"),
        "updated": fields.date("updated"),
        "aliases": list(map(str, fields.labels("aliases"))) or None,
    }


def declared_status(text: str, file: str) -> Scalar | None:
    fields, body = _split(text, file)
    return _status_text(fields.text("status"), body)


def _status_text(declared: Scalar | None, body: Body) -> Scalar | None:
    return declared or next(filter(spellings.status_word, body.labelled("status")), None)


def _status(declared: Scalar | None, body: Body) -> Slots:
    text = _status_text(declared, body)
    status = spellings.status_in(text) if text else None
    return {"status": status, "status_line": text.line} if text and status else {}


def _agent_status(fields: Fields, body: Body) -> Slots:
    slots = _status(fields.text("status"), body)
    if slots and slots["status"] not in TASK_STATES:
        slots["status"] = slots["status"].upper()
        known = ", ".join(TASK_STATES)
        message = f"the status `{slots['status'][:50]}` is none of {known}"
        fields.notices.append(Notice(message, slots["status_line"]))
    return slots


def _split_at_features(body: Body) -> tuple[Body, list[Feature]]:
    """What comes before the first feature, and the features."""
    sections = body.sections
    headings = {
        index: heading
        for index, section in enumerate(sections)
        if (heading := spellings.feature_heading(section.heading))
    }
    bounds = [*headings, len(sections)]
    features = [_feature(*headings[start], sections[start:end]) for start, end in pairwise(bounds)]
    return Body(sections[: bounds[0]]), features


def _feature(number: str, title: str, sections: list[Section]) -> Feature:
    first, *others = sections
    # A heading with nothing under it is followed by its parts, even at its own level.
    level = first.level + 1 if first.prose or first.labelled else first.level
    body = Body([first, *takewhile(lambda section: section.level >= level, others)])
    slots = {
        "name": title or None,
        "title_key": spellings.title_key(title),
        "line": first.heading.line,
        "status": _status(None, body).get("status"),
        "text": body.summary(),
    }
    return Feature(number, slots)


def _plain(text: Scalar | None) -> str | None:
    return " ".join(text.split()) if text else None
