"""Which classes each relationship may join."""

from collections.abc import Sequence
from functools import cache

from codex.model.generated.vocabulary import CLASSES_AT_ANY_END, ENDS_OF_RELATION, LABELS_OF_CLASS


@cache
def wrong_ends(relation: str, source: str, target: str) -> str | None:
    """Why the relationship cannot lead from one class to the other, if it cannot."""
    pairs = ENDS_OF_RELATION[relation]
    targets = [label for starts, ends in pairs if _fits(source, starts) for label in ends]
    if not targets:
        sources = [label for starts, _ in pairs for label in starts]
        return f"{relation} starts at {_one_of(sources)}, not at {source}"
    if not _fits(target, targets):
        return f"{relation} leads from {source} to {_one_of(targets)}, not to {target}"
    return None


def _fits(kind: str, labels: Sequence[str]) -> bool:
    return kind in CLASSES_AT_ANY_END or any(label in labels for label in LABELS_OF_CLASS[kind])


def _one_of(labels: list[str]) -> str:
    *others, last = dict.fromkeys(labels)
    return f"{', '.join(others)} or {last}" if others else last
