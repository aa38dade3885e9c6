"""Who holds which task. The claims lie in git's common folder, so all worktrees share them."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from codex.errors import UsageError
from codex.settings import Settings
from codex.support.disk import ignored_folder
from codex.support.git import GitError, common_folder, git, path_in_repository, repository_of
from codex.support.leases import Lease, now
from codex.support.versioned import read_versioned, write_versioned

FORMAT_VERSION = 1
HOLDER_VARIABLE = "CODEX_GRAPH_AGENT"
MAX_HOLDER_LENGTH = 200

# A command renews a lease only once this much of it is spent, so that most write nothing.
_SPENT_BEFORE_RENEWAL = 0.05


class Claim(Lease, kw_only=True):
    task: str
    holder: str
    worktree: str
    """The top of the checkout in which it was made. Outside git, the workspace."""
    lapsed: bool = False
    """It was found expired. It binds nobody, and only tells its holder which task that had."""


class _Stored(msgspec.Struct):
    claims: list[Claim]


class ClaimStore:
    """Reading needs no lock, since the file is replaced whole."""

    def __init__(self, settings: Settings) -> None:
        self.worktree = str(repository_of(settings.root) or settings.root)
        common = common_folder(settings.root)
        folder = common / "codex-graph" if common else settings.state_folder
        # One repository may hold several workspaces, whose ids have nothing to do with each other.
        inner = os.fsencode(path_in_repository(settings.root))
        suffix = f"-{hashlib.sha256(inner).hexdigest()[:12]}" if inner else ""
        self.path = folder / f"claims{suffix}.json"

    def holder(self, given: str | None = None) -> str:
        """Who asks: the name given, else the one in the environment, else the worktree."""
        if given is None and not (given := os.environ.get(HOLDER_VARIABLE, "").strip()):
            return self.worktree
        if not (0 < len(given.strip()) <= MAX_HOLDER_LENGTH and given.isprintable()):
            raise UsageError(f"a holder's name has 1 to {MAX_HOLDER_LENGTH} printable characters")
        return given.strip()

    def all(self) -> list[Claim]:
        """The claims as they are stored, the oldest first, expired ones too."""
        if not self.path.exists():
            return []
        cure = "delete it, and claim the tasks again"
        return read_versioned(self.path, str(self.path), _Stored, FORMAT_VERSION, cure).claims

    def live(self) -> list[Claim]:
        """The claims that bind. Git is asked only at the moment when a lease runs out."""
        claims = self.all()
        if any(claim.expired and not claim.lapsed for claim in claims):
            # A reader who may not write gets the same answer, only more slowly.
            _settle(claims)
            with suppress(OSError), self.editing() as claims:
                _settle(claims)
        return [claim for claim in claims if not claim.lapsed and os.path.isdir(claim.worktree)]

    def renew(self, holder: str) -> None:
        """Note a sign of life."""
        if any(claim.holder == holder and _is_due(claim) for claim in self.live()):
            with suppress(OSError), self.editing() as claims:
                for claim in claims:
                    if claim.holder == holder and not claim.lapsed:
                        claim.renew()

    @contextmanager
    def editing(self) -> Iterator[list[Claim]]:
        """The stored claims, to be changed in place."""
        with self._lock("lock"):
            claims = [claim for claim in self.all() if os.path.isdir(claim.worktree)]
            yield claims
            write_versioned(self.path, _Stored(claims), FORMAT_VERSION)

    @contextmanager
    def choosing(self) -> Iterator[None]:
        """One agent at a time looks at what is free and takes it. Readers do not wait for this."""
        with self._lock("turn"):
            yield

    @contextmanager
    def _lock(self, suffix: str) -> Iterator[None]:
        from filelock import FileLock

        ignored_folder(self.path.parent)
        with FileLock(self.path.with_suffix(f".{suffix}")):
            yield


def _is_due(claim: Claim) -> bool:
    left = (claim.expires_at - now()).total_seconds()
    return left < claim.seconds * (1 - _SPENT_BEFORE_RENEWAL)


def _settle(claims: list[Claim]) -> None:
    """Renew each expired lease from its holder's last edit, or else let it lapse."""
    standing = [claim for claim in claims if not claim.lapsed]
    for claim in standing:
        # Where several holders share a worktree, an edit does not tell which of them lives.
        alone = all(
            each.holder == claim.holder for each in standing if each.worktree == claim.worktree
        )
        if claim.expired and alone and (edited := _last_edit(Path(claim.worktree))):
            claim.renew(edited)
        claim.lapsed = claim.expired


def _last_edit(worktree: Path) -> datetime | None:
    try:
        changed = git(worktree, "status", "--porcelain", "-z", "--no-renames", "-uall")
        moments = [float(git(worktree, "log", "-1", "--format=%ct"))]
    except GitError:
        return None
    for entry in filter(None, changed.split("\0")):
        with suppress(OSError):
            moments.append((worktree / entry[3:]).lstat().st_mtime)
    past = [moment for moment in moments if moment <= now().timestamp()]
    return datetime.fromtimestamp(max(past), UTC) if past else None
