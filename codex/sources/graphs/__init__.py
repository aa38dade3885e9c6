"""Knowledge graphs: `{nodes, links}` documents from tools, files and saved answers."""

from codex.sources.graphs.loader import GraphLoader

LOADERS = [GraphLoader]
