"""One project's part of the database, and the node that says what state it is in."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

from codex.database.connection import Connection, DuplicateError, Row, Transaction
from codex.database.migrations import migrate
from codex.errors import CodexError
from codex.model.ids import iri_prefix

T = TypeVar("T")


class ProjectState(msgspec.Struct, frozen=True):
    """The properties of a `Project` node."""

    name: str
    token: str = ""
    """Changes with every sync that writes. Empty until the first."""
    amended: str = ""
    """Changes with every write that is no sync, such as of vectors."""
    writing: bool = False
    owner_host: str = ""
    owner_machine: str = ""
    owner_path: str = ""
    digest: str = ""
    """Of the sources that the graph was made from."""
    synced_at: str = ""
    sources: int = 0
    waiting: int = 0
    """How many of them a hurried sync left unread."""
    unreadable: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()
    shared_pattern: str = ""
    """Matches the paths of the files that everybody appends to, which `shared` has as globs."""
    worktree_of: str = ""
    """If the owner is a linked worktree, its repository's common folder."""
    states_token: str = ""
    """The last token under which tasks had a `state`. An older codex leaves it behind."""
    links_tokens: tuple[str, ...] = ()
    """The first and the last token under which the links between files were as they are."""

    @property
    def links_token(self) -> str:
        """Changes with the links between files. An older codex may have changed them unsaid."""
        return self.links_tokens[0] if self.links_tokens[1:] == (self.token,) else self.token


class DisplacedError(CodexError):
    code = "displaced"

    def __init__(self, project: str) -> None:
        super().__init__(f"another command began to write project `{project}`: run this one again")


class Project:
    """Every query that goes through here has `$project` bound."""

    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        self.name = name
        self.prefix = iri_prefix(name)
        self.amendments = 0

    def state(self) -> ProjectState:
        found = [x for x in self.rows("internal/store/project_state") if "name" in x["state"]]
        if not (found and self.connection.is_migrated):
            migrate(self.connection)  # A project that vanished may mean a wiped database.
            self.connection.is_migrated = True
        return (
            msgspec.convert(found[0]["state"], ProjectState) if found else ProjectState(self.name)
        )

    def rows(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.read(lambda tx: tx.rows(query, **parameters))

    def read(self, work: Callable[[Transaction], T], timeout: float | None = None) -> T:
        return self.connection.read(work, timeout, project=self.name)

    def write(self, work: Callable[[Transaction], T], token: str | None) -> T:
        """Write under the project's lock, provided that its token, if one is given, still holds."""

        def guarded(transaction: Transaction) -> T:
            self._lock(transaction, token)
            return work(transaction)

        return self.connection.write(guarded, project=self.name)

    def amend(self, work: Callable[[Transaction], object], token: str | None = None) -> None:
        """Write what no source claims. The token stays, so no sync takes it for another's work."""

        def marked(transaction: Transaction) -> None:
            work(transaction)
            state = {"amended": os.urandom(12).hex()}
            transaction.rows("internal/store/set_project_state", state=state)

        self.amendments += 1
        self.write(marked, token)

    def append(self, work: Callable[[Transaction], T], token: str) -> T:
        """Like `write`, but checks the token last, so the server gets two batches at once.

        Work that touches existing nodes must begin with the lock itself, or it can deadlock.
        """

        def guarded(transaction: Transaction) -> T:
            result = work(transaction)
            self._lock(transaction, token)
            return result

        try:
            return self.connection.write(guarded, project=self.name)
        except DuplicateError:
            self.write(lambda _: None, token)  # A writer that took over explains it better.
            raise

    @contextmanager
    def scratch(self) -> Iterator[Transaction]:
        """A transaction under the project's lock, whose writes are rolled back."""
        with self.connection.rolled_back(project=self.name) as transaction:
            self._lock(transaction, None)
            yield transaction

    def begin_writing(self, seen: ProjectState, **changes: Any) -> str:
        """Mark the graph as half written, unless it moved on from `seen`. Gives the new token."""
        if not seen.token:
            self.connection.write(
                lambda tx: tx.rows("internal/store/ensure_project"), project=self.name
            )
        token = os.urandom(12).hex()
        self.set_state(seen.token, token=token, writing=True, **changes)
        return token

    def set_state(self, held_token: str, /, **changes: Any) -> None:
        self.write(
            lambda tx: tx.rows("internal/store/set_project_state", state=changes), held_token
        )

    def drop(self) -> None:
        """Remove the project from the database. The next sync would make it again."""
        token = self.begin_writing(self.state())
        self.connection.run_in_batches("internal/store/drop_relationships", prefix=self.prefix)
        self.connection.run_in_batches("internal/store/drop_entities", prefix=self.prefix)
        self.write(lambda tx: tx.rows("internal/store/drop_project"), token)

    def _lock(self, transaction: Transaction, token: str | None) -> None:
        held = transaction.rows("internal/store/lock_project")
        if token is not None and held != [{"token": token}]:
            raise DisplacedError(self.name)


def all_projects(connection: Connection) -> list[ProjectState]:
    rows = connection.read(lambda tx: tx.rows("internal/store/projects"))
    # One that is dropped while it is read comes back without properties.
    return [msgspec.convert(row["state"], ProjectState) for row in rows if "name" in row["state"]]
