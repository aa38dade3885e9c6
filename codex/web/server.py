"""The application, and the loopback server that runs it."""

import mimetypes
import secrets
from contextlib import closing, suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from codex.errors import CodexError
from codex.session import Session
from codex.support.loopback import HOST, listen
from codex.web.envelope import explained, failure
from codex.web.guard import Guard
from codex.web.live import Live
from codex.web.routes import routes

DEFAULT_PORT = 8474


class WebServer:
    """Listens from the moment it is made, so `url` may be opened before `run` is called."""

    def __init__(self, session: Session, port: int | None = None) -> None:
        self._socket = listen(port, DEFAULT_PORT)
        self._live = Live(session)
        self.token = secrets.token_urlsafe(32)
        self.origin = f"http://{HOST}:{self._socket.getsockname()[1]}"
        # A browser sends a fragment to no server, so it is in no log.
        self.url = f"{self.origin}/#token={self.token}"
        config = uvicorn.Config(
            Guard(_application(self._live), self.token),
            lifespan="off",
            ws="none",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until interrupted, or until another thread calls `stop`."""
        with self._socket, closing(self._live), suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _application(live: Live) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # The Windows registry may say otherwise.
    files = StaticFiles(directory=Path(__file__).parent / "static", html=True)
    handled = (HTTPException, CodexError, OSError, Exception)
    application = Starlette(
        routes=[*routes(), Mount("/", files)], exception_handlers=dict.fromkeys(handled, _failed)
    )
    application.state.live = live
    return application


def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        code = "not_found" if error.status_code == 404 else "usage"
        return failure(error.detail.lower(), code, error.status_code)
    return failure(*explained(error))
