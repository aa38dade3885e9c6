"""Counts work in database hits, which a busy machine does not change."""

from contextlib import contextmanager
from unittest.mock import patch

from codex.database.connection import Transaction
from codex.database.queries import cypher
from codex.database.results import Results


@contextmanager
def database_hits():
    """Gives a list that gains the hits of each query that is run, apart from the store's own."""
    plain, hits = Transaction.rows, []

    def profiled(transaction, query, /, **parameters):
        if query.startswith("internal/store/"):
            return plain(transaction, query, **parameters)
        result = transaction._inner.run(f"PROFILE {cypher(query)}", transaction._bound | parameters)
        found = [dict(record) for record in result]
        hits.append(_total(result.consume().profile))
        return found

    uncached = patch.object(Results, "of", lambda results, question, ask: ask())
    with patch.object(Transaction, "rows", profiled), uncached:
        yield hits


def _total(step):
    return step.get("dbHits", 0) + sum(map(_total, step.get("children", ())))
