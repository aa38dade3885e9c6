"""Checks again whenever the files settle, and reports each conflict that appears or clears."""

from codex.analysis.watch.changes import ConflictEvent, WatchReport
from codex.analysis.watch.loop import watch
from codex.analysis.watch.options import WatchSettings, watch_settings

__all__ = ["ConflictEvent", "WatchReport", "WatchSettings", "watch", "watch_settings"]
