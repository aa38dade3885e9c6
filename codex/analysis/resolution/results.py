"""What resolution gives back."""

from dataclasses import dataclass
from typing import NamedTuple

DUPLICATE = 0.85
SIMILAR = 0.5


@dataclass(frozen=True)
class Signals:
    """What a score is made from, each at most 1. `meaning` is a cosine, and None without one."""

    words: float
    meaning: float | None
    neighbours: float
    swapped: bool = False
    """The names are alike but for one word each."""
    objection: str | None = None


@dataclass(frozen=True)
class Match:
    source: str
    target: str
    source_name: str
    target_name: str
    score: float
    verdict: str
    """`duplicate` from 0.85, and `similar` below."""
    rationale: str
    signals: Signals


@dataclass(frozen=True)
class Decision:
    source: str
    target: str
    verdict: str
    """`accepted`, `rejected` or, for one just taken back, `forgotten`."""
    note: str | None


@dataclass(frozen=True)
class Resolution:
    matches: tuple[Match, ...]
    """The pairs that nobody has decided, the likeliest first."""
    decisions: tuple[Decision, ...]
    semantic: bool
    """Whether the model took part."""


class Scored(NamedTuple):
    match: Match
    scored_on: list[str]
    """Both names and then both texts. A stored match counts only while they are unchanged."""


def verdict(score: float) -> str:
    return "duplicate" if score >= DUPLICATE else "similar"
