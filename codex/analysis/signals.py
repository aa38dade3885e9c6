"""Finds signals by the names that people type, and says which of their readers may be unknown."""

from collections.abc import Iterable
from dataclasses import dataclass

from codex.database.reader import Reader
from codex.model.ids import class_of
from codex.sources.signals.names import (
    is_node_path,
    is_top,
    resolve,
    signal_id,
    thing_id,
    tree_of,
    tree_path,
)


@dataclass(frozen=True)
class _Index:
    tagged_keys: list[str]
    mount_keys: list[str]

    def tagged(self, tag: str) -> list[str]:
        return self.tagged_keys

    def mounts(self, tree: str) -> list[str]:
        return [key for key in self.mount_keys if tree_of(key) == tree]


def spelled_signals(reader: Reader, target: str) -> list[str]:
    """The ids that `target` would have as a signal at each facility. They need not exist."""
    only = None
    if class_of(target) == "Signal":
        only, _, target = target.removeprefix("signal:").partition("#")
    path = tree_path(target)
    ids: list[str] = []
    for row in reader.rows("signals/index", tag=path and path.tag.upper()):
        if only in (None, row["facility"]):
            index = _Index(row["tagged"], row["mounts"])
            keys = [resolve(target, index), *([path.key] if path else ())]
            if path and not path.tree:  # It may be in several trees.
                trees = map(tree_of, index.tagged_keys)
                keys += (resolve(path._replace(tree=tree).key, index) for tree in trees)
            ids += (_id(row["facility"], key) for key in keys)
    if path and not only:
        ids.append(signal_id("", path.key))
    return list(dict.fromkeys(ids))


def signals_named(reader: Reader, target: str) -> list[str]:
    return _present(reader, spelled_signals(reader, target))


def _present(reader: Reader, ids: list[str]) -> list[str]:
    found = reader.rows("entities/describe", ids=ids)[0]["entities"] if ids else []
    return sorted(entity[0] for entity in found)


def signals_within(reader: Reader, target: str) -> list[str]:
    """The nodes of trees that `target` names, and those below them."""
    if not is_node_path(target.rpartition("#")[2]):
        return []  # Most targets are no signals, and should not pay for a search.
    ids = spelled_signals(reader, target)
    starts = [f"{each}:" for each in ids if "::" in each]
    below = reader.rows("entities/starting_with", starts=starts)[0]["ids"] if starts else []
    return [*_present(reader, ids), *below]


def warn_of_unseen_readers(reader: Reader, ids: Iterable[str]) -> None:
    """No survey of a site is ever whole, so these are warnings and leave the answer complete."""
    facilities = {
        each.partition(":")[2].partition("#")[0]
        for each in ids
        if class_of(each) in ("MDSplusTree", "Signal")
    }
    if not facilities:
        return
    for row in reader.rows("signals/blind_spots", facilities=sorted(facilities)):
        causes = list(row["unsurveyed"])
        if row["computing"]:
            causes.append(
                f"{_scripts(row['computing'])} a signal's name only when run, as at "
                f"{row['computed_at']} (`codex show facility:{row['name']}` lists them)"
            )
        if row["treeless"]:
            causes.append(f"{_scripts(row['treeless'])} no tree, as in {row['treeless_name']}")
        if causes:
            reader.warn(f"readers at `{row['name']}` may be missing: {'; '.join(causes)}")


def _id(facility: str, key: str) -> str:
    if is_top(key) and tree_of(key):
        return thing_id(facility, "tree", tree_of(key))
    return signal_id(facility, key)


def _scripts(count: int) -> str:
    return "1 script gives" if count == 1 else f"{count:,} scripts give"
