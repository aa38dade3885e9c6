"""What a change touches. The rules are the steps in `cypher/internal/walk/`."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from codex.analysis.blind_spots import warn_of_blind_spots
from codex.analysis.callers import symbol_named
from codex.analysis.changed_files import Comparison, changed_since, own_edits
from codex.analysis.signals import signals_within, warn_of_unseen_readers
from codex.analysis.targets import as_path, find, not_found
from codex.analysis.walk import DEFAULT_MIN_CONFIDENCE, Reached, Walked, check_limits, walk
from codex.database.reader import Reader
from codex.errors import UsageError
from codex.model.ids import class_of, file_id
from codex.session import Session
from codex.settings import Settings
from codex.sources.code.languages import ASSET_EXTENSIONS, extension_of, language_of
from codex.sources.code.symbols.languages import has_symbols
from codex.support.answer import Answer
from codex.sync.lost_links import links_to_deleted
from codex.sync.workspace_lock import StateFolderError

if TYPE_CHECKING:
    from codex.analysis.changed_definitions import Changes

_FILE_STEP, _SYMBOL_STEP = "internal/walk/impact_step", "internal/walk/symbol_step"
_LAYER_RANK = {"vision": 0, "requirements": 1, "architecture": 2, "implementation": 3, "code": 4}
_NEVER_CODE = ASSET_EXTENSIONS | {"cfg", "ini", "json", "toml", "txt", "yaml", "yml"}


@dataclass(frozen=True)
class Impact:
    targets: list[str]
    affected: list[Reached]
    tests: list[str] | None = None
    """The paths of the test files to run, if they were asked for."""


def impact(
    session: Session,
    targets: Iterable[str] | str = (),
    *,
    diff: str | None = None,
    since: str | None = None,
    symbols: bool = False,
    tests: bool = False,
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
    comparisons = [] if diff is None else [changed_since(settings.root, diff)]
    comparisons += [] if since is None else [own_edits(settings.root, since)]
    changed = [path for each in comparisons for path in each.paths]

    def ask(reader: Reader) -> Impact:
        changes = _changes(settings, comparisons) if symbols or tests else None
        starts = _starts_of_edits(reader, changed, changes)
        unknown = {}
        for target in given:
            if found := _entities(reader, settings, target, changes):
                starts |= dict.fromkeys(found, "changed")
            else:
                unknown[target] = file_id(as_path(settings, target))
        starts |= dict.fromkeys(unknown.values(), "changed")
        if changes:
            starts |= dict.fromkeys(changes.edited | changes.removed, "changed")
        paths = [*changed, *(as_path(settings, target).partition("::")[0] for target in given)]
        rules = {
            "min_confidence": min_confidence,
            "rank": _LAYER_RANK,
            "upstream": False,
            "lost": _lost_links(reader, settings, paths, changes),
            "by_symbol": changes is not None,
            "cautious": tests,
        }

        def walk_from(origins: dict[str, str], limit: int | None) -> Walked:
            if changes:
                return walk(reader, (_FILE_STEP, _SYMBOL_STEP), origins, limit, rules)
            avoid = _files_of_symbols(origins).difference(origins)
            return walk(reader, _FILE_STEP, origins, limit, rules, avoid)

        for target, entity in unknown.items():
            if os.path.lexists(settings.root / as_path(settings, target)):
                _warn_of_unread(reader, target, as_path(settings, target))
            elif not walk_from({entity: "changed"}, 1).reached:
                raise not_found(reader, target)  # Not even a glob covers it as a file to come.
        walked = walk_from(starts, depth)
        if walked.cut_off:
            reader.warn(f"there is more beyond depth {depth}")
        touched = [*starts, *(each.id for each in walked.reached)]
        warn_of_unseen_readers(reader, set(starts))
        warn_of_blind_spots(reader, settings, touched)
        if not tests:
            return Impact(sorted(starts), walked.reached)
        from codex.analysis.tests_to_run import tests_to_run

        chosen = tests_to_run(reader, settings, starts, touched, walked.changed)
        return Impact(sorted(starts), walked.reached, chosen)

    return session.answer(ask, sync=sync)


def _changes(settings: Settings, comparisons: list[Comparison]) -> "Changes":
    from codex.analysis.changed_definitions import Changes  # It loads the parsers.

    changes = Changes()
    for comparison in comparisons:
        changes.add_comparison(settings, comparison)
    return changes


def _starts_of_edits(reader: Reader, paths: list[str], changes: "Changes | None") -> dict[str, str]:
    """Each with its mode. By symbol, editing a document or a task changes no code."""
    starts = {}
    for path in paths:
        is_part = changes and (
            path not in changes.whole if has_symbols(path) else language_of(path).role == "document"
        )
        starts[file_id(path)] = "part" if is_part else "changed"
    for row in reader.rows("entities/defined_in", paths=paths) if paths else ():
        starts[row["id"]] = "onward" if changes else "changed"
        starts[file_id(row["path"])] = "part" if changes else "changed"
    return starts


def _warn_of_unread(reader: Reader, target: str, path: str) -> None:
    """A link to any file is seen, but not an import of code that is skipped or of unknown kind."""
    message = f"{target} is not in the graph: no source that codex reads names it"
    if extension_of(path) in _NEVER_CODE or language_of(path).role == "document":
        reader.warn(message)
    else:
        cure = "if it is code, what uses it is unknown: add a SCIP or LSIF index with `codex load`"
        reader.warn(f"{message}; {cure}", incomplete=True)


def _entities(
    reader: Reader, settings: Settings, target: str, changes: "Changes | None"
) -> list[str]:
    """A folder stands for the files in it too, and a class for its members."""
    if signals := signals_within(reader, target):
        return signals
    found = find(reader, settings, target)
    if changes and not found and not os.path.lexists(settings.root / as_path(settings, target)):
        path, _, symbol = target.removeprefix("symbol:").partition("::")
        if symbol and changes.add_deleted(settings, as_path(settings, path), symbol):
            return [f"symbol:{as_path(settings, path)}::{symbol}"]
        found = symbol_named(reader, settings, target)
        target = found or target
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


def _lost_links(
    reader: Reader, settings: Settings, paths: list[str], changes: "Changes | None"
) -> dict[str, list[Any]]:
    """The graph has no links to what was deleted, and those are just the ones that now break."""
    deleted = [
        path for path in paths if ":" not in path and not os.path.lexists(settings.root / path)
    ]
    lost = defaultdict(list)
    removed, offers = (sorted(changes.removed), changes.former_offers) if changes else ([], [])
    question = "lost links", deleted, removed, offers
    try:
        relink = partial(links_to_deleted, settings, deleted, removed, offers)
        links = reader.results.of(question, relink) if deleted or removed else []
    except StateFolderError:
        message = "links to deleted files were not looked for: the workspace cannot be written"
        reader.warn(message, incomplete=bool(removed))
        links = []
    for link in links:
        lost[link["target"]].append([link["source"], link["relation"], link.get("confidence", 1.0)])
    return dict(lost)
