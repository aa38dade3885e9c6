"""Says when the users of some code cannot all be known: no reader, or an index that is behind."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator

from codex.analysis.history.edits import Edit, FileHistory
from codex.database.reader import Reader
from codex.errors import InputError
from codex.model.ids import class_of
from codex.settings import Settings
from codex.sources.code.languages import extension_of, language_of
from codex.sources.code.loader import InferenceLoader
from codex.sources.code.symbols.languages import has_symbols
from codex.sources.feeds.loader import FeedLoader
from codex.sources.listing import Listing

# Files of these languages use each other, so one that is new can outdate an index of another.
_FAMILIES = {"cpp": "c", "objective-c": "c", "javascript": "typescript"}


def warn_of_blind_spots(reader: Reader, settings: Settings, ids: Iterable[str]) -> None:
    """`ids` are the entities whose users the answer claims to give."""
    paths = {
        each.partition(":")[2].partition("::")[0]
        for each in ids
        if class_of(each) in ("File", "Symbol")
    }
    if not paths:
        return
    files, indexes = _indexed_files(reader, settings)
    for message in (
        *_unread_imports(settings, paths.difference(*indexes.values())),
        *_outdated_indexes(settings, paths, files, indexes),
    ):
        reader.warn(message, incomplete=True)


def _indexed_files(reader: Reader, settings: Settings) -> tuple[list[str], dict[str, set[str]]]:
    """The graph's files, and those that each index covers. Both are empty without an index."""
    loader, names = FeedLoader(settings), []
    for source in loader.find(Listing(settings)):
        try:
            names += [source.name] if loader.is_index(source) else []
        except (InputError, OSError):
            continue  # The sync has reported it.
    files = reader.rows("entities/file_sources", feeds=names)[0]["files"] if names else []
    indexes = defaultdict(set)
    for path, feeds in files:
        for feed in feeds:
            indexes[feed].add(path)
    return [path for path, _ in files], indexes


def _unread_imports(settings: Settings, paths: set[str]) -> Iterator[str]:
    options = InferenceLoader(settings).options
    unread = defaultdict(list)
    for path in sorted(paths):
        language = language_of(path)
        is_read = language.has_imports_read or (options.symbols and has_symbols(path))
        if language.role == "code" and not (options.enabled and is_read):
            unread[language].append(path)
    for language, listed in unread.items():
        cause, cure = f"codex does not read {language.name} imports", ""
        if language.has_imports_read or has_symbols(listed[0]):
            cause, cure = f"{language.name} imports are not read", "enable [inference], or "
        yield (
            f"what uses {_some(listed)} may be missing: {cause}, and no index covers "
            f"{'it' if len(listed) == 1 else 'them'}; {cure}add a SCIP or LSIF index with "
            "`codex load`"
        )


def _outdated_indexes(
    settings: Settings, paths: set[str], files: list[str], indexes: dict[str, set[str]]
) -> Iterator[str]:
    if not indexes:
        return
    history, asked = FileHistory(settings), set(map(_family, paths))
    for index, covered in sorted(indexes.items()):
        families = asked.intersection(map(_family, covered))
        if not families:
            continue
        # A file that the index lacks may be a new user.
        edits = history.edits([index, *(path for path in files if _family(path) in families)])
        made = edits.pop(index, None)
        if made is None:
            continue
        changed = [path for path in edits if _is_later(settings, path, edits[path], index, made)]
        # An index also names generated files, which may never have been here.
        gone = (path for path in covered - edits.keys() if _family(path) in families)
        changed += filter(history.has_tracked, gone)
        if changed:
            yield (
                f"{index} is older than the code, so uses may be missing or out of date: "
                f"{_some(sorted(changed))} changed or went since it was made; run its indexer "
                "again, and `codex load` or replace it"
            )


def _is_later(settings: Settings, path: str, edit: Edit, index: str, made: Edit) -> bool:
    """A clone gives files new times, so a committed index goes by the order of commits."""
    if "commit" in made and edit["in_git"]:
        return edit["order"] > made["order"]
    return os.path.getmtime(settings.root / path) > os.path.getmtime(settings.root / index)


def _family(path: str) -> str:
    name = language_of(path).name or extension_of(path)
    return _FAMILIES.get(name, name)


def _some(paths: list[str]) -> str:
    return paths[0] if len(paths) == 1 else f"{paths[0]} and {len(paths) - 1:,} more"
