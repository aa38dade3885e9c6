"""What the user has allowed a workspace's files to do.

Those files arrive with a clone, so the record is kept in the user's own folder.
"""

import hashlib
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import platformdirs

from codex.support.disk import replace_file

TRUST_VARIABLE = "CODEX_GRAPH_TRUST"
ASKS_FOR_TRUST = "asks_for_trust"
"""The fact that a ledger lacks only if it was last written before `codex trust` existed."""

_NAME = "codex-graph"
# The numbers are the formats' versions.
_APPROVED = "approved-1"
_UPGRADED = "upgraded-1"


def trusts_everything() -> bool:
    return os.environ.get(TRUST_VARIABLE, "").lower() in ("1", "true", "yes", "on")


def is_approved(root: Path, action: str) -> bool:
    """`action` is the whole description that the user was shown: any change needs a new yes."""
    return trusts_everything() or _mark(root, action).is_file()


def approve(root: Path, action: str) -> None:
    replace_file(_mark(root, action), _entry(root, action), mode=0o600)


def revoke(root: Path) -> list[str]:
    """Withdraw all that the workspace was allowed or had kept. Gives the approvals."""
    replace_file(_upgrade_record(root), "0\n", mode=0o600)
    actions = []
    for mark in (user_folder() / _APPROVED).glob("[!.]*"):
        action = os.fsdecode(mark.read_bytes()).removeprefix(f"{root}\n").removesuffix("\n")
        if mark == _mark(root, action):
            mark.unlink(missing_ok=True)
            actions.append(action)
    return sorted(actions)


def last_unguarded_sync(root: Path, state_folder: Path) -> int:
    """When a codex without `codex trust` last synced this very folder, in nanoseconds, or 0.

    The next sync wipes out the evidence, so the answer is kept.
    """
    with suppress(OSError, ValueError):
        return int(_upgrade_record(root).read_bytes())
    with suppress(OSError, sqlite3.Error):
        ledger = state_folder / "ledger.sqlite"
        if _is_unguarded_and_made_here(root, ledger):
            traces = (ledger, state_folder / "sync.lock")
            moment = max(trace.stat().st_ctime_ns for trace in traces if trace.exists())
            replace_file(_upgrade_record(root), f"{moment}\n", mode=0o600)
            return moment
    return 0


def spare_state_folder(root: Path) -> Path:
    """For a workspace whose own state folder came with the clone."""
    home = os.environ.get("CODEX_GRAPH_CONFIG") or platformdirs.user_state_dir(_NAME, False)
    return Path(home).expanduser().absolute() / "state" / _digest(os.fsencode(root))


def _is_unguarded_and_made_here(root: Path, ledger: Path) -> bool:
    """A ledger notes the inodes of its sources, which no copy of the folder keeps."""
    with closing(sqlite3.connect(f"{ledger.as_uri()}?mode=ro", uri=True, timeout=0)) as db:
        if db.execute("SELECT 1 FROM facts WHERE key = ?", (ASKS_FOR_TRUST,)).fetchall():
            return False
        sources = db.execute("SELECT name, stats FROM sources").fetchall()
    for name, stats in sources:
        with suppress(OSError, ValueError):
            if f" {os.stat(f'{root}/{name}').st_ino} " in str(stats):
                return True
    return False


def _entry(root: Path, action: str) -> bytes:
    return os.fsencode(f"{root}\n{action}\n")


def _mark(root: Path, action: str) -> Path:
    return user_folder() / _APPROVED / _digest(_entry(root, action))


def _upgrade_record(root: Path) -> Path:
    return user_folder() / _UPGRADED / _digest(os.fsencode(root))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def user_folder() -> Path:
    home = os.environ.get("CODEX_GRAPH_CONFIG") or platformdirs.user_config_dir(
        "codex-graph", False
    )
    return Path(home).expanduser()
