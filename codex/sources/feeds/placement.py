"""Turns the paths and URIs of a feed, wherever it was made, into ids of this workspace."""

import posixpath
import re
from collections.abc import Callable
from functools import cached_property
from urllib.parse import unquote

from codex.model.ids import normal_path
from codex.sources.feeds.feed import Feed

_FILE_URI = re.compile(r"file:(?://(?:localhost)?(?=/|[a-z]:)|(?=//)|)([^?#]*)", re.IGNORECASE)
_OTHER_URI = re.compile(r"[a-z][a-z\d+.-]+:(?!:)", re.IGNORECASE).match
_DRIVE = re.compile(r"/?([a-z]):(?=/|$)", re.IGNORECASE)
_PLAIN = re.compile(r"(?:[\w@+-][\w@+.-]*/)*[\w@+-][\w@+.-]*").fullmatch


class Placement:
    def __init__(self, feed: Feed, own_root: Callable[[], str | None] = lambda: None) -> None:
        """`own_root` gives the root that the feed declares, and is called only when needed."""
        self._options = feed.options
        self._own_root = own_root
        self._workspace = _absolute(feed.options.workspace or "")
        self._prefix = normal_path(feed.options.prefix or ".")
        if _absolute(self._prefix):
            self._prefix = _below(_absolute(self._prefix), self._workspace) or ".."
        if _leaves(self._prefix):
            raise feed.fault(f"the prefix `{feed.options.prefix}` is outside the workspace")

    @classmethod
    def of_index(cls, feed: Feed, root: str | None) -> "Placement":
        """An index covers only its root, which gives the prefix when it is in this workspace."""
        placement = cls(feed, lambda: root)
        if placement._root:
            if feed.options.prefix is None and feed.options.root is None:
                placement._prefix = _below(placement._root, placement._workspace) or "."
            placement._workspace = None
        return placement

    def path(self, location: str, is_uri: bool = False) -> str | None:
        """The path from the workspace root, or None for anything that is no file below it."""
        if _PLAIN(location):
            return location if self._prefix == "." else f"{self._prefix}/{location}"
        if is_uri and not _OTHER_URI(location):
            location = unquote(location)
        if whole := _absolute(location):
            if self._options.root is None and (inside := _below(whole, self._workspace)):
                return inside
            relative = _below(whole, self._root)
            if relative is None:
                return _below(whole, self._workspace)
        elif uri := _FILE_URI.match(location):
            relative = unquote(uri[1])
        elif _OTHER_URI(location):
            return None
        else:
            relative = location
        path = normal_path(f"{self._prefix}/{relative.strip()}")
        return None if _leaves(path) else path

    @cached_property
    def _root(self) -> str | None:
        return _absolute(self._options.root or self._own_root() or "")


def is_local(location: str) -> bool:
    """Whether it is a path or a `file:` URI."""
    return not _OTHER_URI(location) or bool(_FILE_URI.match(location))


def _absolute(location: str) -> str | None:
    """One spelling for `/c:/a`, `C:\\a` and `file:///c%3A/a`. None when it is relative."""
    uri = _FILE_URI.match(location)
    path = (unquote(uri[1]) if uri else location).strip().replace("\\", "/")
    if drive := _DRIVE.match(path):
        path = f"/{drive[1].lower()}:{path[drive.end() :]}"
    return "/" + posixpath.normpath(path).lstrip("/") if path.startswith("/") else None


def _below(path: str | None, folder: str | None) -> str | None:
    if path is None or folder is None:
        return None
    start = folder.rstrip("/") + "/"
    head = f"{path}/"[: len(start)]
    if head == start or (_DRIVE.match(start) and head.casefold() == start.casefold()):
        return path[len(start) :] or "."
    return None


def _leaves(path: str) -> bool:
    return path == ".." or path.startswith("../")
