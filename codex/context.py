"""The released names of the modules for named graphs. New programs use `codex.open`."""

import sys

from codex.analysis import capture, subgraph
from codex.sources.graphs import config, files, pin, text, trimming
from codex.sources.graphs import named as graphs

__all__ = ["capture", "config", "files", "graphs", "pin", "subgraph", "text", "trimming"]
__path__: list[str] = []

sys.modules.update({f"{__name__}.{name}": globals()[name] for name in __all__})
