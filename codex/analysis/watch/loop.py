"""The watch itself."""

import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime

from filelock import FileLock, Timeout

from codex.analysis.checks import check
from codex.analysis.watch.batches import ticks
from codex.analysis.watch.changes import ConflictEvent, Reported, WatchReport
from codex.analysis.watch.channels import Webhook, append_events
from codex.analysis.watch.options import WatchSettings, watch_settings, withheld_webhook
from codex.errors import CodexError, UsageError
from codex.session import Session
from codex.settings import Settings
from codex.support.answer import Answer
from codex.support.dates import timestamp
from codex.support.disk import ignored_folder

_FIRST_RETRY_SECONDS = 1.0
_LONGEST_RETRY_SECONDS = 15.0


def watch(
    session: Session, options: WatchSettings | None = None, stop: threading.Event | None = None
) -> Generator[Answer[WatchReport], None, None]:
    """Answer after each check, and when a warning comes up in between, until `stop` is set.

    Each warning is given once while it stands. Only the first check raises: later ones that fail
    give an incomplete answer and are tried again.
    """
    options = options or watch_settings(session.settings)
    with _only_watch(session.settings), ExitStack() as cleanup:
        watcher = _Watcher(session, options, cleanup)
        moments = ticks(
            session.settings, options.settle, watcher.file, stop or threading.Event(), watcher.warn
        )
        for settled in moments:
            if settled or time.monotonic() >= watcher.due:
                yield watcher.look()
            elif watcher.warnings:
                yield watcher.answer()
    if watcher.warnings:
        yield watcher.answer()


class _Watcher:
    def __init__(self, session: Session, options: WatchSettings, cleanup: ExitStack) -> None:
        self._session = session
        self._options = options
        self._reported = Reported(session.settings)
        self._standing_warnings: tuple[str, ...] = ()
        self._complete = True
        self._retry = _FIRST_RETRY_SECONDS
        self.due = 0.0
        self.warnings: deque[str] = deque()
        self.file = (session.settings.root / options.file).resolve() if options.file else None
        if self.file:  # A path that cannot be written is refused now, not at the first conflict.
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.open("ab").close()
        self._webhook = None
        self._withheld = None if options.webhook else withheld_webhook(session.settings)
        if options.webhook:
            webhook = Webhook(options.webhook, options, self.warn)
            self._webhook = cleanup.enter_context(closing(webhook))

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    def look(self) -> Answer[WatchReport]:
        try:
            checked = check(self._session.refreshed(), self._options.checks)
        except (CodexError, OSError) as error:
            if not self.due:
                raise
            self._note((f"cannot check, and will try again: {error}",), complete=False)
            self.due = time.monotonic() + self._retry
            self._retry = min(2 * self._retry, _LONGEST_RETRY_SECONDS)
            return self.answer()
        self.due, self._retry = time.monotonic() + self._options.recheck, _FIRST_RETRY_SECONDS
        self._note(checked.warnings, checked.complete)
        report = self._report(self._reported.update(checked))
        if report.events:
            self._publish(report)
        return self.answer(report)

    def answer(self, report: WatchReport | None = None) -> Answer[WatchReport]:
        warnings = tuple(self.warnings.popleft() for _ in range(len(self.warnings)))
        return Answer(report or self._report(()), warnings, self._complete)

    def _note(self, warnings: tuple[str, ...], complete: bool) -> None:
        if self._withheld:
            warnings, complete = (*warnings, self._withheld), False
        self.warnings.extend(each for each in warnings if each not in self._standing_warnings)
        self._standing_warnings, self._complete = warnings, complete

    def _report(self, events: tuple[ConflictEvent, ...]) -> WatchReport:
        now = timestamp(datetime.now(UTC))
        return WatchReport(
            self._session.settings.project, now, events, len(self._reported.standing)
        )

    def _publish(self, report: WatchReport) -> None:
        if self._webhook:
            self._webhook.send(report)
        if self.file:
            with self._warning_of_failure(f"{self.file} missed the report of {report.at}"):
                append_events(self.file, report)
        with self._warning_of_failure("a restart will repeat these events"):
            self._reported.save()

    @contextmanager
    def _warning_of_failure(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.warn(f"{consequence}: {error.strerror or error}")


@contextmanager
def _only_watch(settings: Settings) -> Iterator[None]:
    lock = FileLock(ignored_folder(settings.state_folder) / "watch.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise UsageError("another `codex watch` is running in this workspace") from None
    try:
        yield
    finally:
        lock.release()
