"""Stores what loaders give, a batch at a time, and notes what that leaves to be folded again."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator

import msgspec

from codex.errors import InputError, located
from codex.model.privacy import public
from codex.model.records import RELATIONSHIP, Record
from codex.model.validation import InvalidRecordError, WrongEndsError, validated
from codex.sources.base import Draft, Notice, Offer, Parsed
from codex.sync.ledger import Ledger

WITHHELD = (
    "facility hosts, paths and versions were not sent, because this is not the local server; "
    "to send them, set `send_private = true` under [database] in codex.toml"
)

_TABLES = ("drafts", "notices", "offers", "lookups", "entity_claims", "link_claims")
_BUFFERED_ROWS = 20_000
_LARGE_DRAFT_BYTES = 4096
_BATCHES_NOT_HELD = (
    "SELECT parsed FROM sources UNION SELECT linked FROM sources EXCEPT SELECT batch FROM held"
)
_LINK = "source, relation, target, label"


class Claims:
    def __init__(self, ledger: Ledger, withhold_private: bool) -> None:
        self._ledger = ledger
        self._db: sqlite3.Connection = ledger.db
        self._withhold_private = withhold_private
        self._buffers: dict[str, list[tuple[object, ...]]] = defaultdict(list)
        self._first_batch = self._next_batch = int(ledger.fact("next_batch", 1))
        self._began_empty = self._first_batch == 1
        self._retired: list[int] = []
        for table in ("held", "released"):
            self._db.execute(f"CREATE TEMP TABLE {table} (batch INTEGER PRIMARY KEY)")
        self._db.execute("CREATE TEMP TABLE dirty_entities (id TEXT PRIMARY KEY) WITHOUT ROWID")
        self._db.execute(
            "CREATE TEMP TABLE dirty_links (source TEXT, relation TEXT, target TEXT, label TEXT,"
            f" PRIMARY KEY ({_LINK})) WITHOUT ROWID"
        )

    def add_batch(self, name: str, items: Iterable[Parsed], lookups: Iterable[str] = ()) -> int:
        """Store all of `items`, or after an `InputError` none. `lookups` is read afterwards."""
        batch, self._next_batch = self._next_batch, self._next_batch + 1
        try:
            for item in items:
                if isinstance(item, dict):
                    self._add_record(batch, name, item)
                else:
                    self._add_other(batch, name, item)
        except BaseException as error:
            self.retire(batch)
            if isinstance(error, InvalidRecordError):
                raise InputError(str(error), *error.place(name)) from error
            raise
        for key in lookups:
            self._insert("lookups", (batch, _storable(key)))
        return batch

    def retire(self, *batches: int) -> None:
        """Have batches removed by the next `settle`."""
        self._retired += filter(None, batches)

    def hold(self, batches: Iterable[int]) -> None:
        """Keep the claims of batches out of the graph during this sync."""
        self._db.executemany("INSERT OR IGNORE INTO held VALUES (?)", zip(batches))

    def release(self, batches: Iterable[int]) -> None:
        """Have batches written that an earlier sync held."""
        self._db.executemany("INSERT OR IGNORE INTO released VALUES (?)", zip(batches))
        self._mark_dirty("batch IN released")

    def settle(self) -> set[str]:
        """Apply what was added and retired. Gives the keys whose offers now differ."""
        for table in self._buffers:
            self._flush(table)
        self._db.execute("CREATE TEMP TABLE retired (batch INTEGER PRIMARY KEY)")
        self._db.executemany("INSERT OR IGNORE INTO retired VALUES (?)", zip(self._retired))
        old, new = "batch IN retired", f"batch >= {self._first_batch}"
        withdrawn = self._offers(f"{old} AND NOT {new}")
        self._mark_dirty(f"{old} AND NOT {new}")
        for table in _TABLES:
            self._db.execute(f"DELETE FROM {table} WHERE {old}")
        self._mark_dirty(new)
        changed = {key for key, _ in withdrawn ^ self._offers(new)}
        self._db.execute("DROP TABLE retired")
        self._ledger.set_fact("next_batch", self._next_batch)
        self._first_batch, self._retired = self._next_batch, []
        return changed

    def mark_all_dirty(self) -> None:
        if not self._began_empty:  # Or else every claim is new, and marked already.
            self._mark_dirty(f"batch IN ({_BATCHES_NOT_HELD})")
        self._db.execute("INSERT OR IGNORE INTO dirty_entities SELECT id FROM entities")
        self._db.execute(f"INSERT OR IGNORE INTO dirty_links SELECT {_LINK} FROM links")

    def drafts(self, batch: int) -> Iterator[object]:
        for (data,) in self._db.execute("SELECT data FROM drafts WHERE batch = ?", (batch,)):
            yield msgspec.json.decode(data)

    def drafted_since(self, batch: int) -> set[int]:
        rows = self._db.execute("SELECT DISTINCT batch FROM drafts WHERE batch >= ?", (batch,))
        return {row[0] for row in rows}

    def askers(self, keys: Iterable[str]) -> set[int]:
        """The batches that looked up any of `keys`."""
        query = "SELECT batch FROM lookups WHERE key = ?"
        return {row[0] for key in keys for row in self._db.execute(query, (key,))}

    def offered(self, key: str) -> tuple[str, ...]:
        query = "SELECT DISTINCT value FROM offers WHERE key = ? ORDER BY value"
        return tuple(row[0] for row in self._db.execute(query, (_storable(key),)))

    def _add_other(self, batch: int, name: str, item: object) -> None:
        if isinstance(item, Draft):
            data = msgspec.json.encode(item.data, enc_hook=str)
            self._insert("drafts", (batch, data))
            if len(data) > _LARGE_DRAFT_BYTES:
                self._flush("drafts")
        elif isinstance(item, Offer):
            self._insert("offers", (batch, _storable(item.key), _storable(item.value)))
        elif isinstance(item, Notice):
            self._insert("notices", (batch, _storable(located(item.message, name, item.line))))
        else:
            raise TypeError(f"a loader gave {item!r}, which is no record")

    def _add_record(self, batch: int, name: str, record: Record) -> None:
        try:
            data = validated(record)
        except WrongEndsError as error:
            self._add_other(batch, name, Notice(error.notice, error.place(name)[1]))
            return
        if self._withhold_private and (shared := public(record)) is not record:
            if (batch, WITHHELD) not in self._buffers["notices"][-1:]:
                self._insert("notices", (batch, WITHHELD))
            if shared is None:
                return
            data = msgspec.json.encode(shared)
        blob = bytearray(data)  # sqlite3 searches for an adapter for every `bytes`.
        if record["type"] == RELATIONSHIP:
            source, target, label = record["source"], record["target"], record.get("label") or ""
            self._insert("link_claims", (batch, source, record["relation"], target, label, blob))
        else:
            self._insert("entity_claims", (batch, record["id"], blob))

    def _insert(self, table: str, row: tuple[object, ...]) -> None:
        rows = self._buffers[table]
        rows.append(row)
        if len(rows) >= _BUFFERED_ROWS:
            self._flush(table)

    def _flush(self, table: str) -> None:
        self._ledger.put(table, self._buffers[table])
        self._buffers[table].clear()

    def _offers(self, where: str) -> set[tuple[str, str]]:
        return set(self._db.execute(f"SELECT key, value FROM offers WHERE {where}"))

    def _mark_dirty(self, where: str) -> None:
        where = f"({where}) AND batch NOT IN held"
        # The ends too: an entity that is only mentioned lives while a relationship touches it.
        for column, table in (("id", "entity"), ("source", "link"), ("target", "link")):
            self._db.execute(
                f"INSERT OR IGNORE INTO dirty_entities SELECT {column} FROM {table}_claims"
                f" WHERE {where}"
            )
        self._db.execute(
            f"INSERT OR IGNORE INTO dirty_links SELECT {_LINK} FROM link_claims WHERE {where}"
        )


def _storable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
