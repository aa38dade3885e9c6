"""What a change touches. The rules are in `cypher/internal/walk/impact_step.cypher`."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from codex.analysis.blind_spots import warn_of_blind_spots
from codex.analysis.changed_files import changed_since, own_edits
from codex.analysis.signals import signals_within, warn_of_unseen_readers
from codex.analysis.targets import as_path, find, not_found
from codex.analysis.walk import DEFAULT_MIN_CONFIDENCE, Reached, Walked, check_limits, walk
from codex.database.reader import Reader
from codex.errors import UsageError
from codex.model.ids import class_of, file_id
from codex.session import Session
from codex.settings import Settings
from codex.sources.code.languages import ASSET_EXTENSIONS, extension_of, language_of
from codex.support.answer import Answer
from codex.sync.lost_links import links_to_deleted
from codex.sync.workspace_lock import StateFolderError

_LAYER_RANK = {"vision": 0, "requirements": 1, "architecture": 2, "implementation": 3, "code": 4}
_NEVER_CODE = ASSET_EXTENSIONS | {"cfg", "ini", "json", "toml", "txt", "yaml", "yml"}


@dataclass(frozen=True)
class Impact:
    targets: list[str]
    affected: list[Reached]


def impact(
    session: Session,
    targets: Iterable[str] | str = (),
    *,
    diff: str | None = None,
    since: str | None = None,
    depth: int | None = None,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
    sync: bool = True,
) -> Answer[Impact]:
    """What relies on `targets` (ids, paths or symbols), on what differs from `diff`, and on
    this checkout's own edits since it parted from `since`."""
    settings = session.settings
    given = [targets] if isinstance(targets, str) else list(targets)
    if not given and diff is None and since is None:
        raise UsageError("name an id or a path, or a revision with --since or --diff")
    check_limits(depth, min_confidence)
    changed = [] if diff is None else changed_since(settings.root, diff)
    changed += [] if since is None else own_edits(settings.root, since)

    def ask(reader: Reader) -> Impact:
        starts = {file_id(path) for path in changed}
        if changed:
            starts.update(row["id"] for row in reader.rows("entities/defined_in", paths=changed))
        unknown = {}
        for target in given:
            if found := _entities(reader, settings, target):
                starts.update(found)
            else:
                unknown[target] = file_id(as_path(settings, target))
        starts.update(unknown.values())
        lost = _lost_links(reader, settings, [*changed, *(as_path(settings, t) for t in given)])

        def walk_from(origins: set[str], limit: int | None) -> Walked:
            rules = {"min_confidence": min_confidence, "rank": _LAYER_RANK, "upstream": False}
            step, avoid = "internal/walk/impact_step", _files_of_symbols(origins) - origins
            return walk(reader, step, origins, limit, rules | {"lost": lost}, avoid)

        for target, entity in unknown.items():
            if os.path.lexists(settings.root / as_path(settings, target)):
                _warn_of_unread(reader, target, as_path(settings, target))
            elif not walk_from({entity}, 1).reached:  # A glob may cover a file yet to be written.
                raise not_found(reader, target)
        walked = walk_from(starts, depth)
        if walked.cut_off:
            reader.warn(f"there is more beyond depth {depth}")
        warn_of_unseen_readers(reader, starts)
        warn_of_blind_spots(reader, settings, [*starts, *(each.id for each in walked.reached)])
        return Impact(sorted(starts), walked.reached)

    return session.answer(ask, sync=sync)


def _warn_of_unread(reader: Reader, target: str, path: str) -> None:
    """A link to any file is seen, but not an import of code that is skipped or of unknown kind."""
    message = f"{target} is not in the graph: no source that codex reads names it"
    if extension_of(path) in _NEVER_CODE or language_of(path).role == "document":
        reader.warn(message)
    else:
        cure = "if it is code, what uses it is unknown: add a SCIP or LSIF index with `codex load`"
        reader.warn(f"{message}; {cure}", incomplete=True)


def _entities(reader: Reader, settings: Settings, target: str) -> list[str]:
    """A folder stands for the files in it too, and a class for its members."""
    if signals := signals_within(reader, target):
        return signals
    found = find(reader, settings, target)
    path, _, symbol = target.removeprefix("symbol:").partition("::")
    if symbol:
        start = f"symbol:{as_path(settings, path)}::{symbol}."
    elif found is None or class_of(found) == "File":
        start = f"{file_id(as_path(settings, target))}/".replace("file:./", "file:")
    else:
        return [found]
    (inside,) = reader.rows("entities/starting_with", starts=[start])
    return [*filter(None, [found]), *inside["ids"]]


def _files_of_symbols(ids: Iterable[str]) -> set[str]:
    """Entering a changed symbol's own file would widen the answer to that of the whole file."""
    symbols = (entity.removeprefix("symbol:") for entity in ids if class_of(entity) == "Symbol")
    return {file_id(symbol.partition("::")[0]) for symbol in symbols}


def _lost_links(reader: Reader, settings: Settings, paths: list[str]) -> dict[str, list[Any]]:
    """The graph has no links to a deleted file, and those are just the ones that now break."""
    deleted = [
        path for path in paths if ":" not in path and not os.path.lexists(settings.root / path)
    ]
    lost = defaultdict(list)
    try:
        relink = partial(links_to_deleted, settings, deleted)
        links = reader.results.of(("lost links", deleted), relink) if deleted else []
    except StateFolderError:
        reader.warn("links to deleted files were not looked for: the workspace cannot be written")
        links = []
    for link in links:
        lost[link["target"]].append([link["source"], link["relation"], link.get("confidence", 1.0)])
    return dict(lost)
