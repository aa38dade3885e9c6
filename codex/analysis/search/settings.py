"""The recipes, and the `[search]` table that changes and adds to them."""

import os
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec

from codex.errors import InputError, UsageError
from codex.settings import CONFIG_FILE, Settings, Table

MAX_DEPTH = 6

_Weight = Annotated[float, msgspec.Meta(ge=0, le=1000)]
_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_Depth = Annotated[int, msgspec.Meta(ge=1, le=MAX_DEPTH)]


class Recipe(Table, frozen=True):
    """The weight of each channel, how far the graph is followed, and the least cosine."""

    lexical: _Weight = 0.33
    semantic: _Weight = 0.34
    graph: _Weight = 0.33
    depth: _Depth = 2
    hop_decay: _Share = 0.6
    similarity_floor: _Share = 0.2


class SearchTable(Table, frozen=True):
    embeddings: bool = True
    recipe: str | None = None
    recipes: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)


BUILT_IN: Mapping[str, Recipe] = {
    "HYBRID_BALANCED": Recipe(),
    "LEXICAL_FIRST": Recipe(0.6, 0.2, 0.2, 1, 0.5),
    "SEMANTIC_FIRST": Recipe(0.2, 0.6, 0.2, 1, 0.5, 0.3),
    "EDGE_HYBRID_RRF": Recipe(0.2, 0.3, 0.5, 1, 0.5),
    "NODE_HYBRID_RRF": Recipe(0.2, 0.5, 0.3, 1, 0.5, 0.25),
    "BFS_EXPANSION": Recipe(0.1, 0.2, 0.7, 3, 0.5),
}


def recipes(settings: Settings) -> dict[str, Recipe]:
    """Ours and the user's. A built-in name keeps the values that the user's table leaves out."""
    known = dict(BUILT_IN)
    for name, given in settings.table("search", SearchTable).recipes.items():
        base = BUILT_IN.get(_canonical(name), Recipe())
        try:
            recipe = msgspec.convert(msgspec.structs.asdict(base) | given, Recipe)
        except msgspec.ValidationError as error:
            raise _bad_recipe(settings, name, str(error).replace("`$.", "`")) from None
        if not (recipe.lexical or recipe.semantic or recipe.graph):
            raise _bad_recipe(settings, name, "at least one weight must be above zero")
        known[_canonical(name) if _canonical(name) in BUILT_IN else name] = recipe
    return known


def find_recipe(settings: Settings, name: str) -> tuple[str, Recipe]:
    known = recipes(settings)
    for each, recipe in known.items():
        if _canonical(each) == _canonical(name):
            return each, recipe
    raise UsageError(f"there is no recipe `{name}`; there are: {', '.join(known)}")


def embeddings_switched_off(settings: Settings) -> str | None:
    """What switched the model off, if anything did. The environment has the last word."""
    word = os.environ.get("CODEX_GRAPH_EMBEDDINGS", "").strip().lower()
    if word in ("0", "off", "false", "no"):
        return f"CODEX_GRAPH_EMBEDDINGS is {word}"
    if word and word not in ("1", "on", "true", "yes"):
        raise UsageError(f"CODEX_GRAPH_EMBEDDINGS must be `on` or `off`, not `{word}`")
    if word or settings.table("search", SearchTable).embeddings:
        return None
    return f"`embeddings` is false in {CONFIG_FILE}"


def _canonical(name: str) -> str:
    return name.upper().replace("-", "_")


def _bad_recipe(settings: Settings, name: str, cause: str) -> InputError:
    lines = enumerate(settings.config_text.splitlines(), 1)
    line = next((n for n, text in lines if name in text and not text.startswith("recipe ")), None)
    cause = cause.replace("Object contains ", "")
    return InputError(f"in [search.recipes.{name}]: {cause}", CONFIG_FILE, line)
