"""What the loaders of all trackers share."""

import os
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from codex.errors import InputError
from codex.settings import Settings, Table
from codex.sources.base import BaseLoader, Linked, Lookup, Source
from codex.sources.listing import Listing
from codex.support.text import read_text

TASKS_UNREAD = " (not all tasks are known)"
"""Ends a notice that makes answers about tasks incomplete, though not that of `check`."""

TrackerName = Literal["backlog", "beads", "kiro", "openspec", "speckit", "taskmaster"]


class TrackerTable(Table, frozen=True):
    """`[trackers]` in `codex.toml`."""

    use: tuple[TrackerName, ...] = ()
    """Their findings may be errors, and their unreadable files make answers incomplete."""
    ignore: tuple[TrackerName, ...] = ()


class TrackerLoader(BaseLoader):
    """Its `name` is the `tracker` of its tasks."""

    precedence = 70

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        options = settings.table("trackers", TrackerTable)
        self.is_ignored = self.name in options.ignore
        # A tracker that was only found must not fail a CI that passed without it.
        self.essential = self.name in options.use  # type: ignore[misc]

    def find(self, listing: Listing) -> Iterable[Source]:
        if self.is_ignored:
            return ()
        sources = list(self.sources(Folders(self.settings, listing, self.essential)))
        listing.taken.update(source.name for source in sources)
        return sources

    @abstractmethod
    def sources(self, folders: "Folders") -> Iterator[Source]: ...

    @abstractmethod
    def holds_tasks(self, path: str) -> bool: ...

    @abstractmethod
    def own_text(self, key: str, path: str) -> str: ...

    def finishing_command(self, key: str, path: str) -> str | None:
        """None when the tracker lets its files be edited."""
        return None

    def finished_lines(self, key: str, path: str, text: str) -> dict[int, str]:
        """The lines that must change, by index."""
        raise NotImplementedError(f"{self.name} gives no command, so it must edit its files")

    def link(self, source: Source, draft: Any, lookup: Lookup) -> Iterable[Linked]:
        from codex.sources.trackers.sheet import from_text

        return from_text(draft, lookup)

    def markdown(self, path: str) -> str:
        from codex.sources.markdown_file import read_markdown

        return read_markdown(self.settings.root, path)

    def pointer(self, path: str) -> str:
        """A small file that says where the tasks are. Empty if it is absent or unreadable."""
        try:
            is_there = os.path.isfile(self.settings.root / path)
            return read_text(self.settings.reach(path), path, 2**20) if is_there else ""
        except InputError:
            return ""

    def own_folder(self, named: str) -> str | None:
        """The folder that a pointer names, from the root. None unless it is the workspace's."""
        folder = self.settings.relative(named) if named.isprintable() else ".."
        return folder if {"..", ".git"}.isdisjoint(folder.lower().split("/")) else None


class Folders:
    """Looks into the few folders where trackers live, which are often hidden or ignored by git."""

    def __init__(self, settings: Settings, listing: Listing, essential: bool) -> None:
        self._settings = settings
        self._listing = listing
        self._essential = essential
        self._root = f"{settings.root}/"

    def has(self, path: str) -> bool:
        self._listing.looked_in.add(path.rpartition("/")[0] or ".")
        return os.path.exists(self._root + path) and self._may_open(path)

    def first(self, *paths: str) -> str | None:
        return next(filter(self.has, paths), None)

    def inside(self, folder: str) -> tuple[list[str], list[str]]:
        """The names of its folders, and of its files."""
        return self._entries(folder) if self.has(folder) else ([], [])

    def children(self, folder: str) -> Iterator[tuple[str, list[str], list[str]]]:
        """Each folder in `folder`, with the names of its own folders and files."""
        for name in self.inside(folder)[0]:
            yield f"{folder}/{name}", *self._entries(f"{folder}/{name}")

    def note(self, cause: str, path: str | None = None) -> None:
        """Without a path, it is repeated on every answer."""
        self._listing.remarks.append(InputError(cause, path))

    def _entries(self, folder: str) -> tuple[list[str], list[str]]:
        self._listing.looked_in.add(folder)
        folders, files = [], []
        try:
            with os.scandir(self._root + folder) as entries:
                for entry in entries:
                    name = entry.name
                    if name[0] == "." or name.encode(errors="replace").decode() != name:
                        continue
                    if entry.is_symlink() and not self._may_open(f"{folder}/{name}"):
                        continue
                    if entry.is_file():
                        files.append(name)
                    elif entry.is_dir():
                        folders.append(name)
        except NotADirectoryError:
            pass
        except OSError as error:
            cause = f"cannot be listed: {error.strerror}{TASKS_UNREAD}"
            self._listing.faults.append(InputError(cause, folder))
        return sorted(folders), sorted(files)

    def _may_open(self, path: str) -> bool:
        requests = () if self._essential else self._settings.requests(path)
        if all(map(self._settings.boundary.allows, requests)):
            return self._listing.may_open(path)
        cause = "skipped: it leads out of the workspace; name its tracker in [trackers]"
        self.note(cause + TASKS_UNREAD, path)
        return False
