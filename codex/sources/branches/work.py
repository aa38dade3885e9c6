"""What is known of the work on branches. Paths start at the workspace root."""

from typing import Literal

from msgspec import Struct

MOST_CODE_FILES = 500
"""How many of a branch's files are searched for what a merge would break."""


class Edit(Struct, omit_defaults=True):
    path: str
    action: Literal["add", "modify", "delete"]
    blob: str
    """Git's name for what the file now holds."""
    lines: list[int] = []
    """The first and last line of each change, in turn."""
    base_lines: list[int] = []
    renamed_from: str | None = None
    renamed_to: str | None = None
    path_in_base: str | None = None
    """Its name in the base, if that has renamed it meanwhile."""
    task_file: bool = False
    conflicts_with: list[str] = []
    shared_with: list[str] = []


class Work(Struct, omit_defaults=True):
    """How a branch's files differ from its base."""

    merge_base: str | None = None
    base_tip: str | None = None
    edits: list[Edit] = []
    commits: list[str] = []
    """The newest of those that the base lacks, abbreviated."""
    stops_at: list[str] = []
    """Every path at which a merge into the base would stop."""
    unjudged: list[str] = []


class Branch(Work, kw_only=True):
    id: str
    head: str
    worktree: str | None = None
    current: bool = False
    dirty: list[str] = []
    """The paths that count as they are on the disk, not as `head` has them."""
    stacked_on: list[str] = []

    @property
    def name(self) -> str:
        return self.id.removeprefix("branch:")


class Meeting(Struct, omit_defaults=True):
    """What git made of two branches together."""

    conflicts: list[list[str]] = []
    since_parting: list[list[str]] = []
    """If they share commits, the paths that each has changed since the last of those."""
    fault: str | None = None


class Survey(Struct, omit_defaults=True):
    base: str | None = None
    branches: list[Branch] = []
    missed: list[str] = []
    """The task files that the base has changed since this checkout parted from it."""
    unjudged: list[str] = []
    """What went wrong with the repository as a whole."""
    notices: list[str] = []
