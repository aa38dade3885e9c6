"""Ends an exploration: checks its record, writes it, and remakes what is derived from records."""

from msgspec.structs import replace

from codex.errors import InputError
from codex.model.validation import InvalidRecordError, validated
from codex.sources.facilities.config import Config
from codex.sources.facilities.exploring.artifacts import write_artifacts
from codex.sources.facilities.exploring.errors import StateError
from codex.sources.facilities.exploring.knowledge_section import update_section
from codex.sources.facilities.exploring.manifest import write_manifest
from codex.sources.facilities.exploring.records import FacilityRecords, to_the_second
from codex.sources.facilities.facts import Step, Visit
from codex.sources.facilities.graph import records
from codex.sources.facilities.knowledge import Knowledge


def close(store: FacilityRecords, *visits: Visit) -> tuple[Knowledge, tuple[str, ...]]:
    """Call it under the lock. Gives the new knowledge, and warnings."""
    _validate(store, visits)
    knowledge = store.knowledge(*visits)
    for visit in visits:
        store.write_record(visit)
    warnings = list(store.warnings)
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


def take_over(store: FacilityRecords, path: str, own: str | None = None) -> tuple[str, ...]:
    """Refuse a path that another explorer holds. An expired lease is closed, with its findings."""
    rivals = [lease for lease in store.leases() if lease.id != own and lease.overlap(path)]
    for lease in rivals:
        if not lease.expired:
            raise StateError(
                f"`{lease.explorer}` is exploring {lease.overlap(path)}, with a lease until "
                f"{to_the_second(lease.expires_at)}: choose another path"
            )
    if rivals:
        close(store, *(store.visit_of(lease, "expired") for lease in rivals))
    return tuple(
        f"the lease of `{lease.explorer}` on {lease.overlap(path)} had expired; its findings stay"
        for lease in rivals
    )


def _validate(store: FacilityRecords, visits: tuple[Visit, ...]) -> None:
    """Hold the new facts to the generated classes. Listings are typed as they are written."""
    facts_only = [
        replace(visit, steps=[Step(step.at, step.facts, root=step.root) for step in visit.steps])
        for visit in visits
    ]
    try:
        for record in records(Knowledge(store.site, Config(store.config.id), facts_only)):
            validated(record)
    except InvalidRecordError as error:
        raise InputError(str(error)) from None
