"""What Neo4j has answered, kept by a long-lived process while the graph stays as it was."""

import hashlib
import pickle
import threading
from collections.abc import Callable
from typing import TypeVar

import msgspec

from codex.database.project import Project, ProjectState

T = TypeVar("T")

_MOST_BYTES = 48 * 2**20

_kept: dict[tuple[str, ...], dict[bytes, bytes]] = {}
_lock = threading.Lock()


class Results:
    """For one attempt at a question. Each result is a copy, so its user may change it."""

    def __init__(self, project: Project, state: ProjectState, of_links: bool = False) -> None:
        """With `of_links`, results last for as long as the links between files do."""
        self._project, self._amendments = project, project.amendments
        self._revision = state.name, state.token, state.amended
        if of_links:
            self._revision = f"{state.name}\0links", state.links_token, ""
        self._is_usable = bool(state.token) and not state.writing and _is_long_lived(state.name)
        self._new: dict[bytes, bytes] = {}

    def of(self, question: object, ask: Callable[[], T]) -> T:
        """`question` is JSON that says all that `ask` depends on, besides the graph."""
        if not self._is_usable or self._project.amendments != self._amendments:
            return ask()
        try:
            key = hashlib.blake2b(msgspec.msgpack.encode(question)).digest()
        except (TypeError, ValueError, OverflowError):  # The driver will have its say about that.
            return ask()
        if (stored := _kept.get(self._revision, {}).get(key)) is not None:
            known: T = pickle.loads(stored)
            return known
        result = ask()
        self._new[key] = pickle.dumps(result, pickle.HIGHEST_PROTOCOL)
        return result

    def keep(self) -> None:
        """Call it once the graph is known not to have changed during the question."""
        with _lock:
            own = _kept.pop(self._revision, {}) | self._new
            for outdated in [each for each in _kept if each[0] == self._revision[0]]:
                del _kept[outdated]
            _kept[self._revision] = own
            while sum(len(x) + 200 for each in _kept.values() for x in each.values()) > _MOST_BYTES:
                del _kept[next(iter(_kept))]


def _is_long_lived(project: str) -> bool:
    return any(revision[0] == project for revision in list(_kept))
