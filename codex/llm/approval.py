"""What the user has allowed a workspace's `codex.toml` to do.

That file arrives with a clone, so the record is kept in the user's own folder.
"""

import hashlib
import os
from pathlib import Path

import platformdirs

from codex.disk import replace_file
from codex.settings import Settings

_FOLDER = "approved-1"  # The number is the format's version.


def is_approved(settings: Settings, action: str) -> bool:
    """`action` is the whole description that the user was shown: any change needs a new yes."""
    return _mark(settings, action).is_file()


def approve(settings: Settings, action: str) -> None:
    replace_file(_mark(settings, action), _entry(settings, action), mode=0o600)


def _entry(settings: Settings, action: str) -> bytes:
    return os.fsencode(f"{settings.root}\n{action}\n")


def _mark(settings: Settings, action: str) -> Path:
    home = os.environ.get("CODEX_GRAPH_CONFIG") or platformdirs.user_config_dir(
        "codex-graph", appauthor=False
    )
    return Path(home).expanduser() / _FOLDER / hashlib.sha256(_entry(settings, action)).hexdigest()
