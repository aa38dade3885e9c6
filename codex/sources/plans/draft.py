"""What one plan or task file says, before any id is known."""

from typing import Any, Literal

from msgspec import Struct

from codex.model.generated.vocabulary import Relation

TargetKind = Literal["id", "work", "feature", "wiki link", "path if present", "at facility"]


class Edge(Struct, array_like=True):
    """An arrow from the file's plan or task."""

    relation: Relation
    kind: TargetKind
    """`target` is an id, or else the user's name for something of this kind."""
    target: str
    line: int
    confidence: float | None = None
    action: str | None = None


class Feature(Struct, array_like=True):
    number: str
    slots: dict[str, Any]


class Document(Struct, array_like=True):
    kind: Literal["plan", "agent"]
    folder: str
    slots: dict[str, Any]
    edges: list[Edge]
    features: list[Feature]
