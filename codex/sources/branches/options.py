"""The `[branches]` table of `codex.toml`."""

from collections.abc import Iterable
from dataclasses import replace

from codex.settings import Settings, Table
from codex.support.globs import matcher

SHARED_FILES = (
    *("CHANGELOG", "CHANGELOG.*", "ChangeLog", "[Cc]hange[Ll]og.md", "[Cc]hange[Ll]og.rst"),
    *("CHANGES", "CHANGES.*", "HISTORY.md", "HISTORY.rst", "NEWS", "NEWS.*"),
    *("*.lock", "*.lockb", "*.lockfile", "*-lock.json", "*-lock.yaml", "*.lock.json"),
    *("npm-shrinkwrap.json", "go.sum", "go.work.sum", "pylock.toml", "Package.resolved"),
)


class BranchSettings(Table, frozen=True):
    enabled: bool = True
    base: str | None = None
    refs: tuple[str, ...] = ()
    """Globs for the refs that count as branches without a worktree."""
    shared: tuple[str, ...] = SHARED_FILES
    """The files that everybody appends to."""

    def __post_init__(self) -> None:
        if self.shared != SHARED_FILES:
            matcher(self.shared)  # msgspec turns the ValueError of a bad glob into its own.


def options_of(settings: Settings) -> BranchSettings:
    return settings.table("branches", BranchSettings)


def with_refs(settings: Settings, globs: Iterable[str]) -> Settings:
    """The settings as if `codex.toml` named these refs too."""
    refs = [*options_of(settings).refs, *globs]
    table = {**settings.tables.get("branches", {}), "refs": refs}
    return replace(settings, tables={**settings.tables, "branches": table})
