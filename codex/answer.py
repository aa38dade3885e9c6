"""What every question returns."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Answer(Generic[T_co]):
    """A result, with whatever codex could not see while finding it.

    `complete` is false when a plan, feed, facility or graph file could not be read, or when the
    graph was caught half written.
    """

    data: T_co
    warnings: tuple[str, ...] = ()
    complete: bool = True
