"""Finding things, and finding those that are the same."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from codex.errors import UsageError
from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import (
    Sync,
)
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.resolution import Decision, Resolution
    from codex.analysis.search import SearchResult

TEXT = About(
    'A topic, a name, an id, a path, or a question such as "what depends on 0042#000".',
    required=True,
)


@operation(
    "search",
    effect="reads",
    advice="Call it to learn whether something is already planned, and to get ids for other tools.",
)
def search(
    call: Call,
    text: Annotated[str, TEXT],
    *,
    recipe: Annotated[
        str | None,
        About(
            "HYBRID_BALANCED, LEXICAL_FIRST, SEMANTIC_FIRST, EDGE_HYBRID_RRF, NODE_HYBRID_RRF, "
            "BFS_EXPANSION, or one from codex.toml. By default the form of the text chooses.",
            "NAME",
        ),
    ] = None,
    top: Annotated[int, About("The most results to give.", "N")] = 10,
    embed_all: Annotated[bool, About("Wait until every text is embedded.")] = False,
    sync: Sync = True,
) -> Answer[SearchResult]:
    """Find plans, code and notes by words, meaning and relationships."""
    from codex.analysis import search

    return search.search(call.session, text, recipe=recipe, top=top, embed_all=embed_all, sync=sync)


@operation("resolve", effect="reads")
def resolve(
    call: Call,
    *,
    threshold: Annotated[float | None, About("The least score to list: 0.5 if unset.", "X")] = None,
    sync: Sync = True,
) -> Answer[Resolution]:
    """Find features, concepts, tags and files that may be the same. Nothing is merged."""
    from codex.analysis import resolution

    return resolution.resolve(call.session, threshold=threshold, sync=sync)


@operation(method="decide")
def decide(
    call: Call,
    first: str,
    second: str,
    verdict: Literal["accepted", "rejected", "forgotten"],
    *,
    note: str | None = None,
) -> Answer[Decision]:
    """Record a match of `resolve` as `accepted`, `rejected` or `forgotten`."""
    from codex.analysis import resolution

    if verdict not in ("accepted", "rejected", "forgotten"):
        raise UsageError(f"the verdict is accepted, rejected or forgotten, not `{verdict}`")
    return resolution.decide(call.session, first, second, verdict, note=note)
