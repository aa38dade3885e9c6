"""Which file an `#include` names, and so which of several namesakes a file means."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from posixpath import commonpath

from codex.sources.base import Offer
from codex.sources.code.languages import extension_of
from codex.sources.code.mentions import Referrer, ancestors, join, parent
from codex.sources.code.symbols.facts import Entry
from codex.sources.code.symbols.rules import words

_MAX_INCLUDED = 1000
_SYSTEM_HEADERS = words("""
    assert ctype dirent endian errno error fcntl float getopt glob inttypes limits locale malloc
    math memory poll pthread regex sched search semaphore signal stdarg stdatomic stdbool stddef
    stdint stdio stdlib string strings syslog termios threads time unistd wchar windows
""")


def is_header(path: str) -> bool:
    return extension_of(path) not in ("c", "cc", "cpp", "cxx", "cu")


def offer(path: str, written: str) -> Offer:
    return Offer(f"c includes {path}", written)


def included(written: str, site: Referrer) -> Iterator[str]:
    """The build's include folders are not known, so any folder may be one. The nearest wins."""
    name, is_quoted = written[1:-1].replace("\\", "/"), written.startswith('"')
    if is_quoted and site.lookup.is_file(beside := join(site.folder, name)):
        yield beside
        return
    tail = "/" + join(name).replace("../", "")
    found = [
        path
        for path in site.lookup.named(name.rpartition("/")[2])
        if f"/{path}".endswith(tail) and path != site.path and extension_of(path)
    ]
    if not is_quoted and name.removesuffix(".h") in _SYSTEM_HEADERS:
        found = [path for path in found if parent(path).rpartition("/")[2] == "include"]
    above = set(ancestors(site.path))

    def rank(path: str) -> tuple[int, bool, int]:
        folder = f"/{path}".removesuffix(tail)[1:] or "."
        is_usual = folder in above or folder.rpartition("/")[2] in ("include", "inc", "src")
        return _shared(path, site.path), is_usual, -path.count("/")

    if found:
        yield max(found, key=rank)


def _directly_included(site: Referrer) -> Iterator[str]:
    for written in site.lookup.offered(f"c includes {site.path}"):
        yield from included(written, site)


def is_only_linked(site: Referrer, path: str) -> bool:
    """Files may call each other freely. Only `#include` makes a cycle."""
    name = path.rpartition("/")[2]
    return not any(
        path in included(written, site)
        for written in site.lookup.offered(f"c includes {site.path}")
        if written[:-1].endswith(name)
    )


def _shared(path: str, other: str) -> int:
    return len(commonpath([path, other]))


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


class Visibility:
    """All files offer their names in the same spaces. This keeps those that one file can mean."""

    def __init__(self, site: Referrer) -> None:
        self._site = site

    @cached_property
    def _included(self) -> set[str]:
        pending, found = [self._site.path], {self._site.path, ""}
        for path in pending:
            if len(found) < _MAX_INCLUDED:
                new = sorted(set(_directly_included(self._site._replace(path=path))) - found)
                found.update(new)
                pending += new
        return found

    def __call__(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        seen = [each for each in entries if each.path in self._included]
        if len(seen) == len(entries) or (seen and not any(e.is_declaration for e in seen)):
            return seen
        others = [
            each
            for each in entries
            if each.path not in self._included
            and not each.is_private
            and self._may_mean(each, is_declared=bool(seen))
        ]
        if any(each.kind == "type" and not each.is_declaration for each in seen):
            return seen
        if bodies := [each for each in others if not each.is_declaration]:
            homes = [each.path for each in seen] or [self._site.path]
            stems = set(map(_stem, homes))
            ranks = [
                (_stem(each.path) in stems, max(_shared(each.path, home) for home in homes))
                for each in bodies
            ]
            best = max(ranks)
            arities = {e.arity for e, rank in zip(bodies, ranks, strict=True) if rank == best}
            return seen + [
                each
                for each, rank in zip(bodies, ranks, strict=True)
                if rank == best or (seen and each.arity not in arities)
            ]
        return seen or others

    def _may_mean(self, entry: Entry, is_declared: bool) -> bool:
        """Of an entry in a file that is not included."""
        if entry.kind == "macro" or (entry.kind == "type" and entry.value):
            # A header may count on what is included before it.
            return is_header(self._site.path) and is_header(entry.path) and not is_declared
        if is_header(entry.path):
            return True
        return is_declared or (entry.kind == "method" and not entry.is_declaration)
