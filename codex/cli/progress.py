"""Progress on standard error, for work that turns out to be long."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from codex.cli.output import harmless
from codex.support.progress import Advance, Progress

_PATIENCE_SECONDS = 1.0
_REFRESH_SECONDS = 0.1
_one_bar_at_a_time = threading.Lock()


class TerminalProgress(Progress):
    """A bar on a terminal, and one line in a log."""

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Advance]:
        display = _Display(harmless(description), total)
        display.start()
        try:
            yield display.advance
        finally:
            display.finished.set()
            display.join()


class _Display(threading.Thread):
    def __init__(self, description: str, total: int | None) -> None:
        super().__init__(daemon=True)
        self.finished = threading.Event()
        self._description = description
        self._total = total
        self._done = 0

    def advance(self, amount: int) -> None:
        self._done += amount

    def run(self) -> None:
        if self.finished.wait(_PATIENCE_SECONDS):
            return
        if not sys.stderr.isatty():
            print(f"{self._description}...", file=sys.stderr, flush=True)
            return
        while not self.finished.is_set():
            if _one_bar_at_a_time.acquire(timeout=_REFRESH_SECONDS):
                try:
                    self._draw()
                finally:
                    _one_bar_at_a_time.release()

    def _draw(self) -> None:
        from rich import progress
        from rich.console import Console

        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        ) as bar:
            task = bar.add_task(self._description, total=self._total)
            while not self.finished.wait(_REFRESH_SECONDS):
                bar.update(task, completed=self._done)
