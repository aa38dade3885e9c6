"""The workspace as it would be with the changes of some branches, and without those of others."""

from collections import defaultdict
from collections.abc import Iterable
from posixpath import basename, splitext

import msgspec

from codex.sources.base import Lookup
from codex.sources.branches.symbol_changes import Change
from codex.sources.code.symbols.languages import rules_for
from codex.sources.code.symbols.resolver import offer_key

_OF_NO_FILE = '[["",'  # Such as a namespace, which other files may open too.


class Trial:
    """A `Lookup`. Where two changes touch one name, the later counts."""

    def __init__(self, real: Lookup, changes: Iterable[tuple[Change, bool]]) -> None:
        """Each change is applied, or with False undone."""
        self._real = real
        self._exists: dict[str, bool] = {}
        self._entries: dict[str, dict[str, str | None]] = defaultdict(dict)
        self._more: dict[str, set[str]] = defaultdict(set)
        for change, is_applied in changes:
            self._take(change, is_applied)

    def _take(self, change: Change, is_applied: bool) -> None:
        if change.action != "modify":
            self._exists[change.path] = (change.action == "add") == is_applied
        for key, value in change.offers:
            self._more[key].add(value)
        if language := rules_for(change.path):
            for delta in change.deltas:
                named = delta.after if is_applied else delta.before
                key = offer_key(language.family, delta.space, delta.name)
                self._entries[key][change.path] = named.entries if named else None
                for each in filter(None, (delta.before, delta.after)):
                    if each.entries.startswith(_OF_NO_FILE):
                        self._more[key].add(each.entries)

    def offered(self, key: str) -> tuple[str, ...]:
        replaced = self._entries.get(key, {})
        starts = tuple(f"[[{msgspec.json.encode(path).decode()}," for path in replaced)
        kept = (each for each in self._real.offered(key) if not each.startswith(starts))
        values = {*kept, *filter(None, replaced.values()), *self._more.get(key, ())}
        return tuple(sorted(each for each in values if self._exists.get(each, True)))

    def is_file(self, path: str) -> bool:
        return self._exists[path] if path in self._exists else self._real.is_file(path)

    def is_folder(self, path: str) -> bool:
        added = (file for file, exists in self._exists.items() if exists)
        return self._real.is_folder(path) or any(each.startswith(f"{path}/") for each in added)

    def named(self, name: str) -> tuple[str, ...]:
        added = {
            path
            for path in self._exists
            if name.casefold() in (last := basename(path).casefold(), splitext(last)[0])
        }
        return tuple(sorted(filter(self.is_file, added.union(self._real.named(name)))))
