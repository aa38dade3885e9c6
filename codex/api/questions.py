"""What a workspace can be asked. Each question syncs first, unless `sync` is false."""

import os
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, TypeVar

from codex.analysis.checks import CheckResult, check
from codex.analysis.dispatch import Dispatch, Explanation, next_agents, why
from codex.analysis.dispatch.schedule import DEFAULT_WAVES
from codex.analysis.impact import Impact, impact
from codex.analysis.query import QueryResult, query
from codex.analysis.resolution import Resolution, resolve
from codex.analysis.search import SearchResult, search
from codex.analysis.show import DEFAULT_LIMIT, Details, show
from codex.analysis.status import Status, status
from codex.analysis.trace import Trace, trace
from codex.analysis.walk import DEFAULT_MIN_CONFIDENCE
from codex.answer import Answer
from codex.api import drawings
from codex.api.base import FilePath, Part
from codex.api.result import Result, graph_result, result
from codex.context import capture
from codex.context.subgraph import subgraph
from codex.loaders.graphs.merge import Graph
from codex.session import Session
from codex.store.reader import QUERY_SECONDS

T = TypeVar("T")


class Questions(Part):
    def status(self, *, sync: bool = True) -> Result[Status]:
        """What the graph holds, and what could not be read."""
        return result(status(self._session, sync=sync))

    def check(
        self,
        *types: str,
        archived: bool = False,
        now: datetime | str | None = None,
        sync: bool = True,
    ) -> Result[CheckResult]:
        """Find collisions, cycles, stale work, broken links and drift: the named checks, or all."""
        answer = check(self._session, types, archived=archived, now=now, sync=sync)
        return self._drawn(
            answer, lambda session, found: capture.conflict_graph(session, found.conflicts)
        )

    def next(
        self, *, parallel: int | None = None, waves: int = DEFAULT_WAVES, sync: bool = True
    ) -> Result[Dispatch]:
        """The agents that can start now without a collision, and the waves after them."""
        answer = next_agents(self._session, parallel=parallel, waves=waves, sync=sync)
        return self._drawn(answer, drawings.dispatch_graph)

    def why(
        self,
        agent: FilePath,
        *,
        parallel: int | None = None,
        waves: int = DEFAULT_WAVES,
        sync: bool = True,
    ) -> Result[Explanation]:
        """What an agent waits for. `agent` is an id, `0042#003` or the path of its file."""
        answer = why(self._session, os.fspath(agent), parallel=parallel, waves=waves, sync=sync)
        return self._drawn(answer, drawings.explanation_graph)

    def impact(
        self,
        *targets: FilePath,
        diff: str | None = None,
        depth: int | None = None,
        min_confidence: float = DEFAULT_MIN_CONFIDENCE,
        sync: bool = True,
    ) -> Result[Impact]:
        """What relies on these ids, paths or symbols, or on what changed since revision `diff`."""
        answer = impact(
            self._session,
            [os.fspath(target) for target in targets],
            diff=diff,
            depth=depth,
            min_confidence=min_confidence,
            sync=sync,
        )
        return self._drawn(answer, capture.impact_graph)

    def trace(
        self,
        target: FilePath,
        *,
        depth: int | None = None,
        min_confidence: float = DEFAULT_MIN_CONFIDENCE,
        sync: bool = True,
    ) -> Result[Trace]:
        """Follow dependencies both ways from a plan, agent or file."""
        answer = trace(
            self._session, os.fspath(target), depth=depth, min_confidence=min_confidence, sync=sync
        )
        return self._drawn(answer, drawings.trace_graph)

    def show(
        self, target: FilePath, *, limit: int = DEFAULT_LIMIT, sync: bool = True
    ) -> Result[Details]:
        """An entity, and up to `limit` relationships of each type and direction."""
        answer = show(self._session, os.fspath(target), limit=limit, sync=sync)
        return self._drawn(answer, drawings.details_graph)

    def search(
        self, text: str, *, recipe: str | None = None, top: int = 10, sync: bool = True
    ) -> Result[SearchResult]:
        """Find plans, code and notes by words, meaning and relationships."""
        answer = search(self._session, text, recipe=recipe, top=top, sync=sync)
        return self._drawn(answer, capture.search_graph)

    def resolve(self, *, threshold: float | None = None, sync: bool = True) -> Result[Resolution]:
        """Find features, concepts, tags and files that may be the same. Nothing is merged."""
        answer = resolve(self._session, threshold=threshold, sync=sync)
        return self._drawn(answer, drawings.resolution_graph)

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        timeout: float = QUERY_SECONDS,
        sync: bool = True,
    ) -> Result[QueryResult]:
        """Run read-only Cypher, with `$project` bound."""
        answer = query(self._session, cypher, parameters, timeout=timeout, sync=sync)
        return self._drawn(answer, lambda session, found: capture.rows_graph(session, found.rows))

    def subgraph(self, *ids: str, neighbours: int = 0, sync: bool = True) -> Result[Graph]:
        """The entities with these ids, up to `neighbours` beside them, and the links among them."""
        return graph_result(subgraph(self._session, ids, neighbours=neighbours, sync=sync))

    def _drawn(self, answer: Answer[T], draw: Callable[[Session, T], Answer[Graph]]) -> Result[T]:
        return result(answer, lambda data: draw(self._session, data))
