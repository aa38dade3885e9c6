"""Merges knowledge graphs. The merge is idempotent, commutative and associative.

It has those properties because it is a union: every value ever given for a field is kept, one in
the field and the rest under `_conflicts`, and which one is shown depends only on that set.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

Item = dict[str, Any]
"""A node or a link."""
Graph = dict[str, Any]
"""`nodes`, `links` and any other fields, as `document.as_graph` gives them."""

CONFLICTS = "_conflicts"
NODE_KEY = ("id",)
LINK_KEY = ("source", "target", "label")

canonical = json.JSONEncoder(sort_keys=True, ensure_ascii=False, separators=(",", ":")).encode


def merge(*graphs: Graph) -> Graph:
    """Nodes by id and links by (source, target, label), both sorted. No input is changed."""
    rest = [_without(graph, ("nodes", "links")) for graph in graphs]
    return {
        "nodes": _grouped((node for graph in graphs for node in graph["nodes"]), NODE_KEY),
        "links": _grouped((link for graph in graphs for link in graph["links"]), LINK_KEY),
        **_combined(rest, {}),
    }


def link_key(link: Item) -> tuple[str, str, str]:
    return link["source"], link["target"], link.get("label", "")


def dangling(graph: Graph) -> list[Item]:
    """The links with an end that is no node of the graph."""
    ids = {node["id"] for node in graph["nodes"]}
    return [link for link in graph["links"] if not {link["source"], link["target"]} <= ids]


def as_text(value: object) -> str:
    return value if isinstance(value, str) else canonical(value)


class _Field:
    """All that was said about one field."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.members: dict[str, _Field] | None = None

    def member(self, key: str) -> "_Field":
        if self.members is None:
            self.members = defaultdict(_Field)
        return self.members[key]

    def add(self, value: object) -> None:
        if isinstance(value, dict):
            self.members = self.members or defaultdict(_Field)
            for key, member in value.items():
                self.members[key].add(member)
        elif value is not None:
            self.values[canonical(value)] = value

    def settled(self, path: list[str], conflicts: list[Item], own_id: str | None) -> Any:
        """An object beats any other value. Losers are appended to `conflicts`."""
        ranked = sorted(self.values, key=lambda text: _rank(self.values[text], text, own_id))
        others = [json.loads(text) for text in reversed(ranked)]
        winner = others.pop(0) if others and self.members is None else None
        if others:
            conflicts.append({"field": path, "others": others})
        if self.members is None:
            return winner
        return {
            key: self.members[key].settled([*path, key], conflicts, own_id)
            for key in sorted(self.members)
        }


def _rank(value: Any, text: str, own_id: str | None) -> tuple[bool, int, float, str]:
    """A name that only repeats the id says nothing, so it loses to any other."""
    kind = (bool, int, str, list).index(int if isinstance(value, float) else type(value))
    return value != own_id, kind, len(value) if isinstance(value, str | list) else value, text


def _grouped(items: Iterable[Item], key: tuple[str, ...]) -> list[Item]:
    groups: dict[tuple[str, ...], list[Item]] = defaultdict(list)
    for item in items:
        groups[tuple(item.get(part, "") for part in key)].append(_without(item, key))
    return [
        _combined(group, {part: value for part, value in zip(key, values, strict=True) if value})
        for values, group in sorted(groups.items())
    ]


def _combined(items: list[Item], identity: Item) -> Item:
    conflicts: list[Item] = []
    if len(items) == 1 and CONFLICTS not in items[0]:  # The usual case, with nothing to settle.
        fields = json.loads(canonical(_without(items[0], ("evidence",))))
    else:
        fields = _gathered(items).settled([], conflicts, identity.get("id"))
    combined: Item = identity | fields
    if any("evidence" in item for item in items):
        evidence = {canonical(each) for item in items for each in item.get("evidence", ())}
        combined["evidence"] = [json.loads(text) for text in sorted(evidence)]
    if conflicts:
        combined[CONFLICTS] = conflicts
    return combined


def _gathered(items: list[Item]) -> _Field:
    fields = _Field()
    fields.add({})
    for item in items:
        fields.add(_without(item, ("evidence", CONFLICTS)))
        for conflict in item.get(CONFLICTS, ()):
            field = fields
            for key in conflict["field"]:
                field = field.member(key)
            for value in conflict["others"]:
                field.add(value)
    return fields


def _without(item: Item, keys: tuple[str, ...]) -> Item:
    return {key: value for key, value in item.items() if key not in keys}
