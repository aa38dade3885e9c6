"""Ends work that is waiting on another program, from any thread."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


class StoppedError(Exception):
    pass


class Stop:
    def __init__(self) -> None:
        self._asked: Future[Any] = Future()
        self._once = threading.Lock()

    def set(self) -> None:
        if self._once.acquire(blocking=False):
            self._asked.set_result(None)

    def check(self, after: float = 0) -> None:
        """Raises `StoppedError` if it is set now, or within `after` seconds."""
        if wait([self._asked], after).done:
            raise StoppedError

    def then(self, action: Callable[[], object]) -> None:
        """Do this when it is set, or at once if it is."""

        def act(_: object) -> None:
            with suppress(OSError):  # What it would end has ended.
                action()

        self._asked.add_done_callback(act)

    def run(self, work: Callable[[], T]) -> T:
        """Wait for `work`, but not once it is set. The work ends itself through `then`."""
        self.check()
        done: Future[T] = Future()

        def attempt() -> None:
            try:
                done.set_result(work())
            except BaseException as error:
                done.set_exception(error)

        threading.Thread(target=attempt, daemon=True).start()
        wait([done, self._asked], return_when=FIRST_COMPLETED)
        self.check()
        return done.result()

    def each(self, items: Iterator[T]) -> Iterator[T]:
        while (item := self.run(lambda: next(items, None))) is not None:
            yield item
