"""Tells the page when to ask again. While nothing changes, that costs no look at any file."""

import secrets
import threading
import time

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from codex.errors import CodexError
from codex.session import Session
from codex.settings import CONFIG_FILE, Settings
from codex.support.answer import Answer
from codex.web.envelope import success

# Leases run out and work goes stale with no file changing.
_RECHECK_SECONDS = 60
_UNWATCHED_RECHECK_SECONDS = 2
_LINGER_SECONDS = 120
_START_SECONDS = 1.0


class Changes:
    """Counts the changes of the files, for as long as some page asks."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._run = secrets.token_hex(4)
        self._count = 0
        self._asked = 0.0
        self._thread: threading.Thread | None = None
        self._watching = threading.Event()
        self._closed = threading.Event()

    async def respond(self, request: Request) -> Response:
        self._asked = time.monotonic()
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._work, name="codex-changes", daemon=True)
            self._thread.start()
            await run_in_threadpool(self._watching.wait, _START_SECONDS)
        return success(Answer({"revision": f"{self._run}-{self._count}"}))

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join(_START_SECONDS)

    def _work(self) -> None:
        while self._is_wanted():
            try:
                self._watch(self._settings())
            except (OSError, RuntimeError, CodexError):  # The page then asks by the clock.
                self._closed.wait(_UNWATCHED_RECHECK_SECONDS)
                self._count += 1
            self._watching.clear()

    def _watch(self, settings: Settings) -> None:
        """Returns when `codex.toml` changes, since it may name other folders."""
        from codex.analysis.watch.batches import ticks

        config, due = _config_stamp(settings), 0.0
        for settled in ticks(settings, 0, None, self._closed, lambda warning: None):
            if settled or time.monotonic() >= due:
                self._count += 1
                due = time.monotonic() + _RECHECK_SECONDS
            self._watching.set()
            if not self._is_wanted() or (settled and _config_stamp(settings) != config):
                return

    def _settings(self) -> Settings:
        try:
            return self._session.refreshed().settings
        except CodexError:  # The view says what is wrong, and mending it must be noticed.
            return self._session.settings

    def _is_wanted(self) -> bool:
        return not self._closed.is_set() and time.monotonic() - self._asked < _LINGER_SECONDS


def _config_stamp(settings: Settings) -> int | None:
    try:
        return (settings.root / CONFIG_FILE).stat().st_mtime_ns
    except OSError:
        return None
