"""Other tools' trackers."""

from codex.sources.trackers.base import TrackerLoader

LOADERS: tuple[type[TrackerLoader], ...] = ()
