"""Other tools' trackers. Every command imports this, so each reader is imported when needed."""

from codex.sources.trackers.base import TrackerLoader
from codex.sources.trackers.loaders import Backlog, Beads, Kiro, OpenSpec, SpecKit, TaskMaster

LOADERS: tuple[type[TrackerLoader], ...] = (Backlog, Beads, Kiro, OpenSpec, SpecKit, TaskMaster)
