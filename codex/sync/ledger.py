"""The SQLite file that remembers what each source said. It can always be deleted."""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakSet

from codex.settings.approvals import ASKS_FOR_TRUST

LEDGER_VERSION = 1
_CACHE_KIB = 128 * 1024
_ROWS_A_STATEMENT = 100  # Old SQLite takes at most 999 values.


class SourceState(NamedTuple):
    loader: str
    name: str
    recipe: str = ""
    """The loader's version and settings when it was read."""
    stats: str = ""
    digest: str = ""
    parsed: int = 0
    """The batch of its last valid reading, or 0."""
    linked: int = 0
    fault: str | None = None
    link_fault: str | None = None


SourceKey = tuple[str, str]


class _Database(sqlite3.Connection):
    """SQLite stays locked after `close` while a query is unfinished, as in a kept traceback."""

    def __init__(self, path: Path | str) -> None:
        super().__init__(path, isolation_level=None, timeout=60)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor = self.cursor()
        self._cursors.add(cursor)
        return cursor.execute(sql, parameters)

    def close(self) -> None:
        while self._cursors:
            self._cursors.pop().close()
        super().close()


class Ledger:
    """Everything happens in one transaction, which `close` abandons unless it was committed."""

    def __init__(self, path: Path | None) -> None:
        """Open or make a ledger. With no path it is a temporary one."""
        self.db = _Database(path or "")
        try:
            self._prepare()
        except BaseException:
            self.db.close()
            raise

    @cached_property
    def sources(self) -> dict[SourceKey, SourceState]:
        return read_sources(self.db)

    def fact(self, key: str, default: object = None) -> Any:
        row = self.db.execute("SELECT value FROM facts WHERE key = ?", (key,)).fetchone()
        return default if row is None else row[0]

    def set_fact(self, key: str, value: object) -> None:
        if self.fact(key) != value:
            self.db.execute("REPLACE INTO facts VALUES (?, ?)", (key, value))

    def put(self, table: str, rows: Sequence[tuple[object, ...]]) -> None:
        """Insert or replace rows. Many to a statement take half the time of `executemany`."""
        whole = len(rows) - len(rows) % _ROWS_A_STATEMENT
        if rows:
            values = f"(?{', ?' * (len(rows[0]) - 1)})"
            statement = f"REPLACE INTO {table} VALUES {values}"
            several = statement + f", {values}" * (_ROWS_A_STATEMENT - 1)
            for first in range(0, whole, _ROWS_A_STATEMENT):
                chunk = rows[first : first + _ROWS_A_STATEMENT]
                self.db.execute(several, list(chain.from_iterable(chunk)))
            self.db.executemany(statement, rows[whole:])

    def files(self) -> list[str]:
        """The workspace's files when its sources were last linked."""
        return [path for path in self.fact("files", "").split("\0") if path]

    def set_files(self, files: list[str]) -> None:
        self.set_fact("files", "\0".join(files))

    def save_sources(self, states: Iterable[SourceState]) -> None:
        changed = [state for state in states if self.sources.get(state[:2]) != state]
        self.put("sources", changed)
        self.sources.update((state[:2], state) for state in changed)

    def forget_sources(self, keys: list[SourceKey]) -> None:
        self.db.executemany("DELETE FROM sources WHERE loader = ? AND name = ?", keys)
        for key in keys:
            del self.sources[key]

    def never_read(self) -> list[SourceKey]:
        query = "SELECT loader, name FROM sources WHERE parsed = 0 AND fault IS NULL"
        return self.db.execute(query).fetchall()

    def notices(self) -> list[str]:
        return [row[0] for row in self.db.execute("SELECT DISTINCT message FROM notices")]

    def commit(self) -> None:
        self.db.execute("COMMIT")

    def close(self) -> None:
        self.db.close()

    def _prepare(self) -> None:
        (version,) = self.db.execute("PRAGMA user_version").fetchone()
        if version not in (0, LEDGER_VERSION):
            raise sqlite3.DatabaseError(f"the ledger has version {version}")
        self.db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        self.db.execute("PRAGMA synchronous = NORMAL")
        if version == 0:
            schema = Path(__file__).with_suffix(".sql").read_text(encoding="utf-8")
            self.db.executescript(f"BEGIN; {schema} PRAGMA user_version = {LEDGER_VERSION}; COMMIT")
        self.db.execute("BEGIN")
        self.set_fact(ASKS_FOR_TRUST, 1)


def read_sources(db: sqlite3.Connection) -> dict[SourceKey, SourceState]:
    return {row[:2]: SourceState._make(row) for row in db.execute("SELECT * FROM sources")}


def peek_sources(path: Path) -> dict[SourceKey, SourceState]:
    """What a ledger knows, without changing it or waiting for a sync; nothing if it cannot say."""
    try:
        db = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=0)
        try:
            return read_sources(db)
        finally:
            db.close()
    except (sqlite3.Error, TypeError):
        return {}
