"""A facility's file names are bytes. Here they become text, and bytes again."""

import getpass
import os
import re
import shlex

from codex.errors import UsageError
from codex.settings import Settings
from codex.sources.facilities.config import Config
from codex.sources.facilities.values import MAX_NAME_LENGTH, remote_path

MAX_PATH_LENGTH = 4096

_LOOKS_ESCAPED = re.compile(rb"\\(?=x[0-9a-f]{2})")
_ESCAPED = re.compile(rb"\\x(5c|[89a-f][0-9a-f])")


def from_bytes(name: bytes) -> str:
    """Bytes that are not UTF-8 are spelled `\\xe9`. No two names get the same text."""
    if b"\\" in name:
        name = _LOOKS_ESCAPED.sub(rb"\\x5c", name)
    return name.decode(errors="backslashreplace")


def to_native(name: str) -> str:
    """The real name, with surrogates for the bytes that are not UTF-8."""
    raw = _ESCAPED.sub(lambda found: bytes.fromhex(found[1].decode()), name.encode())
    return raw.decode(errors="surrogateescape")


def shell_word(name: str) -> str:
    return shlex.quote(to_native(name))


def storable(text: str) -> str:
    """Text from a command line, which can hold any bytes."""
    try:
        return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    except UnicodeEncodeError:
        return text.encode(errors="backslashreplace").decode()


def given_path(settings: Settings, config: Config, path: str) -> str:
    """The one spelling of a path that a user gives."""
    if not path or "\0" in path or len(path) > MAX_PATH_LENGTH:
        raise UsageError(f"a path has 1 to {MAX_PATH_LENGTH:,} characters, and no NUL")
    if config.ssh_host is None:
        path = os.path.join(settings.root, os.path.expanduser(path))
    if not path.startswith("/"):
        raise UsageError(f"`{storable(path)}` is not an absolute path: start it with /")
    return remote_path(storable(path))


def explorer_name(given: str | None) -> str:
    if given is None:
        try:
            given = getpass.getuser()
        except (KeyError, OSError):  # A container's account may have no name.
            given = "unnamed"
    if not 0 < len(given.strip()) <= MAX_NAME_LENGTH:
        raise UsageError(f"an explorer's name has 1 to {MAX_NAME_LENGTH} characters")
    return storable(given.strip())
