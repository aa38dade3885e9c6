"""One search: route the text, ask the channels, fuse their rankings."""

import os
from dataclasses import dataclass

from codex.analysis.embedding.model import ModelUnavailableError
from codex.analysis.search import channels
from codex.analysis.search.channels import Hit
from codex.analysis.search.fusion import RRF_K, Found, fuse
from codex.analysis.search.router import Route, is_reference, route
from codex.analysis.search.settings import Recipe, SearchTable, find_recipe
from codex.analysis.search.vectors import embed_graph, embedder_for
from codex.database.reader import Reader
from codex.errors import UsageError
from codex.session import Session
from codex.support.answer import Answer

MAX_QUERY_LENGTH = 2_000
MAX_TOP = 1_000

_LEAST_PER_CHANNEL = 50
_SEEDS = 5
# An exact match adds about 1, where the other channels together add at most 1 / 61.
_EXACT_WEIGHT = RRF_K + 1.0


@dataclass(frozen=True)
class SearchResult:
    recipe: str
    results: tuple[Found, ...]
    routing: str
    """Why this recipe was used."""
    channels: tuple[str, ...]
    """The channels that were asked."""
    subjects: tuple[str, ...] = ()
    """For a question about relationships, the entities that it was taken to be about."""


def search(
    session: Session, text: str, *, recipe: str | None = None, top: int = 10, sync: bool = True
) -> Answer[SearchResult]:
    """Find entities. Without a `recipe`, the settings or the form of the text choose one."""
    text = text.replace(f"{session.settings.root}{os.sep}", "")
    text = " ".join(text.encode(errors="replace").decode().split())
    if not text:
        raise UsageError("the text to search for is empty")
    if len(text) > MAX_QUERY_LENGTH:
        raise UsageError(f"the text to search for is longer than {MAX_QUERY_LENGTH:,} characters")
    if not 1 <= top <= MAX_TOP:
        raise UsageError(f"the number of results must be from 1 to {MAX_TOP:,}")
    chosen = recipe or session.settings.table("search", SearchTable).recipe
    if chosen:
        find_recipe(session.settings, chosen)  # Refuse a wrong name before the sync.
    return session.answer(lambda reader: _Search(session, reader, top).run(text, chosen), sync=sync)


class _Search:
    def __init__(self, session: Session, reader: Reader, top: int) -> None:
        self._session = session
        self._reader = reader
        self._top = top
        self._limit = max(_LEAST_PER_CHANNEL, top)

    def run(self, text: str, chosen: str | None) -> SearchResult:
        routed = route(text)
        named = channels.exact(self._reader, text, self._limit)
        if named and routed.subject != text:  # A title may read like a question.
            routed = Route("LEXICAL_FIRST", "it is the name of an entity", text)
        elif routed.subject != text:
            named = channels.exact(self._reader, routed.subject, self._limit)
        name, recipe = find_recipe(self._session.settings, chosen or routed.recipe)
        subjects = [hit for hit in named if hit.score == named[0].score]
        related = self._related(routed, subjects, recipe)
        weights = _weights(recipe)
        if related is None:
            subjects, rankings = [], self._by_text(routed.subject, recipe)
            if not recipe.lexical and "semantic" not in rankings:
                weights["lexical"] = weights["semantic"]
            rankings = {"exact": named} | rankings
            if recipe.graph:
                rankings["graph"] = self._around(rankings, weights, routed, recipe)
        else:
            rankings = {"graph": related}
        results = tuple(fuse(rankings, weights)[: self._top])
        if results and all(found.weak for found in results):
            self._reader.warn("nothing matches well: every result is a weak guess at the meaning")
        return SearchResult(
            recipe=name,
            results=results,
            routing="it was asked for" if chosen else routed.reason,
            channels=tuple(channel for channel in rankings if channel != "exact"),
            subjects=tuple(hit.id for hit in subjects),
        )

    def _related(self, routed: Route, subjects: list[Hit], recipe: Recipe) -> list[Hit] | None:
        """The graph's answer, where results that merely have the same words would mislead."""
        if not (routed.direction and recipe.graph):
            return None
        hits = channels.expansion(self._reader, subjects, recipe, self._top + 1, routed.direction)
        if not hits and not is_reference(routed.subject):
            return None  # "What uses sqlite" is about a topic, even if a tag has that name.
        if not subjects:
            self._reader.warn(f"nothing has the id or path `{routed.subject}`")
        if len(hits) > self._top:
            self._reader.warn(f"there are more than these {self._top:,} results: raise --top")
        return hits

    def _by_text(self, text: str, recipe: Recipe) -> dict[str, list[Hit]]:
        semantic = self._semantic(text, recipe) if recipe.semantic else None
        rankings = {}
        if recipe.lexical or semantic is None:
            rankings["lexical"] = channels.lexical(self._reader, text, self._limit)
        return rankings if semantic is None else rankings | {"semantic": semantic}

    def _around(
        self,
        rankings: dict[str, list[Hit]],
        weights: dict[str, float],
        routed: Route,
        recipe: Recipe,
    ) -> list[Hit]:
        """The best hits so far, and their neighbours."""
        best = fuse(rankings, weights | {"lexical": weights["lexical"] or 1.0})[:_SEEDS]
        seeds = [
            Hit(found.id, found.name, 1 / rank, "a starting point", found.weak)
            for rank, found in enumerate(best, 1)
        ]
        near = channels.expansion(self._reader, seeds, recipe, self._limit, routed.direction)
        return sorted(seeds + near, key=lambda hit: -hit.score)

    def _semantic(self, text: str, recipe: Recipe) -> list[Hit] | None:
        try:
            with embedder_for(self._session) as embedder:
                (vector,) = embedder.embed([text])
                embed_graph(self._reader, embedder, self._session.progress)
        except ModelUnavailableError as error:
            self._reader.warn(f"the semantic channel is off: {error}")
            return None
        return channels.semantic(self._reader, vector, recipe.similarity_floor, self._limit)


def _weights(recipe: Recipe) -> dict[str, float]:
    """The three weights sum to 1, however a user's recipe scales them."""
    given = {"lexical": recipe.lexical, "semantic": recipe.semantic, "graph": recipe.graph}
    total = sum(given.values())
    return {"exact": _EXACT_WEIGHT} | {name: weight / total for name, weight in given.items()}
