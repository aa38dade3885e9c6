"""All that a third-party loader needs. Register it under the entry point `codex_graph.loaders`."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from codex.errors import InputError
from codex.model.ids import file_id
from codex.model.records import entity, place, relationship
from codex.settings import CONFIG_FILE
from codex.sources import base
from codex.sources.base import Draft, Linked, Lookup, Notice, Offer, Parsed, Source
from codex.sources.listing import Listing
from codex.support.text import read_text

__all__ = [
    "Draft",
    "InputError",
    "Linked",
    "Listing",
    "Loader",
    "Lookup",
    "Notice",
    "Offer",
    "Parsed",
    "Source",
    "entity",
    "file_id",
    "place",
    "relationship",
]


class Loader(base.BaseLoader):
    """Reads one kind of source: set `name`, and write `find`, `parse` and perhaps `link`."""

    tables = ("plugins",)

    def most_bytes(self) -> float:
        return math.inf

    @property
    def root(self) -> Path:
        """The workspace's folder, where the paths of sources start."""
        return self.settings.root

    @property
    def options(self) -> Mapping[str, Any]:
        """The table `[plugins.NAME]` of `codex.toml`. A change to it reads every source again."""
        plugins = self.settings.tables.get("plugins", {})
        own = plugins.get(self.name, {}) if isinstance(plugins, dict) else None
        if not isinstance(own, dict):
            raise InputError(f"[plugins.{self.name}] must be a table", CONFIG_FILE)
        return own

    def read_text(self, path: str) -> str:
        """A file of up to 16 MiB, in UTF-8, UTF-16 or Windows-1252, with `\\n` line ends."""
        return read_text(self.root / path, path, keep_conflicts=True)
