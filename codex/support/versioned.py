"""Stored files that carry the version of their format."""

import re
from pathlib import Path
from typing import TypeVar

import msgspec

from codex.errors import InputError
from codex.support.disk import replace_file
from codex.support.text import read_text

MAX_STORED_BYTES = 256 * 2**20

T = TypeVar("T")


class VersionError(InputError):
    """A file in a format that this codex does not read. It must not be written over."""


class _Versioned(msgspec.Struct):
    version: int


def check_version(found: object, version: int, file: str | None, line: int | None = None) -> None:
    """Refuse all but the formats 1 to `version`. `found` may be a number or text."""
    if str(found).removesuffix(".0") not in map(str, range(1, version + 1)):
        cause = f"this codex reads version {version}, not {found!s:.100}: upgrade it"
        raise VersionError(cause, file, line)


def parse_versioned(text: str | bytes, file: str, kind: type[T], version: int, cure: str = "") -> T:
    """A JSON object with a `version`. `kind` must fit every format up to that one."""
    try:
        check_version(msgspec.json.decode(text, type=_Versioned).version, version, file)
        return msgspec.json.decode(text, type=kind)
    except (ValueError, RecursionError) as error:
        data = text.encode() if isinstance(text, str) else text
        offset = re.search(r"\(byte (\d+)\)", str(error))
        line = data.count(b"\n", 0, int(offset[1])) + 1 if offset else None
        raise InputError(f"is damaged ({error}){cure and ': '}{cure}", file, line) from None


def read_versioned(path: Path, file: str, kind: type[T], version: int, cure: str = "") -> T:
    """`file` is its name in messages, and `cure` what to do if it is damaged."""
    return parse_versioned(read_text(path, file, MAX_STORED_BYTES), file, kind, version, cure)


def write_versioned(path: Path, content: object, version: int, mode: int | None = None) -> None:
    """Write a mapping, struct or dataclass whole or not at all, indented for diffs and merges."""
    encoded = msgspec.json.encode({"version": version} | msgspec.to_builtins(content))
    replace_file(path, msgspec.json.format(encoded, indent=2) + b"\n", mode)
