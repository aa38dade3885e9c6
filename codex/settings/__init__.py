"""Where the workspace is, what its project is called, and what `codex.toml` says."""

import hashlib
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from codex.errors import InputError, UsageError
from codex.settings.boundary import CONFIG_FILE as CONFIG_FILE
from codex.settings.boundary import STATE_FOLDER as STATE_FOLDER
from codex.settings.boundary import Boundary, Request
from codex.support.git import is_in_linked_worktree
from codex.support.text import read_text
from codex.support.versioned import check_version

CONFIG_VERSION = 1
MAX_PROJECT_LENGTH = 200

_MAX_NAME_BYTES = 255
_MAX_FOLDER_BYTES = 3_000  # The system's 4,096 must also hold the root and a file's name.
_TABLES = (
    *("paths", "database", "feeds", "inference", "facility", "checks"),
    *("branches", "trackers", "search", "resolve", "watch", "model", "chat", "plugins"),
)
_REFUSED = (
    # tomllib takes quadratic time and memory over a dotted key.
    (r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){100}""", "is nested too deeply"),
    (r"\\(?:u0000|U00000000)", "holds a NUL character"),
)


class Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table of `codex.toml`. Each part of codex declares its own, with the defaults."""


class Paths(Table, frozen=True):
    """Folders, from the workspace root."""

    plans: str = "plans"
    facilities: str = "facilities"
    data: str = "data"


T = TypeVar("T", bound=Table)


@dataclass(frozen=True)
class Settings:
    root: Path
    project: str
    tables: Mapping[str, Any] = field(default_factory=dict)
    config_text: str = ""

    @classmethod
    def find(cls, directory: Path | str | None = None) -> "Settings":
        """The settings of `directory`, or else of the workspace around the current folder."""
        root = _nearest_root() if directory is None else Path(directory).expanduser().resolve()
        if not root.is_dir():
            raise UsageError(f"{directory} is not a folder")
        config, boundary = root / CONFIG_FILE, Boundary(root)
        # A link that is not followed is reported by every listing.
        readable = config.exists() and all(map(boundary.allows, boundary.requests(CONFIG_FILE)))
        text = read_text(config, CONFIG_FILE, limit=2**20) if readable else ""
        tables = _parse(text)
        project = os.environ.get("CODEX_GRAPH_PROJECT") or tables.get("project") or _name_for(root)
        if not (isinstance(project, str) and project.isprintable()):
            raise UsageError(f"the project's name must be printable text, not {project!r}")
        if len(project) > MAX_PROJECT_LENGTH:
            raise UsageError(f"the project's name is longer than {MAX_PROJECT_LENGTH} characters")
        if _is_copied_name(root, tables, boundary):
            suffix = f"@{_name_for(root)}"
            project = project[: MAX_PROJECT_LENGTH - len(suffix)] + suffix
        return cls(root, project, tables, text)

    def table(self, name: str, kind: type[T]) -> T:
        """Read one table, or say on which line it is wrong."""
        try:
            return msgspec.convert(self.tables.get(name, {}), kind)
        except msgspec.ValidationError as error:
            cause = str(error).replace("`$.", "`").replace("Object contains ", "")
            keys = re.findall(r"[\w-]+", "".join(re.findall(r"(?:field|at) (`.*?`)", cause)[:1]))
            line = _line_of(self.config_text, name, *keys[-1:])
            raise InputError(f"in [{name}]: {cause}", CONFIG_FILE, line) from None

    @cached_property
    def paths(self) -> Paths:
        given = msgspec.structs.asdict(self.table("paths", Paths))
        return Paths(**{key: self._folder(folder, "paths", key) for key, folder in given.items()})

    @property
    def facility_folder(self) -> str:
        """Where the records of explorations are."""
        table = self.tables.get("facility")
        given = table.get("folder") if isinstance(table, dict) else None
        folder = given if given and isinstance(given, str) else f"{self.paths.data}/facilities"
        return self._folder(os.path.expanduser(folder), "facility", "folder")

    def _folder(self, given: str, table: str, key: str) -> str:
        path = os.fsencode(folder := self.relative(given))
        if len(path) > _MAX_FOLDER_BYTES or max(map(len, path.split(b"/"))) > _MAX_NAME_BYTES:
            cause = f"in [{table}]: `{key}` is too long to name a folder"
            raise InputError(cause, CONFIG_FILE, _line_of(self.config_text, table, key))
        return folder

    @cached_property
    def boundary(self) -> Boundary:
        return Boundary(self.root)

    def reach(self, path: Path | str) -> Path:
        """A file or folder to read or write, with all that is in it. Any that the workspace's
        files choose comes from here or from a `Listing`. Raises `UntrustedError`."""
        name = self.relative(path)
        self.boundary.require(*self.requests(CONFIG_FILE), *self.requests(name, within=True))
        return self.root / name

    def requests(self, name: str, *, within: bool = False) -> list[Request]:
        """What opening `name` needs. One yes covers all that is in a configured folder."""
        folders = (*msgspec.structs.astuple(self.paths), self.facility_folder)
        around = [folder for folder in folders if f"{name}/".startswith(f"{folder}/")]
        named = (self.boundary.request_to_name(each) for each in (*sorted(around, key=len), name))
        first = next(filter(None, named), None)
        return [*([first] if first else []), *self.boundary.requests(name, within=within)]

    @property
    def data_folder(self) -> Path:
        """The user's records. Open them through `reach`."""
        return self.root / self.paths.data

    @property
    def state_folder(self) -> Path:
        """What codex can make again."""
        return self.boundary.state_folder

    def relative(self, path: Path | str) -> str:
        """A path from the root, with forward slashes. A relative one starts at the root."""
        whole = self.root / str(path).replace("\\", "/")
        return os.path.relpath(whole, self.root).replace(os.sep, "/")


def _nearest_root() -> Path:
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / CONFIG_FILE).exists() or (folder / ".git").exists():
            return folder
    return here


