"""Sequences a breadth-first walk whose steps Neo4j takes, for `impact` and `trace`.

One pattern cannot do it, since which links are followed depends on how an entity was reached.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from codex.database.connection import Row, Transaction
from codex.database.project import Project
from codex.database.reader import Reader
from codex.errors import UsageError
from codex.model.ids import class_of

DEFAULT_MIN_CONFIDENCE = 0.5
MAX_VIA = 20

_ROUNDS_BETWEEN_LEAPS = 12
_ROUNDS_OF_A_DEEP_WALK = 36
_MOST_LEAPERS = 4  # Each searches on its own, so more would repeat the same work.
_FRONTIER_BATCH = 20_000
_BATCHES_AT_ONCE = 2  # Neo4j gives a query one core.

_Key = tuple[str, str]
"""An id, and the mode in which it was reached."""


@dataclass(frozen=True)
class Reached:
    id: str
    depth: int
    confidence: float
    """That of the weakest link on the way."""
    via: tuple[str, ...]
    """The last 20 ids of a shortest path from the start."""
    relation: str
    """The type of that path's last relationship."""
    outgoing: bool
    """Whether that relationship starts at this entity."""
    type: str
    name: str
    status: str | None
    archived: bool
    layer: str | None
    state: str | None = None
    """Of a task, plan or feature: todo, active, blocked or done."""


class Walked(NamedTuple):
    reached: list[Reached]
    cut_off: bool
    """Whether there is more beyond the limit on depth."""
    changed: frozenset[str] = frozenset()
    """The starts and results that may have to change as a whole."""


class _Arrival(NamedTuple):
    depth: int
    confidence: float = 1.0
    previous: _Key | None = None
    relation: str = ""
    outgoing: bool = True
    link_confidence: float = 1.0


def check_limits(depth: int | None, min_confidence: float) -> None:
    if depth is not None and depth < 0:
        raise UsageError("the depth cannot be negative")
    if not 0 <= min_confidence <= 1:
        raise UsageError("the minimum confidence must be between 0 and 1")


def walk(
    reader: Reader,
    step: str | Sequence[str],
    starts: Iterable[str] | Mapping[str, str],
    max_depth: int | None,
    parameters: Mapping[str, Any],
    avoid: Iterable[str] = (),
) -> Walked:
    """Repeat the query `step` from `starts` until it reaches nothing new, or nothing sooner.

    Several queries take each step together. `starts` may give the mode of each.
    """
    origins = dict(starts) if isinstance(starts, Mapping) else dict.fromkeys(starts, "changed")
    steps, avoided = [step] if isinstance(step, str) else step, set(avoid)

    def run(transaction: Transaction) -> Walked:
        database = _Database(reader.project, transaction)
        walker = _Walker(database, steps, parameters, origins, avoided, max_depth)
        walker.run()
        changed = frozenset(entity for entity, mode in walker.arrivals if "changed" in mode)
        results = _results(database, walker.arrivals, set(origins))
        return Walked(results, walker.cut_off(), changed)

    question = steps, sorted(origins.items()), max_depth, parameters, sorted(avoided)
    return reader.results.of(question, lambda: reader.project.read(run))


class _Database(NamedTuple):
    project: Project
    transaction: Transaction

    def answers(self, questions: list[tuple[str, dict[str, Any]]], size: int) -> Iterator[Row]:
        """The one row of each query, in order. They are about `size` entities in all."""
        if size <= _FRONTIER_BATCH:
            yield from (self.transaction.rows(query, **given)[0] for query, given in questions)
            return
        with ThreadPoolExecutor(_BATCHES_AT_ONCE) as pool:
            yield from pool.map(lambda each: self.project.rows(each[0], **each[1])[0], questions)


