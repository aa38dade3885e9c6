"""Finds the loaders: ours by package, and other people's by entry point."""

import importlib
import pkgutil
from functools import cache
from importlib.metadata import entry_points

import codex.sources
from codex.errors import UsageError
from codex.settings import Settings
from codex.sources.base import BaseLoader

ENTRY_POINT = "codex_graph.loaders"


def loaders_for(settings: Settings) -> list[BaseLoader]:
    """Every loader, the essential ones first."""
    return [kind(settings) for kind in _classes()]


@cache
def _classes() -> list[type[BaseLoader]]:
    found: list[type[BaseLoader]] = []
    for module in pkgutil.iter_modules(codex.sources.__path__, "codex.sources."):
        if module.ispkg:
            found += importlib.import_module(module.name).LOADERS
    for entry in entry_points(group=ENTRY_POINT):
        try:
            plugin = entry.load()
            if plugin.name in {kind.name for kind in found}:
                raise ValueError(f"another loader is called `{plugin.name}`")
        except Exception as error:
            cause = f"the loader `{entry.value}` cannot be used: {error}"
            raise UsageError(f"{cause}. Repair or uninstall its package") from error
        found.append(plugin)
    return sorted(found, key=lambda kind: (not kind.essential, kind.name))
