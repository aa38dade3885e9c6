"""A feed's file, opened as bytes or as JSON, through gzip where it is compressed."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from codex.errors import InputError
from codex.sources.feeds.cursor import Cursor
from codex.sources.feeds.options import FeedOptions
from codex.support.conflicts import conflicts_among
from codex.support.text import json_in_pieces

MAX_EXPANSION = 200
FREELY_EXPANDED_BYTES = 64 * 2**20

_GZIP_MARK = b"\x1f\x8b"
_ENDINGS = re.compile(r"(\.(gz|json|jsonl|ndjson|events?|stream|snapshot|txt))+$", re.IGNORECASE)


class Feed(NamedTuple):
    path: Path
    name: str
    """Its name in messages."""
    title: str
    """The name that its user gave the file."""
    options: FeedOptions

    def provider(self, declared: str | None) -> str:
        """Whose claims these are: `acme.json` and `acme.events.jsonl` are both acme's."""
        return self.options.provider or declared or _ENDINGS.sub("", self.title) or self.title

    def fault(self, cause: str, line: int | None = None) -> InputError:
        return InputError(cause, self.name, line)

    @contextmanager
    def binary(self) -> Iterator["io.BufferedReader[Any]"]:
        with open(self.path, "rb") as stream:
            if not stream.peek(2).startswith(_GZIP_MARK):
                yield stream
                return
            with io.BufferedReader(_Expanding(stream, self), 2**16) as expanded:
                yield expanded

    @contextmanager
    def json(self) -> Iterator[Cursor]:
        with self.binary() as stream:
            text, read = json_in_pieces(stream, self.name)
            try:
                yield Cursor(read, self.name)
            except InputError:
                # Markers are never valid JSON, so a sound feed is spared this second reading.
                for conflict in conflicts_among(_line_starts(text)) if text.seekable() else ():
                    raise conflict.fault(self.name) from None
                raise
            except UnicodeDecodeError:
                raise self.fault(f"is cut off or not valid {text.encoding}") from None


class _Expanding(io.RawIOBase):
    def __init__(self, compressed: IO[bytes], feed: Feed) -> None:
        self._compressed = compressed
        self._gzip = gzip.GzipFile(fileobj=compressed)
        self._feed = feed
        self._given = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._gzip.readinto(buffer)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            state = "cut off" if isinstance(error, EOFError) else f"damaged ({error})"
            place = f"at or before byte {self._compressed.tell():,}"
            raise self._feed.fault(f"its gzip data is {state} {place}") from None
        self._given += count
        if self._given > max(FREELY_EXPANDED_BYTES, MAX_EXPANSION * self._compressed.tell()):
            raise self._feed.fault(
                f"expands to more than the limit of {MAX_EXPANSION} times its size: "
                "if that is intended, decompress it first"
            )
        return count


def _line_starts(text: io.TextIOWrapper) -> Iterator[str]:
    """The start of each line from the top, since one line may be the whole of a large feed."""
    text.seek(0)
    text.reconfigure(errors="replace")
    starts_line = True
    while piece := text.readline(2**16):
        if starts_line:
            yield piece
        starts_line = piece.endswith("\n")
