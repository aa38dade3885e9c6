"""An answer that shows itself, and converts to other libraries' types."""

import importlib
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from codex.api import display
from codex.api.tables import sheet_of
from codex.errors import UsageError
from codex.sources.graphs.merge import Graph
from codex.support.answer import Answer

if TYPE_CHECKING:
    import networkx
    import pandas

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, repr=False)
class Result(Answer[T_co]):
    """`data` is what the command prints with `--json`, and `warnings` what it could not see.

    `complete` is false when a source could not be read, or the graph was caught half written.
    """

    _draw: Callable[[], Answer[Graph]] | None = field(default=None, compare=False)
    _is_graph: bool = field(default=False, compare=False)

    def graph(self) -> "Result[Graph]":
        """The entities of this result, with their links as they are now, as `{nodes, links}`."""
        if self._draw is None:
            raise UsageError("this result names no entities, so it has no graph")
        drawn = self._draw()
        caveats = tuple(dict.fromkeys(self.warnings + drawn.warnings))
        return graph_result(Answer(drawn.data, caveats, self.complete and drawn.complete))

    def to_pandas(self, table: str | None = None) -> "pandas.DataFrame":
        """The main table, or the one with this name. `attrs` holds `warnings` and `complete`."""
        _require("pandas")
        import pandas

        chosen = sheet_of(self.data).table(table)
        frame = pandas.DataFrame(chosen.rows, columns=chosen.columns)
        frame.attrs.update(self._caveats())
        return frame

    def to_networkx(self) -> "networkx.MultiDiGraph[str]":
        """`graph()`, with edges keyed by their label. `graph` holds `warnings` and `complete`."""
        _require("networkx")
        import networkx

        drawn = self.graph()
        network: networkx.MultiDiGraph[str] = networkx.MultiDiGraph(**drawn._caveats())
        network.add_nodes_from((node["id"], _without(node, "id")) for node in drawn.data["nodes"])
        for link in drawn.data["links"]:
            key = network.add_edge(link["source"], link["target"], link.get("label"))
            network[link["source"]][link["target"]][key].update(_without(link, "source", "target"))
        return network

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        if self._is_graph and (drawn := self.graph()).data["nodes"]:
            return display.as_drawing(drawn)
        return display.as_html(self)

    def _caveats(self) -> dict[str, Any]:
        """A plot shows no attributes, so an incomplete answer also warns."""
        if not self.complete:
            warnings.warn(f"this answer is incomplete: {'; '.join(self.warnings)}", stacklevel=3)
        return {"warnings": self.warnings, "complete": self.complete}


def result(answer: Answer[T], draw: Callable[[T], Answer[Graph]] | None = None) -> Result[T]:
    drawing = (lambda: draw(answer.data)) if draw else None
    return Result(answer.data, answer.warnings, answer.complete, drawing)


def graph_result(
    answer: Answer[T], graph_of: Callable[[Any], Graph] = lambda data: data
) -> Result[T]:
    """For data that is a graph already, and is shown as one."""
    whole = Answer(graph_of(answer.data))
    return Result(answer.data, answer.warnings, answer.complete, lambda: whole, True)


def _without(item: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in item.items() if key not in keys}


def _require(package: str) -> None:
    try:
        importlib.import_module(package)
    except ModuleNotFoundError as error:
        cure = f"install {package}, or codex with its `notebooks` extra"
        raise ModuleNotFoundError(f"this conversion needs {package}: {cure}") from error
