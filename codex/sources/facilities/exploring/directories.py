"""The few directories that sum up a survey."""

from collections import Counter
from dataclasses import dataclass

from codex.sources.facilities.exploring.records import to_the_second
from codex.sources.facilities.survey import SETTLED, Survey, lineage, parent_of


@dataclass(frozen=True)
class KeyDirectory:
    path: str
    state: str
    reason: str | None = None
    files: int | None = None
    """In it and below it. None when no scan has counted them."""
    last_explored: str | None = None


def summary(survey: Survey) -> list[KeyDirectory]:
    """Each directory whose state its parent does not imply: named ones first, then shallow ones."""
    files = _file_counts(survey)
    ranked = []
    for path, place in survey.places.items():
        state, reason = survey.standing(path)
        named = place.named or "state" in place.fields
        if place.fields.get("entry_type") in ("file", "symlink") or place.is_only_excluded:
            continue
        above = next((each for each in lineage(parent_of(path)) if each in survey.places), None)
        implied = above is not None and survey.standing(above).state == state
        if implied and (state in SETTLED or (state == "partial" and not named)):
            continue
        at = to_the_second(place.at) if place.at and state in ("explored", "partial") else None
        rank = (above is not None and not named, path.count("/"), path)
        ranked.append((rank, KeyDirectory(path, state, reason, files.get(path), at)))
    return [directory for _, directory in sorted(ranked, key=lambda pair: pair[0])]


def _file_counts(survey: Survey) -> Counter[str]:
    counts: Counter[str] = Counter()
    for path in sorted(survey.places, reverse=True):
        if (own := survey.places[path].fields.get("files")) is not None:
            counts[path] += own
        if path in counts:
            counts[parent_of(path)] += counts[path]
    return counts
