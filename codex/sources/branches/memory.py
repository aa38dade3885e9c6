"""What one survey leaves for the next. It can always be deleted."""

from msgspec import Struct, field

from codex.sources.branches.stillness import FilesStamp
from codex.sources.branches.work import Meeting, Survey, Work

VERSION = 1


class Look(Struct):
    """A worktree, as it was seen."""

    state: str
    """Its head, and whether it was being merged or rebased."""
    git_stamp: str
    commit: str
    """The trial commit that held its files."""
    dirty: list[str]
    unjudged: list[str]
    folders: list[str]
    ignored: set[str]
    stamp: FilesStamp


class Memory(Struct):
    version: int = VERSION
    asked: str = ""
    """A digest of the settings."""
    refs: str = ""
    missing: list[str] = []
    """The worktrees that git lists and the disk lacks."""
    looks: dict[str, Look] = {}
    works: dict[str, Work] = {}
    meetings: dict[str, Meeting] = {}
    survey: Survey = field(default_factory=Survey)
