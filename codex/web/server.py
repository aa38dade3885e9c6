"""The application, and the loopback server that runs it."""

import mimetypes
import secrets
from contextlib import closing, suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from codex.errors import CodexError
from codex.session import Session
from codex.support.loopback import HOST, listen
from codex.support.serving import LoopbackServer
from codex.web.changes import Changes
from codex.web.envelope import explained, failure
from codex.web.guard import Guard
from codex.web.live import Live
from codex.web.routes import routes

DEFAULT_PORT = 8474


class WebServer(LoopbackServer):
    def __init__(self, session: Session, port: int | None = None) -> None:
        listening = listen(port, DEFAULT_PORT)
        self._live = Live(session)
        self._changes = Changes(session)
        self.token = secrets.token_urlsafe(32)
        self.origin = f"http://{HOST}:{listening.getsockname()[1]}"
        # A browser sends a fragment to no server, so it is in no log.
        self.url = f"{self.origin}/#token={self.token}"
        application = _application(self._live, self._changes)
        super().__init__(Guard(application, self.token), listening, lifespan=False)

    def run(self) -> None:
        with suppress(KeyboardInterrupt), closing(self._live), closing(self._changes):
            super().run()

    def leaving(self) -> None:
        self._live.stop_answering()


def _application(live: Live, changes: Changes) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # The Windows registry may say otherwise.
    files = StaticFiles(directory=Path(__file__).parent / "static", html=True)
    handled = (HTTPException, CodexError, OSError, Exception)
    application = Starlette(
        routes=[*routes(), Route("/api/revision", changes.respond), Mount("/", files)],
        exception_handlers=dict.fromkeys(handled, _failed),
    )
    application.state.live = live
    return application


def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        code = "not_found" if error.status_code == 404 else "usage"
        return failure(error.detail.lower(), code, error.status_code)
    return failure(*explained(error))
