"""The ways of finding entities. Each gives its hits in order, the best first."""

from collections.abc import Iterable
from typing import NamedTuple

from codex.analysis.embedding.model import MODEL
from codex.analysis.search import lucene
from codex.analysis.search.router import (
    Direction,
    as_dotted,
    asks_for_tests,
    possible_ids,
    unquoted,
)
from codex.analysis.search.settings import Recipe
from codex.analysis.signals import spelled_signals
from codex.database.derived import Vector
from codex.database.reader import Reader
from codex.model.ids import normal_path
from codex.sources.signals.names import is_node_path

_HITS_PER_WORD = 5_000
_HITS_PER_NAME = 2_000
_HITS_PER_FILE = 8
_INDEX_SURPLUS = 4
_FAN_OUT = 2_000
_TAG_DISCOUNT = 0.7
# Random letters come this near to short names, so a lower cosine is no evidence alone.
_TELLING_COSINE = 0.4


class Hit(NamedTuple):
    id: str
    name: str
    score: float
    detail: str
    weak: bool = False
    home: str = ""
    """For a lexical hit, the id of a symbol's file, or else its own."""


def exact(reader: Reader, text: str, limit: int) -> list[Hit]:
    """The entities whose id, path, name or alias is the text."""
    name = unquoted(text)
    ids, path = possible_ids(name), normal_path(name)
    ids += spelled_signals(reader, name) if is_node_path(name) else ()
    # Lucene finds no agent by the words of its file's name.
    spellings = [lucene.telling_words(name), lucene.plan_number(path)]
    rows = reader.rows(
        "search/exact",
        ids=ids,
        name=name,
        dotted=as_dotted(name),
        path=path,
        queries=[lucene.named_with(reader.project.name, terms) for terms in spellings if terms],
        hits=_HITS_PER_NAME,
        limit=limit,
    )
    return [Hit(row["id"], row["name"], 1 / (1 + row["position"]), row["how"]) for row in rows]


def lexical(reader: Reader, text: str, limit: int) -> list[Hit]:
    clauses = lucene.clauses(reader.project.name, text)
    rows = reader.rows(
        "search/lexical",
        clauses=clauses,
        tests=asks_for_tests(text),
        hits=_HITS_PER_WORD,
        per_file=_HITS_PER_FILE,
        limit=limit,
    )
    return _tags_later(
        Hit(row["id"], row["name"], row["score"], ", ".join(row["matched"]), home=row["home"])
        for row in rows
    )


def semantic(reader: Reader, text: str, vector: Vector, floor: float, limit: int) -> list[Hit]:
    asked = {"vector": vector, "model": MODEL, "tests": asks_for_tests(text), "limit": limit}
    rows = reader.rows("search/semantic", nearest=_INDEX_SURPLUS * limit, **asked)
    if len(rows) < limit:  # The project is small, or others took the index's places.
        rows = reader.rows("search/semantic_scan", **asked)
    return _tags_later(
        Hit(
            row["id"],
            row["name"],
            cosine * row["standing"],
            f"cosine {cosine:.2f}",
            cosine < _TELLING_COSINE,
        )
        for row in rows
        if (cosine := row["score"]) >= floor
    )


def expansion(
    reader: Reader, seeds: list[Hit], recipe: Recipe, limit: int, direction: Direction | None = None
) -> list[Hit]:
    """What a breadth-first walk reaches from the seeds, which are not themselves listed."""
    reached: list[Hit] = []
    frontier = seeds
    for _ in range(recipe.depth):
        if not frontier:
            break
        rows = reader.rows(
            "search/expand",
            frontier=[[hit.id, hit.score] for hit in frontier],
            seen=[hit.id for hit in seeds + reached],
            outgoing=direction and direction.outgoing,
            incoming=direction and direction.incoming,
            decay=recipe.hop_decay,
            fan_out=2**40 if direction else _FAN_OUT,
            limit=limit,
        )
        weak = {hit.id for hit in frontier if hit.weak}
        frontier = [
            Hit(
                row["id"],
                row["name"],
                row["score"],
                f"{row['origin']} {row['relation']} this"
                if row["outgoing"]
                else f"this {row['relation']} {row['origin']}",
                row["origin"] in weak,
            )
            for row in rows
        ]
        reached += frontier
    return sorted(reached, key=lambda hit: (-hit.score, hit.id))[:limit]


def _tags_later(hits: Iterable[Hit]) -> list[Hit]:
    """A tag's one word matches more closely than any plan can, yet the plan is what is wanted."""
    discounted = (
        hit._replace(score=hit.score * _TAG_DISCOUNT) if hit.id.startswith("tag:") else hit
        for hit in hits
    )
    return sorted(discounted, key=lambda hit: -hit.score)
