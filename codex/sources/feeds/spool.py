"""Keeps a reading on disk, so that the sync after a `load` need not parse the feed again."""

import os
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import Any, TypeVar

from codex.sources.base import Parsed
from codex.sources.feeds.feed import Feed

T = TypeVar("T")

_HANDED_OVER: ContextVar[dict[object, "Spool"]] = ContextVar("readings")


class Spool:
    """Batches in a file that has no name, so only this process can have written them."""

    def __init__(self, folder: os.PathLike[str] | None = None) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._count = 0

    def add(self, batch: list[Any]) -> None:
        pickle.dump(batch, self._file, pickle.HIGHEST_PROTOCOL)
        self._count += 1

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        for _ in range(self._count):
            yield from pickle.load(self._file)

    def close(self) -> None:
        self._file.close()


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


@contextmanager
def handing_over(readings: Iterable[tuple[Feed, Spool]]) -> Iterator[None]:
    token = _HANDED_OVER.set({_identity(feed): spool for feed, spool in readings})
    try:
        yield
    finally:
        _HANDED_OVER.reset(token)


def already_read(feed: Feed) -> Iterable[Parsed] | None:
    """The reading that was handed over for this very file and these options, if there is one."""
    readings = _HANDED_OVER.get(None)
    return readings.get(_identity(feed)) if readings else None


def _identity(feed: Feed) -> object:
    stat = feed.path.stat()
    return feed.title, feed.options, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
