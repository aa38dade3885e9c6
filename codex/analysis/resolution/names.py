"""Features, concepts and tags that may be the same."""

from collections.abc import Iterator
from typing import Any

from codex.analysis.embedding.model import MODEL
from codex.analysis.resolution import candidates, terms, wording
from codex.analysis.resolution.results import Match, Scored, Signals, verdict
from codex.database.connection import Row
from codex.database.reader import Reader
from codex.support.progress import Progress

# Logistic weights, fitted on the tuning half by `python -m benchmarks.relevance.resolution --fit`.
WITH_MODEL = {"bias": -6.5, "words": 2.4, "meaning": 7.4, "swapped": -0.7}
WITHOUT_MODEL = {"bias": -3.0, "words": 5.6, "meaning": 0.0, "swapped": -0.4}
NEIGHBOUR_WEIGHT = 1.0
OBJECTION_FACTOR = 0.4
SAME_TERMS = 0.9

_BATCH = 250


def similar_names(
    reader: Reader, semantic: bool, least: float, progress: Progress
) -> Iterator[Scored]:
    names = dict(sorted(reader.rows("resolve/subjects")[0]["subjects"]))
    sides = {entity_id: terms.describe(entity_id, name) for entity_id, name in names.items()}
    ids = list(sides)
    scored: set[tuple[str, str]] = set()
    with progress.task(f"Comparing {len(ids):,} features, concepts and tags", len(ids)) as advance:
        for start in range(0, len(ids), _BATCH):
            batch = ids[start : start + _BATCH]
            found = candidates.by_words(reader, [sides[each] for each in batch], names)
            if semantic:
                found += candidates.by_meaning(reader, batch)
            pairs = {(min(pair), max(pair)) for pair in found if pair[1] in sides} - scored
            scored |= pairs
            yield from score(reader, [(sides[a], sides[b]) for a, b in pairs], semantic, least)
            advance(len(batch))


def score(
    reader: Reader, pairs: list[tuple[Any, Any]], semantic: bool, least: float
) -> Iterator[Scored]:
    rows = reader.rows(
        "resolve/score",
        pairs=[wording.compare(*pair) for pair in pairs],
        model=MODEL if semantic else None,
        with_model=WITH_MODEL,
        without_model=WITHOUT_MODEL,
        neighbour_weight=NEIGHBOUR_WEIGHT,
        objection_factor=OBJECTION_FACTOR,
        same_terms=SAME_TERMS,
        least=least,
    )
    for row in rows:
        signals = Signals(
            row["words"], row["meaning"], row["neighbours"], row["swapped"], row["objection"]
        )
        match = Match(
            source=row["source"],
            target=row["target"],
            source_name=row["source_name"],
            target_name=row["target_name"],
            score=row["score"],
            verdict=verdict(row["score"]),
            rationale=_rationale(row),
            signals=signals,
        )
        yield Scored(match, row["scored_on"])


def _rationale(row: Row) -> str:
    if row["same_name"]:
        return "the names are the same, but for case, spacing or punctuation"
    parts = [f"words {row['words']:.2f}"]
    if row["meaning"] is not None:
        parts.append(f"meaning {row['meaning']:.2f}")
    if row["common"]:
        parts.append(f"neighbours {row['neighbours']:.2f} ({row['common']} shared)")
    if doubt := row["objection"] or (row["swapped"] and "each has a word in the other's place"):
        parts.append(f"but {doubt}")
    return ", ".join(parts)
