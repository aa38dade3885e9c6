"""Runs an ASGI application on loopback."""

import logging
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, leaving: Callable[[], None]) -> None:
        super().__init__(config)
        self._leaving = leaving

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._leaving()
        await super().shutdown(sockets)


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
        self._server = _Server(config, self.leaving)

    def run(self) -> None:
        """Serve until interrupted, or until another thread calls `stop`."""
        log = logging.getLogger("uvicorn.error")
        log.addFilter(self._is_news)
        try:
            with self._socket, suppress(KeyboardInterrupt):
                self._server.run([self._socket])
        finally:
            log.removeFilter(self._is_news)

    def leaving(self) -> None:
        """The place to end requests that would otherwise keep the server waiting."""

    def _is_news(self, _: logging.LogRecord) -> bool:
        """A request that is cut short by leaving has not failed."""
        return not self._server.should_exit

    def stop(self) -> None:
        self._server.should_exit = True
