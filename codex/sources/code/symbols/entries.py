"""Gathers the entries of a file that has been read."""

from collections import defaultdict

from codex.sources.code.symbols.facts import Entry
from codex.sources.code.symbols.reader import Reader

Entries = dict[tuple[str, str], list[Entry]]


def entries_of(reader: Reader) -> tuple[Entries, Entries]:
    """By their space and name: all of a file's entries, and those that it offers."""
    entries: Entries = defaultdict(list)
    offered: Entries = defaultdict(list)
    seen = set()
    for each in reader.declared:
        value = each.definition.value if each.definition else each.value
        if not each.definition:
            if (same := (each.space, each.name, value, each.owner, each.entry.kind)) in seen:
                continue
            seen.add(same)
        each.entry.value, each.entry.owner = reader.tree(value), reader.tree(each.owner)
        entries[each.space, each.name].append(each.entry)
        if not each.is_local:
            offered[each.space, each.name].append(each.entry)
    return dict(entries), dict(offered)
