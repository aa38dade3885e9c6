"""The nodes of a tree, however they were listed."""

from msgspec import Struct

MODEL = -1
"""The shot number of a tree's model."""
USAGES = (
    *("any", "structure", "action", "device", "dispatch", "numeric", "signal", "task", "text"),
    *("window", "axis", "subtree", "compound_data"),
)
"""In the order of their codes in a tree file."""


class Node(Struct, array_like=True, gc=False):
    names: str
    """What follows `TOP` in its full path, such as `.THOMSON:TE`. Empty for the top itself."""
    usage: str | None
    tags: tuple[str, ...] = ()
    has_data: bool | None = None

    @property
    def subtree(self) -> str | None:
        """The tree that it stands for."""
        if self.usage != "subtree" or not self.names:
            return None
        return self.names.replace(".", ":").rpartition(":")[2].lower()

    def absorb(self, other: "Node") -> None:
        """Add what another shot says of the same node."""
        if other.tags and other.tags != self.tags:
            self.tags = tuple(sorted({*self.tags, *other.tags}))
        if other.has_data or self.has_data is None:
            self.has_data = other.has_data


def full_path(tree: str, names: str) -> str:
    return f"\\{tree.upper()}::TOP{names}"
