import json
import sys
from pathlib import Path

import pytest
from mcp.server import MCPServer
from mcp.types import CallToolResult

from codex.chat.engine import Chat
from codex.sources.graphs.document import MIME_TYPE
from codex.sources.graphs.named import add_graph
from codex.sources.graphs.pin import pin
from tests.helpers.model_server import PROVIDERS, ModelServer


@pytest.fixture(params=PROVIDERS)
def model(request, sandbox):
    with ModelServer(request.param) as server:
        sandbox.write("codex.toml", server.config)
        yield server


@pytest.fixture
def chat(sandbox, model):
    tools = MCPServer("tools")

    @tools.tool()
    def partners(gene: str) -> CallToolResult:
        """What a gene binds."""
        links = [{"source": gene, "target": "TP53", "label": "binds"}]
        graph = json.dumps({"nodes": [{"id": gene}, {"id": "TP53"}], "links": links})
        resource = {"uri": "graph://partners", "mimeType": MIME_TYPE, "text": graph}
        content = [{"type": "text", "text": "One"}, {"type": "resource", "resource": resource}]
        return CallToolResult(content=content)

    with Chat(sandbox.settings, tools) as chat:
        yield chat


@pytest.fixture
def pin_graph(sandbox):
    def pin_graph(name, *nodes):
        add_graph(sandbox.settings, name, {"nodes": [{"id": node} for node in nodes]})
        pin(sandbox.settings, name)

    return pin_graph


@pytest.fixture
def configure(sandbox, model):
    """Writes `[chat]`, with the program beside this file as the server `bio`."""

    def configure(chat="", server="", args=()):
        program = [str(Path(__file__).with_name("artifact_server.py")), *args]
        bio = f"command = {json.dumps(sys.executable)}\nargs = {json.dumps(program)}\n{server}"
        sandbox.write("codex.toml", f"{model.config}[chat]\n{chat}\n[chat.servers.bio]\n{bio}")

    return configure
