"""Where reports go besides the caller: a file, and a webhook."""

import html
import queue
import threading
from collections.abc import Callable
from pathlib import Path

import msgspec

from codex.analysis.watch.changes import WatchReport
from codex.analysis.watch.options import WatchSettings, host_of
from codex.support.loopback import is_loopback

MAX_WAITING_REPORTS = 100

_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 30.0
_LONGEST_SUMMARY = 1_900  # Discord takes 2,000 characters.
_PARTING_SECONDS = 2.0
_WORTH_RETRYING = (408, 425, 429)


def append_events(path: Path, report: WatchReport) -> None:
    """One JSON line for each event. The file is opened each time, so it can be rotated."""
    head = {"version": report.version, "project": report.project, "at": report.at}
    lines = (msgspec.json.encode(head | vars(event)) + b"\n" for event in report.events)
    with path.open("ab") as stream:
        stream.write(b"".join(lines))


def _body(report: WatchReport) -> bytes:
    """The report, and a summary under the keys that Slack (`text`) and Discord (`content`) show."""
    lines = [f"{e.event}: {e.conflict.type}: {e.conflict.message}" for e in report.events]
    summary = "\n".join([f"codex, in {report.project}: {report.standing:,} standing", *lines])
    if len(summary) > _LONGEST_SUMMARY:
        summary = f"{summary[: _LONGEST_SUMMARY - 1]}…"
    # So that a task's title can neither ping a channel nor pass for a link.
    shown = {
        "text": html.escape(summary, quote=False),
        "mrkdwn": False,
        "content": f"```\n{summary.replace('`', chr(39))}\n```",
        "allowed_mentions": {"parse": []},
    }
    return msgspec.json.encode(vars(report) | shown)


class Webhook:
    """Posts reports in order from a thread of its own, so a dead receiver stalls nothing."""

    def __init__(self, url: str, options: WatchSettings, warn: Callable[[str], None]) -> None:
        self._url = url
        self._options = options
        self._warn = warn
        self._waiting: queue.SimpleQueue[WatchReport | None] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._work, name="codex-webhook", daemon=True)
        self._thread.start()

    def send(self, report: WatchReport) -> None:
        if self._waiting.qsize() < MAX_WAITING_REPORTS:
            self._waiting.put(report)
        else:
            self._lost(report, f"{MAX_WAITING_REPORTS} reports are waiting already")

    def close(self) -> None:
        """Give what still waits a moment, and no more retries."""
        self._closing.set()
        self._waiting.put(None)
        self._thread.join(_PARTING_SECONDS)
        if self._thread.is_alive():
            self._warn(f"the webhook at {host_of(self._url)} may have missed the last reports")

    def _work(self) -> None:
        while report := self._waiting.get():
            if fault := self._deliver(_body(report)):
                self._lost(report, fault)

    def _deliver(self, body: bytes) -> str | None:
        """Gives the last fault, or None once the receiver has taken it."""
        fault, passing = self._post(body)
        for retry in range(self._options.webhook_retries):
            pause = min(_FIRST_PAUSE_SECONDS * 2**retry, _LONGEST_PAUSE_SECONDS)
            if not passing or self._closing.wait(pause):
                break
            fault, passing = self._post(body)
        return fault

    def _post(self, body: bytes) -> tuple[str | None, bool]:
        """The fault, if any, and whether it may pass."""
        import httpx2

        try:
            with httpx2.stream(  # The reply's body is never read, so its size does not matter.
                "POST",
                self._url,
                content=body,
                headers={"Content-Type": "application/json"},
                timeout=self._options.webhook_timeout,
                follow_redirects=False,
                trust_env=not is_loopback(self._url),
            ) as reply:
                status = reply.status_code
        except httpx2.TimeoutException:
            return f"no reply within {self._options.webhook_timeout:g} s", True
        except httpx2.TransportError as error:
            return str(error) or type(error).__name__, True
        except (httpx2.InvalidURL, ValueError, OSError, ImportError) as error:
            return (
                f"its address or the proxy settings cannot be used ({type(error).__name__})",
                False,
            )
        if reply.is_success:
            return None, False
        return f"it answered {status}", reply.is_server_error or status in _WORTH_RETRYING

    def _lost(self, report: WatchReport, cause: str) -> None:
        self._warn(f"the webhook at {host_of(self._url)} missed the report of {report.at}: {cause}")
