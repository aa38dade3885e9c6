"""What the next message would carry, which the page asks every few seconds."""

from dataclasses import dataclass

from codex.errors import CodexError
from codex.settings import Settings
from codex.sources.graphs.config import ChatTable
from codex.sources.graphs.files import GraphFile
from codex.sources.graphs.loader import PAGE_NOTE
from codex.sources.graphs.pin import pinned
from codex.sources.graphs.text import context
from codex.support.answer import Answer


@dataclass(frozen=True)
class Carried:
    pinned: str | None
    view: str | None = None
    """The page's digest of the view that the graph is a snapshot of."""


class CarriedWatch:
    """Reads the pinned graph again only when its file or the budget has changed."""

    def __init__(self) -> None:
        self._last: tuple[object, Answer[Carried]] = (None, Answer(Carried(None)))

    def __call__(self, settings: Settings) -> Answer[Carried]:
        if (name := pinned(settings)) is None:
            return Answer(Carried(None))
        file = GraphFile(settings, name)
        if not file.exists:
            return Answer(Carried(None), context(settings).warnings, complete=False)
        stat, budget = file.path.stat(), settings.table("chat", ChatTable).context_budget
        key = (name, stat.st_ino, stat.st_ctime_ns, stat.st_size, budget)
        known, answer = self._last
        if key != known:
            try:
                view = (file.read().note or "").partition(f"{PAGE_NOTE}, state ")[2]
                answer = Answer(Carried(name, view or None), context(settings).warnings)
            except CodexError as error:
                answer = Answer(Carried(name), (str(error),), complete=False)
            self._last = key, answer
        return answer
