"""One search: route the text, ask the channels, fuse their rankings."""

import os
from dataclasses import dataclass, replace

from codex.analysis.embedding.model import ModelUnavailableError
from codex.analysis.search import channels
from codex.analysis.search.channels import Hit
from codex.analysis.search.fusion import RRF_K, Found, fuse
from codex.analysis.search.router import Route, is_reference, route
from codex.analysis.search.settings import Recipe, SearchTable, find_recipe
from codex.analysis.search.vectors import EVERYTHING, PER_SEARCH, embed_graph, embedder_for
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
    session: Session,
    text: str,
    *,
    recipe: str | None = None,
    top: int = 10,
    embed_all: bool = False,
    sync: bool = True,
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
    return session.answer(
        lambda reader: _Search(session, reader, top, embed_all).run(text, chosen), sync=sync
    )


class _Search:
    def __init__(self, session: Session, reader: Reader, top: int, embed_all: bool) -> None:
        self._session = session
        self._reader = reader
        self._top = top
        self._quota = EVERYTHING if embed_all else PER_SEARCH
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
            leaders = _leaders(rankings)
            rankings = {channel: _led(hits, leaders) for channel, hits in rankings.items()}
            if recipe.graph:
                rankings["graph"] = self._around(rankings, leaders, weights, routed, recipe)
        else:
            rankings = {"graph": related}
        results = self._placed(fuse(rankings, weights)[: self._top])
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
        lexical = channels.lexical(self._reader, text, self._limit)
        semantic = self._semantic(text, recipe, lexical) if recipe.semantic else None
        rankings = {"lexical": lexical} if recipe.lexical or semantic is None else {}
        return rankings if semantic is None else rankings | {"semantic": semantic}

    def _around(
        self,
        rankings: dict[str, list[Hit]],
        leaders: dict[str, Hit],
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
        homes = {leader.id: home for home, leader in leaders.items()}
        starts = [seed._replace(id=homes.get(seed.id, seed.id)) for seed in seeds]
        near = channels.expansion(self._reader, starts, recipe, self._limit, routed.direction)
        return sorted(seeds + _led(near, leaders), key=lambda hit: -hit.score)

    def _placed(self, results: list[Found]) -> tuple[Found, ...]:
        rows = self._reader.rows("search/places", ids=[found.id for found in results])
        places = {row["id"]: {"path": row["path"], "line": row["line"]} for row in rows}
        return tuple(replace(found, **places.get(found.id, {})) for found in results)

    def _semantic(self, text: str, recipe: Recipe, lexical: list[Hit]) -> list[Hit] | None:
        quota = self._quota._replace(first=[hit.home for hit in lexical])
        try:
            with embedder_for(self._session) as embedder:
                (vector,) = embedder.embed([text])
                unseen = embed_graph(self._reader, embedder, self._session.progress, quota)
        except ModelUnavailableError as error:
            self._reader.warn(f"the semantic channel is off: {error}")
            return None
        if unseen:
            self._reader.warn(
                f"the semantic channel has not yet seen {unseen:,} of the files and tasks: "
                "each search embeds more, and --embed-all embeds the rest"
            )
        return channels.semantic(self._reader, text, vector, recipe.similarity_floor, self._limit)


def _leaders(rankings: dict[str, list[Hit]]) -> dict[str, Hit]:
    """By the id of a file, the symbol that matches better than the file and so stands for it."""
    best = {hit.home: hit for hit in reversed(rankings.get("lexical", ()))}
    named = {hit.id for hit in rankings["exact"]}
    return {home: hit for home, hit in best.items() if hit.id != home and home not in named}


def _led(hits: list[Hit], leaders: dict[str, Hit]) -> list[Hit]:
    """What a channel says of a file counts for the symbol that stands for it."""
    led: dict[str, Hit] = {}
    for hit in hits:
        leader = leaders.get(hit.id, hit)
        led.setdefault(leader.id, hit._replace(id=leader.id, name=leader.name))
    return list(led.values())


def _weights(recipe: Recipe) -> dict[str, float]:
    """The three weights sum to 1, however a user's recipe scales them."""
    given = {"lexical": recipe.lexical, "semantic": recipe.semantic, "graph": recipe.graph}
    total = sum(given.values())
    return {"exact": _EXACT_WEIGHT} | {name: weight / total for name, weight in given.items()}
