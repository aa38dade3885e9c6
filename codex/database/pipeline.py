"""Runs batches in the background, so that the server never waits for the next one."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor

_AT_ONCE = 2
_QUEUED = 24


class Pipeline:
    """The batches of one stage run in any order, and only once the stage before has succeeded."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_AT_ONCE)
        self._pending: deque[Future[None]] = deque()
        self._earlier_stages: tuple[Future[None], ...] = ()
        self._failure: BaseException | None = None

    def submit(self, batch: Callable[[], None]) -> None:
        """Waits while the queue is full, and raises the failure of an earlier batch."""
        while self._pending and (self._pending[0].done() or len(self._pending) >= _QUEUED):
            self._pending.popleft().result()
        self._pending.append(self._threads.submit(self._run, self._earlier_stages, batch))

    def next_stage(self) -> None:
        self._earlier_stages = tuple(self._pending)

    def wait(self) -> None:
        while self._pending:
            self._pending.popleft().result()

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _run(self, earlier: Iterable[Future[None]], batch: Callable[[], None]) -> None:
        for other in earlier:
            other.result()
        if self._failure:
            raise self._failure
        try:
            batch()
        except BaseException as error:
            self._failure = error
            raise