def _is_copied_name(root: Path, tables: Mapping[str, Any], boundary: Boundary) -> bool:
    """A committed name reaches every worktree, and only the first can own that project."""
    is_named_in_file = tables.get("project") and not os.environ.get("CODEX_GRAPH_PROJECT")
    return bool(
        is_named_in_file
        and is_in_linked_worktree(root)
        and boundary.came_with_clone(root / CONFIG_FILE)
    )


def _name_for(root: Path) -> str:
    readable = "".join(letter for letter in root.name if letter.isprintable())[:100]
    return f"{readable}-{hashlib.sha256(os.fsencode(root)).hexdigest()[:8]}"


def _parse(text: str) -> dict[str, Any]:
    for pattern, cause in _REFUSED:
        if found := re.search(pattern, text, re.MULTILINE):
            raise InputError(cause, CONFIG_FILE, text.count("\n", 0, found.start()) + 1)
    try:
        tables = {key.lower(): value for key, value in tomllib.loads(text).items()}
    except RecursionError:
        raise InputError("is nested too deeply", CONFIG_FILE) from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else text.count("\n") + 1
        raise InputError(f"invalid TOML: {error}", CONFIG_FILE, line) from None
    if "version" in tables:
        check_version(tables["version"], CONFIG_VERSION, CONFIG_FILE, _line_of(text, "version"))
    for key in tables.keys() - {"version", "project", *_TABLES}:
        cause = f"unknown setting `{key}`; there are: project, {', '.join(_TABLES)}"
        raise InputError(cause, CONFIG_FILE, _line_of(text, key))
    return tables


def _line_of(text: str, *keys: str) -> int | None:
    """The line of the last of `keys` that is found, each being sought after the one before."""
    position = None
    for key in keys:
        pattern = re.compile(rf"^[^#\n]*?(?<![\w-]){re.escape(key)}[\"' ]*[=.\]]", re.M | re.I)
        if found := pattern.search(text, position or 0):
            position = found.start()
    return None if position is None else text.count("\n", 0, position) + 1
