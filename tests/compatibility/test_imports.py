"""The inner modules that a released manual taught still import."""

from pkgutil import resolve_name

import pytest

TAUGHT = {
    "codex.analysis.checks": "check",
    "codex.analysis.resolution": "decide resolve",
    "codex.analysis.search": "search",
    "codex.browser": "browser",
    "codex.chat.engine": "Chat",
    "codex.chat.events": "Started Text ToolCalled ToolReturned GraphMerged Notice Failed",
    "codex.context.capture": "save_graph",
    "codex.context.graphs": "add_files add_graph history list_graphs remove_graph show_graph undo",
    "codex.context.pin": "pin pinned unpin",
    "codex.context.subgraph": "subgraph",
    "codex.context.text": "context",
    "codex.mcp.server": "build_server",
    "codex.session": "Session",
    "codex.settings": "Settings",
}


@pytest.mark.parametrize("module", TAUGHT)
def test_a_module_that_was_taught_has_its_names(module):
    assert all(callable(resolve_name(f"{module}:{name}")) for name in TAUGHT[module].split())
