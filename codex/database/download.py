"""Reads a whole project back, a page at a time, for exports and repairs."""

from collections.abc import Iterator
from typing import Any

from codex.database.project import Project
from codex.model.generated.vocabulary import DERIVED_SLOTS
from codex.model.rows import Link, Properties

_PAGE_SIZE = 5_000
_NOT_FROM_SOURCES = DERIVED_SLOTS | {"iri", "project"}


def stored_entities(project: Project) -> Iterator[tuple[str, list[str], Properties]]:
    """Each entity's IRI, labels and properties, in the order of the IRIs."""
    for page in _pages(project, "internal/store/entity_page"):
        for labels, stored in sorted(page, key=lambda row: row[1]["iri"]):
            properties = {key: stored[key] for key in stored if key not in _NOT_FROM_SOURCES}
            yield stored["iri"], labels, properties


def stored_relationships(project: Project) -> Iterator[tuple[Link, Properties]]:
    for page in _pages(project, "internal/store/relationship_page"):
        links = [
            (Link(source, relation, target, str(properties.get("label", ""))), properties)
            for source, relation, target, properties in page
            if source and target
        ]
        yield from sorted(links, key=lambda pair: pair[0])


def _pages(project: Project, query: str) -> Iterator[list[Any]]:
    after, before = project.prefix, project.prefix + "\x7f"  # IRIs are ASCII.
    while True:
        (page,) = project.rows(query, after=after, before=before, size=_PAGE_SIZE)
        if page["last"] is None:
            return
        yield page["rows"]
        after = page["last"]
