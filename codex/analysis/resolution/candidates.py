"""The pairs worth scoring: each entity's few nearest in the full-text and vector indexes."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from codex.analysis.embedding.model import MODEL
from codex.analysis.resolution.terms import other_spellings
from codex.analysis.search import lucene
from codex.database.reader import Reader

PER_ENTITY = 8

_LEAST_COSINE = 0.55
_WIDTHS = (32, 256, 2_048, 16_384)
_FUZZY = re.compile("[a-z]{6,40}")


def by_words(reader: Reader, sides: list[dict[str, Any]], names: Mapping[str, str]) -> list[Any]:
    subjects = [
        [side["id"], _prefix(side["id"]), _query(reader.project.name, side, names[side["id"]])]
        for side in sides
    ]
    (found,) = reader.rows("resolve/by_words", subjects=subjects, limit=PER_ENTITY)
    return list(found["pairs"])


def by_meaning(reader: Reader, ids: list[str]) -> Iterator[tuple[str, str]]:
    """Looks further wherever other projects or classes have taken the nearest places."""
    for nearest in _WIDTHS:
        rows = reader.rows(
            "resolve/by_meaning",
            subjects=[[each, _prefix(each)] for each in ids],
            model=MODEL,
            nearest=nearest,
            floor=_LEAST_COSINE,
            limit=PER_ENTITY,
        )
        yield from ((row["id"], other) for row in rows for other in row["others"])
        if not (ids := [row["id"] for row in rows if row["crowded"]]):
            return
    reader.warn(f"the vector index is too crowded around {ids[0]} to be sure of all its matches")


def _prefix(entity_id: str) -> str:
    return entity_id.partition(":")[0] + ":"


def _query(project: str, side: Mapping[str, Any], name: str) -> str:
    kind = side["id"].partition(":")[0]
    given = lucene.telling_words(name)
    either = list(map(lucene.phrase, [*given, side["spelling"], *other_spellings(side["terms"])]))
    # A lone word has no other by which a misspelling of it could be found.
    if len(side["terms"]) == 1 and _FUZZY.fullmatch(side["terms"][0]):
        either.append(f"{side['terms'][0]}~2")
    return lucene.in_project(project, f"+words:{kind}^0 +words:({' '.join(either)})")
