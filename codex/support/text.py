"""Bytes to text."""

import codecs
from pathlib import Path

from codex.errors import InputError
from codex.support.conflicts import refuse_conflicts

MAX_TEXT_BYTES = 16 * 2**20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def marked_encoding(head: bytes) -> str | None:
    """The encoding that a byte order mark declares."""
    return next((name for mark, name in _MARKS if head.startswith(mark)), None)


def decode(data: bytes, file: str | None = None) -> str:
    """Read what the byte order mark says, else UTF-8, else Windows-1252. Lines end in `\\n`."""
    declared = marked_encoding(data)
    try:
        text = data.decode(declared or "utf-8")
    except UnicodeDecodeError as error:
        if declared:
            raise InputError(f"is cut off or not valid {error.encoding}", file) from None
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError("holds NUL bytes, so it is not text: save it as UTF-8", file, line)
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
