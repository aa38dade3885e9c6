"""Answers loaders' questions about the workspace, and remembers which were asked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from posixpath import splitext

_OFFER, _FILE, _FOLDER, _NAME = "o ", "f ", "d ", "n "


class Directory:
    """What can be looked up during one sync."""

    def __init__(self, files: list[str], offered: Callable[[str], tuple[str, ...]]) -> None:
        self._listed = files
        self.offered = cache(offered)

    @cached_property
    def files(self) -> set[str]:
        return set(self._listed)

    @cached_property
    def folders(self) -> set[str]:
        return _folders(self._listed)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for path in self._listed:
            for name in _names(path):
                index[name].append(path)
        return index

    @staticmethod
    def keys_of(path: str) -> set[str]:
        """The look-ups that could find this file."""
        folders = (_FOLDER + folder for folder in _with_ancestors(path.rpartition("/")[0]))
        return {_FILE + path, *(_NAME + name for name in _names(path)), *folders}

    def changed_keys(self, files_before: list[str], offers: Iterable[str]) -> set[str]:
        """The look-ups that would now get another answer."""
        keys = {_OFFER + key for key in offers}
        if files_before != self._listed:
            for path in self.files.symmetric_difference(files_before):
                keys.add(_FILE + path)
                keys.update(_NAME + name for name in _names(path))
            keys.update(_FOLDER + path for path in self.folders ^ _folders(files_before))
        return keys


class RecordingLookup:
    """The `Lookup` that one source is linked with. Misses are recorded too."""

    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self.asked: set[str] = set()

    def offered(self, key: str) -> tuple[str, ...]:
        self.asked.add(_OFFER + key)
        return self._directory.offered(key)

    def is_file(self, path: str) -> bool:
        self.asked.add(_FILE + path)
        return path in self._directory.files

    def is_folder(self, path: str) -> bool:
        self.asked.add(_FOLDER + path)
        return path in self._directory.folders

    def named(self, name: str) -> tuple[str, ...]:
        self.asked.add(_NAME + name.casefold())
        return tuple(self._directory.by_name.get(name.casefold(), ()))


def _names(path: str) -> set[str]:
    name = path.rpartition("/")[2].casefold()
    return {name, splitext(name)[0]}


def _folders(files: Iterable[str]) -> set[str]:
    parents = {path.rpartition("/")[0] for path in files}
    return {"."} | {folder for parent in parents for folder in _with_ancestors(parent)}


def _with_ancestors(folder: str) -> Iterator[str]:
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]
