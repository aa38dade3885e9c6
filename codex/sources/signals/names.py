"""The many spellings of a signal, and the one key that they share.

A node's key is its own tree and the names below that tree's top: `results::top:thomson:te`.
A name that no listing resolves keeps its tag, `results::thomson:te`, and one that names no tree
starts with `::`. A signal of another data system has its name, in lower case.
"""

import hashlib
import re
from collections.abc import Collection, Iterable
from typing import NamedTuple, Protocol

from codex.model.generated import make
from codex.model.ids import MAX_ID_BYTES
from codex.model.records import Record

TOP = "top"
TREE = r"[A-Za-z]\w{0,62}"
NODES = r"[A-Za-z]\w{0,62}(?:[.:]\w{1,63}){0,64}"

_PATH = re.compile(rf"(?:\\*({TREE})::|\\+|::)({NODES})", re.ASCII)
_TREE_NAME = re.compile(TREE, re.ASCII).fullmatch


class TreePath(NamedTuple):
    """`\\TREE::TAG:A:B`, in lower case. `tree` is empty where none is named."""

    tree: str
    tag: str
    below: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.tree}::{':'.join((self.tag, *self.below))}"


class Index(Protocol):
    """What listings have shown of one facility's trees."""

    def tagged(self, tag: str) -> Iterable[str]:
        """The keys of the nodes with this tag, in any tree."""

    def mounts(self, tree: str) -> Collection[str]:
        """The keys of the nodes of `tree` that stand for subtrees."""


def tree_path(text: str) -> TreePath | None:
    """Case and the choice of `.` or `:` mean nothing, and a shell may have eaten the backslash."""
    found = _PATH.fullmatch(text.strip().lower())
    if not found:
        return None
    tag, *below = re.split(r"[.:]", found[2])
    return TreePath(found[1] or "", tag, tuple(below))


def is_node_path(text: str) -> bool:
    """With its backslash or not, so `a::b` may also be a symbol."""
    return tree_path(text) is not None


def node_key(tree: str, names: str) -> str:
    """`names` is what follows `TOP` in a full path, such as `.THOMSON:TE`."""
    return f"{tree}::{TOP}{names.lower().replace('.', ':')}"


def tree_of(key: str) -> str:
    tree, separator, _ = key.partition("::")
    return tree if separator and _TREE_NAME(tree) else ""


def is_top(key: str) -> bool:
    return key.endswith(f"::{TOP}")


def written(key: str) -> str:
    """How to show a signal whose listed spelling is not known."""
    return "\\" + key.removeprefix("::").upper() if tree_path(key) else key


def thing_id(facility: str, kind: str, key: str) -> str:
    """The id of anything at a facility."""
    whole = f"{kind}:{facility}#{key}" if key else f"{kind}:{facility}"
    if len(whole) <= MAX_ID_BYTES // 4 or len(encoded := whole.encode()) <= MAX_ID_BYTES:
        return whole
    start = encoded[: MAX_ID_BYTES - 20].decode(errors="ignore")
    return f"{start}~{hashlib.sha256(encoded).hexdigest()[:16]}"


def signal_id(facility: str, key: str) -> str:
    return thing_id(facility, "signal", key)


def unconfirmed(facility: str, key: str, evidence: list[str]) -> Record:
    """A signal that something names, and nobody has seen."""
    return make.signal(
        signal_id(facility, key),
        facility=facility or None,
        evidence=evidence,
        name=written(key),
        path=written(key),
        tree_name=tree_of(key) or None,
        confirmed=False,
    )


def resolve(name: str, index: Index, opened: Collection[str] = ()) -> str:
    """The key of a name. `opened` are the trees that the code around it opens."""
    path = tree_path(name)
    if path is None:
        return name.strip().lower()
    start = _start(path, index, opened)
    if start is None:
        return path.key
    tree = start.partition("::")[0]
    for below in path.below:
        if start in index.mounts(tree):
            tree = start.rpartition(":")[2]
            start = node_key(tree, "")
        start = f"{start}:{below}"
    return start


def _start(path: TreePath, index: Index, opened: Collection[str]) -> str | None:
    """The node that the tag stands for, where only one can be meant."""
    if path.tag == TOP:
        trees = [path.tree] if path.tree else list(opened)
        return node_key(trees[0], "") if len(trees) == 1 else None
    nodes = {key.partition("::")[0]: key for key in index.tagged(path.tag)}
    if path.tree:
        return nodes.get(path.tree)
    if opened and nodes:  # MDSplus looks in the open tree, and then in its subtrees.
        trees = list(nodes.keys() & opened or nodes.keys() & _with_subtrees(opened, index))
    else:
        trees = list(nodes)
    return nodes[trees[0]] if len(trees) == 1 else None


def _with_subtrees(trees: Iterable[str], index: Index) -> set[str]:
    found, pending = set(), list(trees)
    while pending:
        if (tree := pending.pop()) not in found:
            found.add(tree)
            pending += (key.rpartition(":")[2] for key in index.mounts(tree))
    return found
