"""Checks again whenever the files settle, and reports each conflict that appears or clears."""

from codex.watch.loop import watch
from codex.watch.news import Event, Report
from codex.watch.options import WatchSettings, watch_settings

__all__ = ["Event", "Report", "WatchSettings", "watch", "watch_settings"]
