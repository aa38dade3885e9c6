"""Weighted reciprocal rank fusion."""

from collections.abc import Mapping
from dataclasses import dataclass

from codex.analysis.search.channels import Hit
from codex.model.ids import class_of

RRF_K = 60


@dataclass(frozen=True)
class Contribution:
    """What one channel adds to a result's score: `weight / (60 + rank)`."""

    channel: str
    rank: int
    score: float
    detail: str


@dataclass(frozen=True)
class Found:
    id: str
    name: str
    score: float
    type: str
    explanation: tuple[Contribution, ...]
    weak: bool = False
    """It has no word of the text and is far from its meaning, as is what led to it."""
    path: str | None = None
    """The file that it is, or that it lies in."""
    line: int | None = None


def fuse(rankings: Mapping[str, list[Hit]], weights: Mapping[str, float]) -> list[Found]:
    """Hits that a channel scores alike share a rank, so the order of their ids decides nothing."""
    names: dict[str, str] = {}
    sure: set[str] = set()
    parts: dict[str, list[Contribution]] = {}
    for channel, hits in rankings.items():
        rank = 0
        for position, hit in enumerate(hits if weights[channel] else ()):
            if position == 0 or hit.score != hits[position - 1].score:
                rank = position + 1
            score = round(weights[channel] / (RRF_K + rank), 8)
            names[hit.id] = hit.name
            if not hit.weak:
                sure.add(hit.id)
            parts.setdefault(hit.id, []).append(Contribution(channel, rank, score, hit.detail))
    fused = [
        Found(
            entity_id,
            names[entity_id],
            round(sum(part.score for part in explanation), 8),
            class_of(entity_id) or "",
            tuple(explanation),
            weak=entity_id not in sure,
        )
        for entity_id, explanation in parts.items()
    ]
    return sorted(fused, key=lambda found: (-found.score, found.id))
