"""LSIF dumps, versions 0.4 to 0.6.

A dump is a graph of every range, in no order that can be relied on. So its few relevant edges go
to a scratch SQLite file and are joined there, and memory does not grow with the dump.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from codex.model.generated import make
from codex.sources.base import Parsed
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.index import source_files
from codex.sources.feeds.native import shown

_BUFFERED_ROWS = 10_000
_EDGES = {
    "contains": "contains",
    "next": "next",
    "textDocument/definition": "definition",
    "item": "item",
}
_ROOTS = {"metaData": "projectRoot", "group": "rootUri", "source": "workspaceRoot"}

_DANGLING = """
    SELECT line, iif(tail IN vertex, head, tail) FROM {edges}
    WHERE tail NOT IN vertex OR head NOT IN vertex ORDER BY line LIMIT 1
"""
_HOMELESS_DEFINITION = """
    SELECT item.line, item.head FROM definition JOIN item ON item.tail = definition.head
    WHERE item.head NOT IN (SELECT head FROM contains) ORDER BY item.line LIMIT 1
"""
# UNION drops repeated rows, which also ends a loop of `next` edges.
_USES = """
    WITH RECURSIVE reached (document, vertex) AS (
        SELECT tail, head FROM contains
        UNION
        SELECT document, next.head FROM reached JOIN next ON next.tail = vertex
        WHERE vertex NOT IN (SELECT tail FROM definition)
    ), home AS MATERIALIZED (
        SELECT DISTINCT item.tail AS result, contains.tail AS document
        FROM item JOIN contains USING (head) WHERE item.tail IN (SELECT head FROM definition)
    )
    SELECT DISTINCT reached.document, home.document
    FROM reached JOIN definition ON definition.tail = vertex JOIN home ON result = definition.head
    WHERE NOT EXISTS (
        SELECT 1 FROM home AS own
        WHERE own.result = definition.head AND own.document = reached.document
    )
"""


def read(feed: Feed) -> Iterator[Parsed]:
    with closing(sqlite3.connect("")) as db:
        dump = _Dump(feed, db)
        try:
            dump.take_in()
            dump.check()
            uses = db.execute(_USES).fetchall()
        except sqlite3.OperationalError as error:
            raise feed.fault(f"cannot be joined in the temporary folder: {error}") from None
    files = yield from source_files(feed, dump.root, dump.languages)
    ids = {vertex: files[uri] for vertex, uri in dump.documents.items() if uri in files}
    pairs = {(ids[user], ids[home]) for user, home in uses if user in ids and home in ids}
    yield from (make.relationship(a, "REFERENCES", b) for a, b in sorted(pairs) if a != b)


class _Dump:
    def __init__(self, feed: Feed, db: sqlite3.Connection) -> None:
        self.root: str | None = None
        self.documents: dict[str, str] = {}
        self.languages: dict[str, str] = {}
        self._feed = feed
        self._db = db
        self._rows: dict[str, list[tuple[object, ...]]] = defaultdict(list)
        self._unended: dict[str, tuple[int, str]] = {}

    def take_in(self) -> None:
        self._db.execute("CREATE TABLE vertex (id TEXT PRIMARY KEY) WITHOUT ROWID")
        for table in _EDGES.values():
            self._db.execute(f"CREATE TABLE {table} (tail TEXT, head TEXT, line INTEGER)")
        with self._feed.json() as cursor:
            for count, element in enumerate(cursor.records(), 1):
                try:
                    self._add(element, cursor.line)
                except ValueError as error:
                    raise self._feed.fault(f"invalid LSIF: {error}", cursor.line) from None
                if count % _BUFFERED_ROWS == 0:
                    self._flush()
        self._flush()
        for table in _EDGES.values():
            column = "head" if table == "contains" else "tail"
            self._db.execute(f"CREATE INDEX by_{table} ON {table} ({column})")

    def check(self) -> None:
        for line, scope in reversed(self._unended.values()):
            raise self._feed.fault(f"is cut off: the {scope} that begins here never ends", line)
        for table in _EDGES.values():
            for line, vertex in self._db.execute(_DANGLING.format(edges=table)):
                cause = f"this edge names the vertex {shown(vertex)}, which the dump lacks"
                raise self._feed.fault(f"invalid LSIF: {cause}", line)
        for line, vertex in self._db.execute(_HOMELESS_DEFINITION):
            cause = f"no document contains the definition {shown(vertex)}"
            raise self._feed.fault(f"is cut off or inconsistent: {cause}", line)

    def _add(self, element: Any, line: int) -> None:
        kind = element.get("type") if isinstance(element, dict) else None
        if kind not in ("vertex", "edge"):
            raise ValueError("an element must be an object whose `type` is vertex or edge")
        label = str(element.get("label"))
        if kind == "vertex":
            self._add_vertex(label, element, line)
        elif label in _EDGES and (label != "item" or element.get("property") != "references"):
            heads = element.get("inVs")
            tail = _id(element.get("outV"), "outV")
            for head in heads if isinstance(heads, list) else [element.get("inV")]:
                self._rows[_EDGES[label]].append((tail, _id(head, "inV"), line))

    def _add_vertex(self, label: str, vertex: dict[str, Any], line: int) -> None:
        vertex_id = _id(vertex.get("id"), "id")
        self._rows["vertex"].append((vertex_id,))
        if label == "document":
            if not isinstance(uri := vertex.get("uri"), str) or not uri:
                raise ValueError("a document needs a `uri`")
            self.documents[vertex_id] = uri
            self.languages[uri] = str(vertex.get("languageId") or "")
        elif label == "$event" and vertex.get("kind") == "begin":
            self._unended[str(vertex.get("data"))] = line, str(vertex.get("scope"))[:20]
        elif label == "$event":
            self._unended.pop(str(vertex.get("data")), None)
        elif label in _ROOTS and isinstance(root := vertex.get(_ROOTS[label]), str):
            self.root = self.root or root

    def _flush(self) -> None:
        for table, rows in self._rows.items():
            values = "?" if table == "vertex" else "?, ?, ?"
            self._db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({values})", rows)
        self._rows.clear()


def _id(given: object, key: str) -> str:
    if type(given) is int:
        return str(given)
    if type(given) is not str or not given.isprintable():
        raise ValueError(f"`{key}` must be a number or text, not {shown(given)}")
    return given
