"""Which tasks can start now without a collision, and what the others wait for."""

from codex.analysis.dispatch.explanation import Explanation, why
from codex.analysis.dispatch.waves import Dispatch, next_agents

__all__ = ["Dispatch", "Explanation", "next_agents", "why"]
