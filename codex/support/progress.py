"""How long work reports on itself. The library is silent unless it is handed a display."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int], None]


class Progress:
    """Shows nothing. An interface subclasses it to show something."""

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Advance]:
        """Give a function to call, from any thread, with each amount of work done."""
        yield lambda amount: None


SILENT = Progress()
