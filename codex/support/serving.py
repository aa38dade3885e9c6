"""Runs an ASGI application on loopback."""

import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp


class LoopbackServer:
    """Its socket already listens, so `url` may be opened before `run` is called."""

    url: str
    token: str

    def __init__(self, application: ASGIApp, listening: socket.socket, *, lifespan: bool) -> None:
        self._socket = listening
        config = uvicorn.Config(
            application,
            interface="asgi3",
            lifespan="on" if lifespan else "off",
            ws="none",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until interrupted, or until another thread calls `stop`."""
        with self._socket, suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
