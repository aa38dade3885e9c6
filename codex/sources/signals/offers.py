"""What a facility tells the workspace's code and mapping files while they are linked."""

from collections.abc import Collection, Iterable

from codex.sources.base import Lookup, Offer

FACILITIES = "facility-names"


def offer(facility: str, kind: str, name: str, value: str = "") -> Offer:
    """`kind` is `tree`, `package`, `signal`, `tag` or `mounts`."""
    return Offer(f"facility-{kind}:{facility}#{name}", value)


class OfferedFacility:
    def __init__(self, name: str, lookup: Lookup) -> None:
        self.name = name
        self._lookup = lookup

    def nowhere(self) -> "OfferedFacility":
        """The home of a name that belongs to no known facility."""
        return OfferedFacility("", self._lookup)

    def has(self, kind: str, name: str) -> bool:
        return bool(self._offered(kind, name))

    def has_tree(self, tree: str) -> bool:
        return self.has("tree", tree)

    def is_reported(self, key: str) -> bool:
        return self.has("signal", key)

    def tagged(self, tag: str) -> Iterable[str]:
        return self._offered("tag", tag)

    def mounts(self, tree: str) -> Collection[str]:
        return self._offered("mounts", tree)

    def _offered(self, kind: str, name: str) -> tuple[str, ...]:
        return self._lookup.offered(offer(self.name, kind, name).key)
