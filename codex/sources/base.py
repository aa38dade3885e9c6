"""What a loader is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple, Protocol

from codex.model.records import Record
from codex.settings import Settings
from codex.sources.listing import Listing
from codex.support.versioned import MAX_STORED_BYTES


class Source(NamedTuple):
    """What is read, and replaced, as a whole. Paths start at the workspace root."""

    name: str
    """Its name in messages and evidence: the path of its file, or of its folder and a `/`."""
    files: tuple[str, ...]
    """It is parsed again when one of these changes."""

    @classmethod
    def of(cls, path: str) -> "Source":
        return cls(path, (path,))


class Notice(NamedTuple):
    """Something that was skipped or guessed. It is a warning on every answer while it stands."""

    message: str
    line: int | None = None


class Offer(NamedTuple):
    """A fact that other sources can look up while they are linked."""

    key: str
    value: str


class Draft(NamedTuple):
    """JSON that `link` turns into records once the rest of the workspace is known."""

    data: Any


class Lookup(Protocol):
    """The rest of the workspace. A source is linked again when an answer that it got changes."""

    def offered(self, key: str) -> tuple[str, ...]:
        """The distinct values that sources offer under `key`, sorted."""

    def is_file(self, path: str) -> bool:
        """Whether `path` is in `Listing.files`, or only a sparse checkout keeps it out."""

    def is_folder(self, path: str) -> bool:
        """Whether some listed file is under `path`."""

    def named(self, name: str) -> tuple[str, ...]:
        """The listed files with this name, in any case, with or without its last extension."""


Parsed = Record | Notice | Offer | Draft
Linked = Record | Notice


class BaseLoader(ABC):
    """Reads one kind of source. Its output depends only on what it is given."""

    name: ClassVar[str]
    version: ClassVar[int] = 1
    """Raise it when the same file would give other records."""
    precedence: ClassVar[int] = 50
    """Where sources disagree about a property, the higher one wins."""
    essential: ClassVar[bool] = True
    """Whether an unreadable source makes answers incomplete, or is only a warning."""
    tables: ClassVar[tuple[str, ...]] = ()
    """The tables of `codex.toml` that its output depends on, besides `paths`."""
    consults: ClassVar[tuple[str, ...]] = ()
    """The loaders whose offers `link` looks up, which `convert` must therefore run too."""
    local: ClassVar[bool] = False
    """Whether it describes this machine's work in progress, which a clone elsewhere lacks."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @abstractmethod
    def find(self, listing: Listing) -> Iterable[Source]:
        """Choose sources by name alone. This runs on every command, so it opens no file."""

    def stamp(self, source: Source) -> str:
        """For a source that depends on more than its files: it is parsed when this changes."""
        return ""

    def most_bytes(self) -> float:
        """A larger file is refused whatever it holds, so a scan does not read it."""
        return MAX_STORED_BYTES

    def may_wait(self, unread: list[Source]) -> list[Source]:
        """Those of the sources not yet in the graph that a question about no symbols can skip."""
        return []

    def is_consulted(self) -> bool:
        """Whether another loader needs its offers, so that sources which wait are still read."""
        return False

    def finds_by_name(self) -> bool:
        """Whether `find` gives the same for the same names, so that it need not be asked again."""
        return True

    @abstractmethod
    def parse(self, source: Source) -> Iterable[Parsed]:
        """Read one source alone. After an `InputError`, what it said before stays in the graph.

        A record without `evidence` gets the source's name, and a relationship without
        `created_by` the loader's.
        """

    def link(self, source: Source, draft: Any, lookup: Lookup) -> Iterable[Linked]:
        """Resolve the data of one `Draft`, without opening any file."""
        raise NotImplementedError(f"{self.name} gives drafts, so it must link them")
