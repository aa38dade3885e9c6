"""What the generated methods stand on."""

from collections.abc import Generator
from contextlib import closing
from typing import Any, TypeVar

from codex.analysis.drawings import drawing_of
from codex.api.result import Result, graph_result, result
from codex.operations._call import Call
from codex.session import Session
from codex.sources.graphs.named import NamedGraph
from codex.support.answer import Answer

T = TypeVar("T")


class Part:
    def __init__(self, session: Session) -> None:
        self._opened = session

    def _call(self) -> Call:
        return Call.within(self._opened)

    def _result(self, answer: Answer[T]) -> Result[T]:
        data: Any = answer.data
        if isinstance(data, NamedGraph):
            return graph_result(answer, lambda found: found.graph)
        if isinstance(data, dict) and {"nodes", "links"} <= data.keys():
            return graph_result(answer)
        return result(answer, lambda found: drawing_of(found, self._call().session))

    def _results(
        self, answers: Generator[Answer[T], None, None]
    ) -> Generator[Result[T], None, None]:
        with closing(answers):
            yield from map(self._result, answers)
