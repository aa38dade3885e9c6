"""The server over streamable HTTP, on loopback and behind a token."""

import os
import secrets

from mcp.server.mcpserver import MCPServer
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from codex.support.loopback import HOST, bears_token, listen
from codex.support.serving import LoopbackServer

DEFAULT_PORT = 8475


class HttpServer(LoopbackServer):
    """The SDK checks Host and Origin; the token keeps out the machine's other users."""

    def __init__(self, server: MCPServer, port: int | None = None) -> None:
        listening = listen(port, DEFAULT_PORT)
        self._application = server.streamable_http_app(host=HOST, stateless_http=True)
        self.url = f"http://{HOST}:{listening.getsockname()[1]}/mcp"
        self.token = os.environ.get("CODEX_GRAPH_MCP_TOKEN") or secrets.token_urlsafe(32)
        super().__init__(self._guarded, listening, lifespan=True)

    async def _guarded(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not bears_token(Headers(scope=scope), self.token):
            refusal = PlainTextResponse("send the token that `codex mcp` printed", 401)
            return await refusal(scope, receive, send)
        return await self._application(scope, receive, send)
