"""Entity resolution: what may be the same thing, and what the user says about it."""

from codex.analysis.resolution.deciding import decide
from codex.analysis.resolution.results import Decision, Match, Resolution, Signals
from codex.analysis.resolution.run import resolve

__all__ = ["Decision", "Match", "Resolution", "Signals", "decide", "resolve"]
