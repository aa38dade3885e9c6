"""A first `codex.toml`."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from codex.errors import UsageError
from codex.settings import CONFIG_FILE
from codex.settings.boundary import Boundary
from codex.support.answer import Answer
from codex.support.disk import replace_file

TEMPLATE = Path(__file__).with_name("starter.toml")


@dataclass(frozen=True)
class Initialised:
    path: str
    backup: str | None
    """A copy of the file that was replaced."""
    written: tuple[str, ...] = ()
    """Every file that was made or changed."""


def init(directory: Path | str, *, force: bool = False) -> Answer[Initialised]:
    """Write a `codex.toml` that shows every setting and changes none.

    `force` replaces an existing one, valid or not, and keeps a copy of it.
    """
    root = Path(directory).expanduser().resolve()
    if root.exists() and not root.is_dir():
        raise UsageError(f"{directory} is not a folder")
    config, template, backup = root / CONFIG_FILE, TEMPLATE.read_bytes(), None
    if os.path.lexists(config) and not force:
        raise UsageError(f"{config} exists. With --force it is replaced, and a copy is kept")
    boundary = Boundary(root)
    readable = config.exists() and all(map(boundary.allows, boundary.requests(CONFIG_FILE)))
    if readable and (earlier := config.read_bytes()) != template:
        backup = _unused(config)
        replace_file(backup, earlier, config.stat().st_mode & 0o777)
    if config.is_symlink():  # What it points at may be shared, or outside the workspace.
        config.unlink()
    replace_file(config, template)
    return Answer(Initialised(str(config), str(backup) if backup else None, (str(config),)))


def init_agents(directory: Path, tools: Sequence[str]) -> Answer[Initialised]:
    """Set the workspace up for these tools, keeping all that its files hold."""
    from codex.settings.editors import set_up

    root = directory.expanduser().resolve()
    if not root.is_dir():
        raise UsageError(f"{directory} is not a folder")
    changed, warnings = set_up(root, tools)
    written, config = tuple(map(str, changed)), root / CONFIG_FILE
    # The tools find the workspace from their folder, so something must mark it.
    if not (os.path.lexists(config) or (root / ".git").exists()):
        written += init(root).data.written
    return Answer(Initialised(str(config), None, written), tuple(warnings))


def _unused(config: Path) -> Path:
    backup, number = config.with_suffix(".toml.bak"), 1
    while os.path.lexists(backup):
        number += 1
        backup = config.with_suffix(f".toml.bak{number}")
    return backup
