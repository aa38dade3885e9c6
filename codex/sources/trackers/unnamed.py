"""Tells what comes from a tracker that codex found, and that `codex.toml` does not name."""

from collections.abc import Sequence

from codex.settings import Settings
from codex.sources.trackers import LOADERS

_WORK = ("agent:", "plan:", "stage:")


class UnnamedTrackers:
    def __init__(self, settings: Settings) -> None:
        loaders = (kind(settings) for kind in LOADERS)
        self._loaders = [loader for loader in loaders if not loader.essential]
        self._prefixes = tuple(f"{kind}{each.name}:" for each in self._loaders for kind in _WORK)

    def cause(self, entities: Sequence[str], file: str | None) -> bool:
        """Whether a finding rests on them. One that joins two other tasks stands without them."""
        work = [entity for entity in entities if entity.startswith(_WORK)]
        others = [entity for entity in work if not entity.startswith(self._prefixes)]
        if len(others) < len(work):
            return len(others) < 2
        return (
            not work and bool(file) and any(each.holds_tasks(file or "") for each in self._loaders)
        )
