"""Completes a graph that was written before tasks had a `state`, without reading any file."""

from codex.database.connection import Transaction
from codex.database.project import Project, ProjectState
from codex.model.ids import class_of
from codex.sources.plans.states import implied_slots


def upgraded(project: Project, state: ProjectState) -> ProjectState:
    """The token stays, so the graph's owner and its ledger are not disturbed."""
    if state.writing or state.states_token == state.token:
        return state

    def complete(transaction: Transaction) -> None:
        rows = [
            [work["id"], implied_slots(class_of(work["id"]) or "", work)]
            for work in transaction.rows("internal/store/work")[0]["work"]
        ]
        transaction.rows("internal/store/complete_work", rows=rows, token=state.token)

    project.amend(complete)
    return project.state()