class _Walker:
    def __init__(
        self,
        database: _Database,
        steps: Sequence[str],
        parameters: Mapping[str, Any],
        origins: dict[str, str],
        avoid: set[str],
        max_depth: int | None,
    ) -> None:
        self._database = database
        self._steps = steps
        self._parameters = parameters
        self._avoid = avoid
        self._max_depth = float("inf") if max_depth is None else max_depth
        self._beyond: set[str] = set()
        self.arrivals = {origin: _Arrival(0) for origin in sorted(origins.items())}

    def run(self) -> None:
        origins = list(self.arrivals)
        frontier, rounds = origins, 0
        while frontier:
            rounds += 1
            # A leap cannot go around what is avoided.
            if rounds % _ROUNDS_BETWEEN_LEAPS == 0 and not self._avoid:
                frontier = list(dict.fromkeys(frontier + self._leap(frontier)))
                if rounds == _ROUNDS_OF_A_DEEP_WALK:
                    # However wide the way has become, it was narrow where it began.
                    strongest = max(self.arrivals[key].confidence for key in frontier)
                    frontier = list(dict.fromkeys(frontier + self._leap(origins, strongest)))
            frontier = self._advance(frontier)

    def cut_off(self) -> bool:
        return bool(self._beyond - {entity for entity, _ in self.arrivals})

    def _advance(self, frontier: list[_Key]) -> list[_Key]:
        """Gives those that were reached for the first time, or sooner than before."""
        sooner: dict[_Key, None] = {}
        for answer in self._ask(self._steps, frontier):
            for entity, mode, depth, weakest, previous, previous_mode, *link in answer["steps"]:
                key, known = (entity, mode), self.arrivals.get((entity, mode))
                arrival = _Arrival(depth, -weakest, (previous, previous_mode), *link)
                if entity in self._avoid:
                    continue
                if depth > self._max_depth:
                    self._beyond.add(entity)
                elif known is None or depth < known.depth:
                    self.arrivals[key] = arrival
                    if mode != "end":
                        sooner[key] = None
                elif depth == known.depth and (not known.previous or -weakest > known.confidence):
                    self.arrivals[key] = arrival
        return list(sooner)

    def _leap(self, frontier: list[_Key], confidence: float | None = None) -> list[_Key]:
        """Learn depths far ahead, by links of at least `confidence` if that is given.

        The step that follows finds the way to each.
        """
        # Only where the way is narrow: a leap from part of a frontier gives depths that are too
        # great, and correcting them costs far more than stepping does.
        width = Counter(mode for _, mode in frontier)
        leapers = [key for key in frontier if width[key[1]] <= _MOST_LEAPERS]
        if not leapers:
            return []
        sooner = []
        floor = {} if confidence is None else {"min_confidence": confidence}
        answers = self._ask(["internal/walk/leap"], leapers, **floor)
        for entity, mode, depth in (row for answer in answers for row in answer["reached"]):
            known = self.arrivals.get((entity, mode))
            if depth <= self._max_depth and (known is None or depth < known.depth):
                self.arrivals[entity, mode] = _Arrival(depth, floor.get("min_confidence", 1.0))
                sooner.append((entity, mode))
        return sooner

    def _ask(self, queries: Sequence[str], keys: list[_Key], **changes: float) -> Iterator[Row]:
        rows = [[*key, *self.arrivals[key][:2]] for key in keys]
        # In a map, since Neo4j plans a query anew for each order of magnitude of a list's length.
        questions = [
            (query, {**self._parameters, **changes, "frontier": {"rows": batch}})
            for batch in _batches(rows)
            for query in queries
        ]
        return self._database.answers(questions, len(rows))


def _results(
    database: _Database, arrivals: dict[_Key, _Arrival], origins: set[str]
) -> list[Reached]:
    ways: dict[_Key, tuple[float, tuple[str, ...]]] = {}
    best: dict[str, tuple[int, float, tuple[str, ...], str, bool]] = {}
    for key, arrival in sorted(arrivals.items(), key=lambda item: item[1].depth):
        confidence, via = ways[arrival.previous] if arrival.previous else (1.0, ())
        confidence, via = min(confidence, arrival.link_confidence), (*via[1 - MAX_VIA :], key[0])
        ways[key] = confidence, via
        if key[0] not in origins:
            rank = (arrival.depth, -confidence, via, arrival.relation, arrival.outgoing)
            best[key[0]] = min(rank, best.get(key[0], rank))
    results = []
    for entity, name, status, archived, layer, state in _descriptions(database, list(best)):
        depth, weakest, via, relation, outgoing = best[entity]
        described = (class_of(entity) or "", name, status, bool(archived), layer, state)
        results.append(Reached(entity, depth, -weakest, via, relation, outgoing, *described))
    return sorted(results, key=lambda result: (result.depth, result.id))


def _descriptions(database: _Database, ids: list[str]) -> Iterable[list[Any]]:
    questions = [("entities/describe", {"ids": batch}) for batch in _batches(ids)]
    return (row for answer in database.answers(questions, len(ids)) for row in answer["entities"])


def _batches(items: list[Any]) -> Iterator[list[Any]]:
    """Several are of one size and fill every round, so that none runs alone at the end."""
    size = _FRONTIER_BATCH
    if len(items) > size:
        rounds = ceil(len(items) / (size * _BATCHES_AT_ONCE))
        size = ceil(len(items) / (rounds * _BATCHES_AT_ONCE))
    return (items[at : at + size] for at in range(0, len(items), size))
