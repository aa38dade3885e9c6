"""What a language module finds in a file, and what that turns out to name."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from codex.errors import InputError
from codex.model.generated.vocabulary import Layer
from codex.model.records import Record
from codex.sources.base import Lookup, Notice, Offer
from codex.sources.code.options import InferenceOptions

IMPORT = "import"
MARKDOWN_LINK = "Markdown link"
WIKI_LINK = "wiki link"
DIRECTIVE = "@link"
BRACKETED_PATH = "path in angle brackets"
GENERATORS_LINK = "site generator's link"

# The band for strong heuristics. Above it are facts that someone vouches for.
EXACT = 0.8
LIKELY = 0.7
GUESSED = 0.6


class Mention(NamedTuple):
    """A name for another file, as it was written."""

    syntax: str
    text: str
    line: int
    type_only: bool = False


class DeclaredLayer(NamedTuple):
    layer: Layer


class Resolved(NamedTuple):
    mention: Mention
    path: str
    confidence: float = EXACT
    how: str = ""
    """What led to the file, where the mention alone does not say."""


class Broken(NamedTuple):
    line: int
    target: str
    reason: str


Read = Mention | DeclaredLayer | Offer | Notice | Record


class Referrer(NamedTuple):
    """The file whose mentions are being resolved, and what it can see."""

    path: str
    lookup: Lookup
    options: InferenceOptions

    @property
    def folder(self) -> str:
        return parent(self.path)

    def first_file(self, *paths: str) -> str | None:
        return next(filter(self.lookup.is_file, paths), None)


def invalid_manifest(error: Exception, path: str) -> InputError:
    """For a project's own settings, from the error of a TOML or INI parser."""
    reason = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
    line = re.search(r"\bline:? +(\d+)", reason)
    cause = (
        f"is invalid, so the imports that rely on it may be missed: {reason.splitlines()[0]:.200}"
    )
    return InputError(cause, path, int(line[1]) if line else None)


def parent(path: str) -> str:
    return path.rpartition("/")[0] or "."


def join(*parts: str) -> str:
    return posixpath.normpath("/".join(parts))


def ancestors(path: str) -> Iterator[str]:
    """The folders that hold `path`, from the nearest to the root."""
    while path != ".":
        path = parent(path)
        yield path
