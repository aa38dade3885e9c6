"""Embeds only the texts that it has not seen. The model is loaded when there first is one."""

import hashlib
import sqlite3
from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from codex.analysis.embedding import model
from codex.support.disk import ignored_folder
from codex.support.progress import Progress

# The format's version is in the name, so a codex with another format never opens this one.
CACHE_FILE = "vectors-1.sqlite"
_SPARE_VECTORS = 1_000


class Embedder:
    """A cache that cannot be read or written costs time, and nothing else."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        model.require_extra()
        self._progress = progress
        self._cache = _open_cache(folder)

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        known = {text: vector for text in set(texts) if (vector := self._cached(text))}
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(new, model.encode(new, self._progress), strict=True))
            with suppress(sqlite3.Error), self._cache:
                rows = [(_key(text), known[text]) for text in new]
                self._cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
        return [array("f", known[text]).tolist() for text in texts]

    def prune(self, texts_in_use: Callable[[], Iterable[str]]) -> None:
        """Drop every other vector, each time that the cache has doubled."""
        with suppress(sqlite3.Error):
            (kept,) = self._cache.execute("PRAGMA user_version").fetchone()
            (size,) = self._cache.execute("SELECT count(*) FROM vectors").fetchone()
            if size <= 2 * kept + _SPARE_VECTORS:
                return
            wanted = set(map(_key, texts_in_use()))
            keys = self._cache.execute("SELECT key FROM vectors").fetchall()
            unused = [row for row in keys if row[0] not in wanted]
            with self._cache:
                self._cache.executemany("DELETE FROM vectors WHERE key = ?", unused)
            self._cache.execute(f"PRAGMA user_version = {size - len(unused)}")
            if unused:
                self._cache.execute("VACUUM")

    def close(self) -> None:
        self._cache.close()

    def _cached(self, text: str) -> bytes | None:
        with suppress(sqlite3.Error):
            query = "SELECT vector FROM vectors WHERE key = ? AND length(vector) = ?"
            for (vector,) in self._cache.execute(query, (_key(text), 4 * model.DIMENSIONS)):
                return bytes(vector)
        return None


def _key(text: str) -> bytes:
    return hashlib.blake2b(f"{model.MODEL}\0{text}".encode(), digest_size=16).digest()


def _open_cache(folder: Path) -> sqlite3.Connection:
    with suppress(OSError, sqlite3.Error):
        path = ignored_folder(folder) / CACHE_FILE
        try:
            return _connect(path)
        except sqlite3.DatabaseError as error:
            if not isinstance(error, sqlite3.OperationalError):  # Damaged, and not merely busy.
                path.unlink()
                return _connect(path)
    return _connect(":memory:")


def _connect(path: Path | str) -> sqlite3.Connection:
    cache = sqlite3.connect(path)
    try:
        cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
    except sqlite3.Error:
        cache.close()
        raise
    return cache
