"""The user's own Cypher."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from codex.database.reader import QUERY_SECONDS
from codex.errors import UsageError
from codex.session import Session
from codex.support.answer import Answer

_LONGEST_SECONDS = 86_400


@dataclass(frozen=True)
class QueryResult:
    rows: list[dict[str, Any]]


def query(
    session: Session,
    cypher: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    timeout: float = QUERY_SECONDS,
    sync: bool = True,
) -> Answer[QueryResult]:
    """Run a query that only reads. `$project` is bound, and there is no limit on rows."""
    if not cypher.strip():
        raise UsageError("the query is empty")
    if not 0 < timeout <= _LONGEST_SECONDS:
        raise UsageError("the time limit must be above zero and at most a day")
    return session.answer(
        lambda reader: QueryResult(reader.untrusted_rows(cypher, parameters or {}, timeout)),
        sync=sync,
    )
