"""Transactions, with the driver's failures turned into ours."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from codex.database.endpoint import Endpoint, find_endpoint
from codex.database.queries import cypher
from codex.errors import CodexError, DatabaseError
from codex.support.progress import SILENT, Progress

T = TypeVar("T")
Row = dict[str, Any]
_Line = tuple[neo4j.Driver, Endpoint]

_CONNECT_SECONDS = 10
_LOCAL_CONNECT_SECONDS = 120
_RETRY_SECONDS = 10

# Without a handler, Python prints each of the driver's retries on standard error.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class QueryError(CodexError):
    """Neo4j refused a query, or it ran out of time or memory."""

    code = "bad_query"


class SchemaRaceError(DatabaseError):
    """Another command made the same constraint or index at the same moment."""


class DuplicateError(DatabaseError):
    """An entity that was to be created is there already."""


@contextmanager
def exhausting_memory_once() -> Iterator[None]:
    """Neo4j calls a lack of memory passing, so the driver would fill the heap again and again."""
    try:
        yield
    except exceptions.Neo4jError as error:
        if "OutOfMemory" in (error.code or ""):
            raise _out_of_memory(error) from error
        raise


class _Unprinted(list[Any]):
    """The driver prints every parameter for its log, even when that is off."""

    def __repr__(self) -> str:
        return f"<{len(self)} items>"


class Transaction:
    """Runs the queries in `cypher/` by name, with some parameters already bound."""

    def __init__(self, inner: neo4j.ManagedTransaction | neo4j.Transaction, bound: Row) -> None:
        self._inner = inner
        self._bound = bound

    def rows(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.run(cypher(query), parameters)

    def run(self, text: str, parameters: Mapping[str, Any]) -> list[Row]:
        given = {
            name: _Unprinted(value) if type(value) is list else value
            for name, value in parameters.items()
        }
        result = self._inner.run(text, self._bound | given)
        columns = result.keys()
        rows = [dict(zip(columns, row, strict=True)) for row in result]
        for value in given.values():
            if isinstance(value, _Unprinted):
                value.clear()  # The driver keeps it in a cycle, until the next full collection.
        return rows

    def summary(self, text: str, parameters: Mapping[str, Any]) -> neo4j.ResultSummary:
        """Run a query for its plan and counters, and discard its rows."""
        return self._inner.run(text, {**self._bound, **parameters}).consume()


class Connection:
    """Connects when first used, and again after the server was lost. Threads may share one.

    Each transaction has a driver to itself. A shared one frees a failed transaction's connection
    before rolling back, and if another thread takes it meanwhile, the real error is lost.
    """

    def __init__(self, progress: Progress = SILENT) -> None:
        self.progress = progress
        self._lock = threading.Lock()
        self._idle: list[_Line] = []
        self._last: Endpoint | None = None
        self.sessions = 0
        """How many times it has been used."""
        self.is_migrated = False
        # On a cluster, bookmarks make a read wait for this connection's earlier writes.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()

    def read(
        self, work: Callable[[Transaction], T], timeout: float | None = None, **bound: Any
    ) -> T:
        """Run `work` in a read transaction, again after a passing failure."""
        unit = neo4j.unit_of_work(timeout=timeout)(lambda tx: work(Transaction(tx, bound)))
        with self._session() as session:
            result: T = session.execute_read(unit)
            return result

    def write(self, work: Callable[[Transaction], T], **bound: Any) -> T:
        """Run `work` in a write transaction, again after a passing failure."""
        with self._session() as session:
            return session.execute_write(lambda tx: work(Transaction(tx, bound)))

    @contextmanager
    def rolled_back(self, **bound: Any) -> Iterator[Transaction]:
        """A transaction that may write and is never committed."""
        with self._session() as session:
            transaction = session.begin_transaction()
            try:
                yield Transaction(transaction, bound)
            finally:
                transaction.close()

    def run_in_batches(self, query: str, **parameters: Any) -> None:
        """Run a query that commits by itself, with `IN TRANSACTIONS`."""
        with self._session() as session:
            session.run(cypher(query), parameters).consume()

    def lost_its_server(self) -> bool:
        """Whether the local server that it last used has been stopped."""
        return bool(self._last and self._last.is_gone())

    def close(self) -> None:
        """Running transactions end first, and then close their own drivers."""
        with self._lock:
            idle, self._idle, self.is_migrated = self._idle, [], False
        for driver, _ in idle:
            driver.close()

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        with self._line() as (driver, endpoint):
            try:
                with driver.session(
                    database=endpoint.database, bookmark_manager=self._bookmarks, fetch_size=10_000
                ) as session:
                    yield session
            except (exceptions.Neo4jError, exceptions.DriverError) as error:
                if isinstance(error, exceptions.DriverError):
                    self.close()
                raise _explained(error, endpoint) from error

    @contextmanager
    def _line(self) -> Iterator[_Line]:
        with self._lock:
            self.sessions += 1
            home = self._idle
            while home and home[-1][1].is_gone():
                home.pop()[0].close()
            if home:
                line = home.pop()
            else:
                endpoint = self._last = find_endpoint(self.progress)
                with self.progress.task("Waiting for Neo4j to answer"):
                    line = _connect(endpoint), endpoint
        try:
            yield line
        finally:
            with self._lock:
                if home is self._idle:
                    home.append(line)
                else:
                    line[0].close()


def _connect(endpoint: Endpoint) -> neo4j.Driver:
    # A process that is known to run is slow, and not dead.
    patience = _LOCAL_CONNECT_SECONDS if endpoint.local_pid else _CONNECT_SECONDS
    try:
        driver = neo4j.GraphDatabase.driver(
            endpoint.uri,
            auth=(endpoint.username, endpoint.password) if endpoint.password else None,
            connection_timeout=patience,
            connection_acquisition_timeout=max(patience, 60),
            max_transaction_retry_time=_RETRY_SECONDS,
            notifications_min_severity=neo4j.NotificationMinimumSeverity.OFF,
            telemetry_disabled=True,
        )
    except (exceptions.ConfigurationError, ValueError) as error:
        raise DatabaseError(f"NEO4J_URI cannot be used: {error}") from error
    try:
        driver.verify_connectivity()  # Fails at once, where a transaction would keep retrying.
    except Exception as error:  # A stranger on the port raises the driver's private errors.
        driver.close()
        raise _explained(error, endpoint) from error
    return driver


def _out_of_memory(error: exceptions.Neo4jError) -> QueryError:
    return QueryError(
        f"the query ran out of memory on the server ({(error.message or '').rstrip('.')}). "
        "Make it hold less at once, or raise CODEX_GRAPH_NEO4J_HEAP and restart the server"
    )


def _explained(error: Exception, endpoint: Endpoint) -> CodexError:
    if not isinstance(error, exceptions.Neo4jError):
        cause = str(error).partition("\n")[0].rstrip(":.")
        return DatabaseError(f"cannot reach Neo4j at {endpoint.uri}: {cause}. Try `codex doctor`")
    code = error.code or ""
    if isinstance(error, exceptions.AuthError) or "AuthenticationRateLimit" in code:
        return DatabaseError(
            f"Neo4j at {endpoint.uri} refused the password of `{endpoint.username}`: "
            "check NEO4J_USERNAME and NEO4J_PASSWORD, or try `codex doctor`"
        )
    if ".Schema." in code and code.endswith("AlreadyExists"):
        return SchemaRaceError(error.message or code)
    if "ConstraintValidationFailed" in code:
        return DuplicateError(f"{error.message}. Run `codex sync` again")
    if "DatabaseNotFound" in code:
        return DatabaseError(f"{error.message} Check NEO4J_DATABASE")
    if "TransactionTimedOut" in code:
        return QueryError("the query ran past its time limit")
    if "OutOfMemory" in code:
        return _out_of_memory(error)
    if "DatabaseUnavailable" in code:
        return DatabaseError(
            f"Neo4j at {endpoint.uri} has stopped its database. If that lasts, restart the "
            "server: `codex db stop` does so for the local one"
        )
    if ".Statement." in code or ".Procedure." in code:
        return QueryError(error.message or code)
    return DatabaseError(
        f"Neo4j at {endpoint.uri} failed: {error.message or code} Try `codex doctor`"
    )
