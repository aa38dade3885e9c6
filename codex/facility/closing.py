"""Ends an exploration: checks its record, writes it, and remakes what is derived from records."""

from msgspec.structs import replace

from codex.errors import InputError
from codex.facility.artifacts import write_artifacts
from codex.facility.errors import StateError
from codex.facility.knowledge_section import update_section
from codex.facility.logbook import Logbook, to_the_second
from codex.facility.manifest import write_manifest
from codex.loaders.facility.config import Config
from codex.loaders.facility.facts import Step, Visit
from codex.loaders.facility.graph import records
from codex.loaders.facility.knowledge import Knowledge
from codex.model.validation import InvalidRecordError, validated


def close(book: Logbook, *visits: Visit) -> tuple[Knowledge, tuple[str, ...]]:
    """Call it under the lock. Gives the new knowledge, and warnings."""
    _validate(book, visits)
    knowledge = book.knowledge(*visits)
    for visit in visits:
        book.write_record(visit)
    warnings = list(book.warnings)
    try:
        update_section(knowledge, visits)
    except (InputError, OSError) as error:
        warnings.append(f"the findings are kept, but `knowledge:` was not updated: {error}")
    try:
        write_artifacts(knowledge)
        write_manifest(knowledge)
    except OSError as error:
        warnings.append(f"the findings are kept, but the artifacts were not rewritten: {error}")
    return knowledge, tuple(warnings)


def take_over(book: Logbook, path: str, own: str | None = None) -> tuple[str, ...]:
    """Refuse a path that another explorer holds. An expired lease is closed, with its findings."""
    rivals = [lease for lease in book.leases() if lease.id != own and lease.overlap(path)]
    for lease in rivals:
        if not lease.expired:
            raise StateError(
                f"`{lease.explorer}` is exploring {lease.overlap(path)}, with a lease until "
                f"{to_the_second(lease.expires_at)}: choose another path"
            )
    if rivals:
        close(book, *(book.visit_of(lease, "expired") for lease in rivals))
    return tuple(
        f"the lease of `{lease.explorer}` on {lease.overlap(path)} had expired; its findings stay"
        for lease in rivals
    )


def _validate(book: Logbook, visits: tuple[Visit, ...]) -> None:
    """Hold the new facts to the generated classes. Listings are typed as they are written."""
    facts_only = [
        replace(visit, steps=[Step(step.at, step.facts) for step in visit.steps])
        for visit in visits
    ]
    try:
        for record in records(Knowledge(book.site, Config(book.config.id), facts_only)):
            validated(record)
    except InvalidRecordError as error:
        raise InputError(str(error)) from None
