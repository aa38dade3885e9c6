"""What a question may do with the graph."""

import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any

from neo4j import graph, spatial, time

from codex.database.connection import QueryError, Row, Transaction, exhausting_memory_once
from codex.database.project import Project, ProjectState
from codex.database.results import Results

QUERY_SECONDS = 30.0

# Neo4j counts these as reads, but they reach outside the graph.
_REFUSED_OPERATORS = ("LoadCSV", "TerminateTransactions")
_REFUSED_PROCEDURES = ("dbms.kill", "dbms.security.", "dbms.setConfigValue", "apoc.")
_POSITION = re.compile(r"\(line (\d+), column (\d+) \(offset: \d+\)\)")
_PROFILE = re.compile(r"\A\s*PROFILE\b", re.IGNORECASE)


class Reader:
    """One attempt at a question. `$project` is bound in every query."""

    def __init__(self, project: Project, state: ProjectState) -> None:
        self.project = project
        self.state = state
        self.warnings: list[str] = []
        self.complete = True
        self.results = Results(project, state)
        self.link_results = Results(project, state, of_links=True)

    def rows(self, query: str, /, **parameters: Any) -> list[Row]:
        """Run a query in `cypher/`, named by its path without the extension."""
        return self.results.of((query, parameters), lambda: self.project.rows(query, **parameters))

    def scratch(self) -> AbstractContextManager[Transaction]:
        """A transaction for an analysis of several steps. What it writes is rolled back."""
        return self.project.scratch()

    def warn(self, message: str, *, incomplete: bool = False) -> None:
        """Say what the answer leaves out."""
        self.warnings.append(message)
        self.complete &= not incomplete

    def untrusted_rows(
        self, text: str, parameters: Mapping[str, Any], seconds: float = QUERY_SECONDS
    ) -> list[Row]:
        """Run a user's Cypher, read-only and for a limited time. Values come back as JSON."""

        @exhausting_memory_once()
        def run(transaction: Transaction) -> list[Row]:
            explained = transaction.summary(f"EXPLAIN\n{_PROFILE.sub('', text)}", parameters)
            if explained.query_type != "r":
                raise QueryError("only queries that read are allowed: the files are the truth")
            _refuse_side_effects(explained.plan or {})
            return transaction.run(text, parameters)

        try:
            return [_as_json(row) for row in self.project.read(run, seconds)]
        except (OverflowError, TypeError, UnicodeError) as error:
            raise QueryError(f"Neo4j cannot be sent that parameter: {error}") from error
        except QueryError as error:
            raise QueryError(_POSITION.sub(_before_explain, str(error))) from error


def _before_explain(position: re.Match[str]) -> str:
    return f"(line {max(1, int(position[1]) - 1)}, column {position[2]})"


def _refuse_side_effects(plan: dict[str, Any]) -> None:
    for step in _steps(plan):
        operator = step.get("operatorType", "").partition("@")[0]
        details = str(step.get("args", {}).get("Details", ""))
        if operator in _REFUSED_OPERATORS:
            raise QueryError(f"{operator} is not allowed: a query may only read the graph")
        if operator == "ProcedureCall" and details.startswith(_REFUSED_PROCEDURES):
            name = details.partition("(")[0]
            raise QueryError(f"{name} is not allowed: a query may only read the graph")


def _steps(plan: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield plan
    for child in plan.get("children", ()):
        yield from _steps(child)


def _as_json(value: Any) -> Any:
    match value:
        case str() | int() | float() | None:
            return value
        case graph.Node():
            properties = {key: item for key, item in value.items() if key != "embedding"}
            return {**_as_json(properties), "labels": sorted(value.labels)}
        case graph.Relationship():
            source, target = (node.get("id") if node else None for node in value.nodes)
            return {**_as_json(dict(value)), "type": value.type, "source": source, "target": target}
        case graph.Path():
            return {"nodes": _as_json(value.nodes), "relationships": _as_json(value.relationships)}
        case time.Date() | time.Time() | time.DateTime() | time.Duration():
            return value.iso_format()
        case dict():
            return {key: _as_json(item) for key, item in value.items()}
        case list() | tuple() | spatial.Point():
            return [_as_json(item) for item in value]
    return str(value)
