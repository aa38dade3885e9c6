"""What every question returns."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Answer(Generic[T_co]):
    """A result, with whatever codex could not see while finding it.

    `complete` is false when codex could not look somewhere that matters, such as a plan that cannot
    be read or a graph caught half written. A warning then gives the cause.
    """

    data: T_co
    warnings: tuple[str, ...] = ()
    complete: bool = True


def envelope(answer: Answer[Any]) -> dict[str, Any]:
    """A success as `--json`, the web routes and MCP give it."""
    return {
        "success": True,
        "complete": answer.complete,
        "warnings": list(answer.warnings),
        "data": answer.data,
    }
