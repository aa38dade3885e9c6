"""The chains of dependencies on both sides of an entity."""

from dataclasses import dataclass

from codex.analysis.blind_spots import warn_of_blind_spots
from codex.analysis.targets import require
from codex.analysis.walk import DEFAULT_MIN_CONFIDENCE, Reached, check_limits, walk
from codex.database.reader import Reader
from codex.session import Session
from codex.support.answer import Answer


@dataclass(frozen=True)
class Trace:
    id: str
    upstream: list[Reached]
    """What it needs."""
    downstream: list[Reached]
    """What needs it."""


def trace(
    session: Session,
    target: str,
    *,
    depth: int | None = None,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
    sync: bool = True,
) -> Answer[Trace]:
    check_limits(depth, min_confidence)

    def ask(reader: Reader) -> Trace:
        entity = require(reader, session.settings, target)

        def side(upstream: bool) -> list[Reached]:
            rules = {"upstream": upstream, "min_confidence": min_confidence}
            walked = walk(reader, "internal/walk/trace_step", [entity], depth, rules)
            if walked.cut_off:
                reader.warn(f"there is more beyond depth {depth}")
            return walked.reached

        warn_of_blind_spots(reader, session.settings, [entity])
        return Trace(entity, side(upstream=True), side(upstream=False))

    return session.answer(ask, sync=sync)
