"""One typed function for each thing that a user can do.

The command line, the Python API, the MCP tools and the web routes are all made from these. Every
command imports all of them, so an operation imports what it needs when it is called.
"""

import importlib
import pkgutil
from functools import cache
from typing import Any

from codex.operations._declaration import Operation

GROUPS = {
    "chat": "Conversations with a model. A conversation is an id, or `last`.",
    "db": "Start, stop and inspect the local Neo4j.",
    "enrich": "Links that a model proposes and no parser finds.",
    "facility": "Explore a remote facility over SSH, and keep what is found.\n\n"
    "Read the manifest, then explore a path, probe, scan or run, and finish.",
    "graphs": "Keep named graphs, which can be pinned for a model.",
    "projects": "List and drop the projects on the server.",
}
"""The help of each group, by its name in Python."""

PLURALS = {"graph": "graphs", "project": "projects"}
"""The groups that Python and the command line spell differently."""


@cache
def operations() -> list[Operation[..., Any]]:
    names = (module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_")
    modules = (importlib.import_module(f"{__name__}.{name}") for name in names)
    return [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, Operation) and value.function.__module__ == module.__name__
    ]


def visiting_tools() -> list[str]:
    """The tools that reach another machine."""
    return [each.tool for each in operations() if each.tool and each.effect == "visits"]
