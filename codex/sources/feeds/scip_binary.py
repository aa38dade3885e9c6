"""SCIP as indexers write it: one protobuf message, read a top-level field at a time."""

from collections.abc import Iterator
from contextlib import closing
from typing import IO, Any

from google.protobuf.message import DecodeError

from codex.sources.base import Parsed
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.scip import DEFINITION, Index
from codex.sources.feeds.scip_messages import message

MAX_DOCUMENT_BYTES = 64 * 2**20

_METADATA, _DOCUMENTS = 1, 2
_VARINT, _SIZED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}


def read(feed: Feed) -> Iterator[Parsed]:
    with closing(Index(feed)) as index:
        _fill(index, feed)
        yield from index.records()


def _fill(index: Index, feed: Feed) -> None:
    with feed.binary() as stream:
        fields = _Fields(stream)
        try:
            for number, content in fields:
                if number == _METADATA:
                    index.root = message("Metadata").FromString(content).project_root or index.root
                elif number == _DOCUMENTS:
                    document = message("Document").FromString(content)
                    if not document.relative_path:
                        raise DecodeError("a document has no path")
                    index.add(document.relative_path, document.language, _occurrences(document))
        except EOFError:
            cause = f"it is cut off in the part that starts at byte {fields.start:,}"
            raise feed.fault(f"invalid SCIP: {cause}") from None
        except DecodeError as error:
            raise feed.fault(f"invalid SCIP at byte {fields.start:,}: {error}") from None


def _occurrences(document: Any) -> Iterator[tuple[str, int, int | None]]:
    for occurrence in document.occurrences:
        roles = occurrence.symbol_roles
        yield occurrence.symbol, roles, _line(occurrence) if roles & DEFINITION else None


def _line(occurrence: Any) -> int | None:
    for typed in ("single_line_range", "multi_line_range"):
        if occurrence.HasField(typed):
            return int(getattr(occurrence, typed).line) + 1
    return occurrence.range[0] + 1 if occurrence.range else None


class _Fields:
    def __init__(self, stream: IO[bytes]) -> None:
        self.start = 0
        self._stream = stream
        self._position = 0

    def __iter__(self) -> Iterator[tuple[int, bytes]]:
        while first := self._stream.read(1):
            self.start, self._position = self._position, self._position + 1
            number, wire_type = divmod(self._varint(first), 8)
            if number and wire_type == _SIZED:
                yield number, self._take(self._varint(self._take(1)))
            elif number > _DOCUMENTS and wire_type == _VARINT:
                self._varint(self._take(1))
            elif number > _DOCUMENTS and wire_type in _FIXED_SIZES:
                self._take(_FIXED_SIZES[wire_type])
            else:
                raise DecodeError("this is no field of an index")

    def _varint(self, first: bytes) -> int:
        value, byte = 0, first[0]
        for shift in range(0, 70, 7):
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
            byte = self._take(1)[0]
        raise DecodeError("a number is too long")

    def _take(self, size: int) -> bytes:
        if size > MAX_DOCUMENT_BYTES:
            raise DecodeError(f"a part is larger than the limit of {MAX_DOCUMENT_BYTES >> 20} MiB")
        content = self._stream.read(size)
        if len(content) < size:
            raise EOFError
        self._position += size
        return content
