"""Bytes to text."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any

from codex.errors import InputError
from codex.support.conflicts import refuse_conflicts

MAX_TEXT_BYTES = 16 * 2**20

# Latin-1 takes the five bytes that Windows-1252 leaves undefined, so that any bytes have an answer.
_LEGACY = {"cp1252": "Windows-1252", "latin_1": "Latin-1"}
_ENCODINGS = ["utf_8", "utf_16", "utf_32", *_LEGACY]
_MISREAD_MARKS = {"ï»¿": "utf-8", "ÿþ": "utf-16 or utf-32", "þÿ": "utf-16", "\0\0þÿ": "utf-32"}
_CONTINUATION = re.compile(rb"[\x80-\xbf\n]")

_guesses: ContextVar[dict[str | None, str]] = ContextVar("guesses")


class NotTextError(InputError):
    """Bytes that hold NUL characters."""


@contextmanager
def noting_guesses() -> Iterator[dict[str | None, str]]:
    """Collect, by file, a warning for each text that is read meanwhile and is not Unicode."""
    token = _guesses.set({})
    try:
        yield _guesses.get()
    finally:
        _guesses.reset(token)


def text_and_encoding(data: bytes, file: str | None = None) -> tuple[str, str]:
    """The text with its own line ends, and the codec that writes it back."""
    from charset_normalizer import from_bytes

    # With no sample to score, short or odd UTF-8 cannot lose to a likelier-looking misreading.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )[0]
    text = str(match)
    if legacy := _LEGACY.get(match.encoding):
        for mark, declared in _MISREAD_MARKS.items():
            if text.startswith(mark):
                raise InputError(f"is cut off or not valid {declared}", file)
        _guesses.get({})[file] = f"is not UTF-8, so it was read as {legacy}: save it as UTF-8"
    return text, "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding


def decode(data: bytes, file: str | None = None) -> str:
    """Read UTF-8, marked UTF-16 or UTF-32, or Windows-1252. Lines end in `\\n`."""
    text = text_and_encoding(data, file)[0]
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise NotTextError("holds NUL bytes, so it is not text: save it as UTF-8", file, line)
    return with_plain_line_ends(text)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(
    path: Path | str,
    file: str | None = None,
    limit: int = MAX_TEXT_BYTES,
    *,
    keep_conflicts: bool = False,
) -> str:
    """Read a text file of at most `limit` bytes. `file` is its name in messages.

    A file with a merge conflict is refused, since a parser might believe one side of it.
    """
    file = file or str(path)
    try:
        with open(path, "rb") as stream:
            # Asking for the limit at once would allocate it for every small file.
            data = stream.read(min(2**16, limit + 1))
            if len(data) == 2**16:
                data += stream.read(limit + 1 - len(data))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file) from None
    if len(data) > limit:
        raise InputError(f"is larger than the limit of {limit / 2**20:g} MiB", file)
    text = decode(data, file)
    if not keep_conflicts:
        refuse_conflicts(text, file)
    return text


def json_in_pieces(
    stream: "io.BufferedReader[Any]", file: str
) -> tuple[io.TextIOWrapper, Callable[[int], str]]:
    """JSON that may not fit in memory: its text, and a function that reads the next piece of it.

    JSON has a rule of its own for UTF-16 and UTF-32, which needs no byte order mark.
    """
    text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4]))
    return text, partial(_piece, stream, file) if text.encoding == "utf-8" else text.read


def _piece(stream: "io.BufferedReader[Any]", file: str, size: int) -> str:
    """About `size` bytes as text, ending in the middle of no character or line end."""
    data = stream.read(size)
    while len(data) < size + 4 and _CONTINUATION.match(stream.peek(1)):
        data += stream.read(1)
    return with_plain_line_ends(text_and_encoding(data, file)[0])
