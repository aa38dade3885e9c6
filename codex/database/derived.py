"""Writes what analyses derive: vectors, and the SIMILAR_TO that no source claims."""

from collections.abc import Sequence
from typing import NamedTuple

from codex.database.connection import Transaction
from codex.database.project import Project
from codex.model.rows import Properties

Vector = Sequence[float]


class Wording(NamedTuple):
    """What an entity's vector is made from."""

    id: str
    name: str
    text: str


class Quota(NamedTuple):
    """How many entities to embed at most, and the ids to begin with."""

    most_files: int = 2**30
    most_others: int = 2**30
    first: Sequence[str] = ()


def unembedded(project: Project, model: str, quota: Quota) -> tuple[list[Wording], int]:
    """Those within the quota, and the number of all."""
    (found,) = project.rows("internal/derived/unembedded", model=model, **quota._asdict())
    return [Wording(*entity) for entity in found["entities"]], found["total"]


def write_vectors(project: Project, model: str, vectors: Sequence[tuple[Wording, Vector]]) -> None:
    rows = [[*wording, vector] for wording, vector in vectors]
    project.amend(lambda tx: tx.rows("internal/derived/set_embeddings", rows=rows, model=model))


def is_embedded(project: Project, model: str, token: str) -> bool:
    """Whether every vector was in place when the graph was as `token` says."""
    return project.rows("internal/derived/embedded_at") == [{"mark": f"{model} {token}"}]


def mark_embedded(project: Project, model: str, token: str) -> None:
    mark = f"{model} {token}"
    project.amend(lambda tx: tx.rows("internal/derived/mark_embedded", mark=mark))


def replace_matches(
    project: Project,
    token: str,
    prefixes: Sequence[str],
    matches: list[tuple[str, str, Properties]],
) -> None:
    """Replace, at once, every derived SIMILAR_TO between ids with these prefixes."""

    def replace(transaction: Transaction) -> None:
        transaction.rows("internal/derived/clear_matches", prefixes=prefixes)
        transaction.rows("internal/derived/create_matches", rows=matches)

    project.amend(replace, token)
