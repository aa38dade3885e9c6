"""The server over streamable HTTP, on loopback and behind a token."""

import os
import secrets
from contextlib import suppress

import uvicorn
from mcp.server.mcpserver import MCPServer
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from codex.support.loopback import HOST, bears_token, listen

DEFAULT_PORT = 8475


class HttpServer:
    """The SDK checks Host and Origin; the token keeps out the machine's other users."""

    def __init__(self, server: MCPServer, port: int | None = None) -> None:
        self._socket = listen(port, DEFAULT_PORT)
        self._application = server.streamable_http_app(host=HOST, stateless_http=True)
        self.url = f"http://{HOST}:{self._socket.getsockname()[1]}/mcp"
        self.token = os.environ.get("CODEX_GRAPH_MCP_TOKEN") or secrets.token_urlsafe(32)
        config = uvicorn.Config(
            self._guarded,
            interface="asgi3",
            ws="none",
            log_level="error",
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until interrupted, or until another thread calls `stop`."""
        with self._socket, suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    async def _guarded(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not bears_token(Headers(scope=scope), self.token):
            refusal = PlainTextResponse("send the token that `codex mcp` printed", 401)
            return await refusal(scope, receive, send)
        return await self._application(scope, receive, send)
