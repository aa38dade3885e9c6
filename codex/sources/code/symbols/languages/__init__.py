"""The languages whose symbols are read. Each module of this package has a `LANGUAGE`."""

import importlib
from typing import TYPE_CHECKING

from codex.sources.code.languages import language_of

if TYPE_CHECKING:
    from codex.sources.code.symbols.language import SymbolRules

_MODULES = {
    "c": "c",
    "cpp": "c",
    "go": "go",
    "java": "java",
    "python": "python",
    "rust": "rust",
    "typescript": "typescript",
    **dict.fromkeys(("javascript", "vue", "svelte", "astro"), "typescript"),
}


def has_symbols(path: str) -> bool:
    return language_of(path).name in _MODULES


def rules_for(path: str) -> "SymbolRules | None":
    module = _MODULES.get(language_of(path).name or "")
    return importlib.import_module(f"{__name__}.{module}").LANGUAGE if module else None
