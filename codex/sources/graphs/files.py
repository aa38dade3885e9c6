"""Where named graphs, their versions and the pin are kept."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock

from codex.errors import NotFoundError, UsageError
from codex.settings import Settings
from codex.sources.graphs import document
from codex.sources.graphs.loader import graph_files, graphs_folder
from codex.sources.graphs.merge import Graph, canonical
from codex.sources.listing import Listing
from codex.support.density import limit_json_values
from codex.support.disk import ignored_folder, replace_file

_NAME = re.compile(r"\w(?:[\w .+-]{0,58}[\w+])?")


@dataclass(frozen=True)
class Saved:
    """One version of a named graph."""

    graph: Graph
    title: str | None = None
    note: str | None = None
    saved_at: str | None = None
    follows: int | None = None
    """The version that an undo returns to."""


def personal_folder(settings: Settings) -> Path:
    """The user's records that are not the team's: hidden from scans, and ignored by git."""
    return settings.reach(settings.data_folder / ".personal")


def locked(settings: Settings) -> BaseFileLock:
    return FileLock(ignored_folder(settings.state_folder) / "graphs.lock")


def names(settings: Settings) -> list[str]:
    settings.reach(graphs_folder(settings))
    return list(graph_files(settings, Listing(settings)))


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def graph_json(graph: Graph) -> str:
    """A node or link to a line, so that a merge makes a readable diff."""

    def field(key: str) -> str:
        if key not in ("nodes", "links") or not graph[key]:
            return f"{canonical(key)}: {canonical(graph[key])}"
        return f'"{key}": [\n' + ",\n".join(map(canonical, graph[key])) + "\n]"

    return "{" + ",\n".join(map(field, graph)) + "}"


class GraphFile:
    """`NAME.json` is the current version, and `.versions/NAME/N.json` are the earlier ones."""

    def __init__(self, settings: Settings, name: str) -> None:
        self._settings = settings
        folder = graphs_folder(settings)
        settings.reach(folder)
        self._existing = graph_files(settings, Listing(settings))
        # Some disks ignore case and normal form, so every disk must.
        same = [known for known in self._existing if _folded(known) == _folded(name)]
        self.name = name if name in same else next(iter(same), unicodedata.normalize("NFC", name))
        if not same and not _NAME.fullmatch(self.name):
            raise UsageError(
                f"`{name}` cannot name a graph: use up to 60 letters, digits, spaces and _ . + -, "
                "starting and ending with a letter or digit"
            )
        self.path = settings.root / self._existing.get(self.name, f"{folder}/{self.name}.json")
        self._archive = settings.root / folder / ".versions" / self.name

    @property
    def exists(self) -> bool:
        return self.path.is_file()

    def earlier(self) -> list[int]:
        stems = (path.stem for path in self._archive.glob("*.json"))
        return sorted(int(stem) for stem in stems if stem.isascii() and stem.isdigit())

    @property
    def version(self) -> int:
        return max(self.earlier(), default=0) + 1

    def read(self, version: int | None = None) -> Saved:
        if version is None or (version == self.version and self.exists):
            self.require()
            path = self.path
        elif version in self.earlier():
            path = self._archive / f"{version}.json"
        else:
            raise NotFoundError(f"`{self.name}` has no version {version}")
        file = self._settings.relative(path)
        given = document.read_json(path, file)
        graph = document.as_graph(given, file)
        head = given if isinstance(given, dict) else {}
        details = (_only(str, head.get("note")), _only(str, head.get("saved_at")))
        return Saved(graph, document.title_of(given), *details, _only(int, head.get("follows")))

    def require(self) -> None:
        if not self.exists:
            near = get_close_matches(self.name, self._existing, 1)
            hint = f"Did you mean `{near[0]}`?" if near else "See `codex graph list`"
            raise NotFoundError(f"there is no graph called `{self.name}`. {hint}")

    def write(self, graph: Graph, title: str | None, note: str, follows: int | None) -> Saved:
        # A name from the command line need not be UTF-8.
        title, note = title and _encodable(title), _encodable(note)
        saved = Saved(graph, title, note, now(), follows)
        head = {document.FORMAT_KEY: document.FORMAT_VERSION, "type": document.MIME_TYPE}
        head |= {"title": title, "note": note, "saved_at": saved.saved_at, "follows": follows}
        text = f'{canonical(head)[:-1]},\n"content": {graph_json(graph)}}}\n'
        content = text.encode()
        if len(content) > document.MAX_BYTES:
            limit = f"{document.MAX_BYTES // 2**20} MiB"
            raise UsageError(f"`{self.name}` would be larger than the limit of {limit}")
        # Recording a conflict nests its value deeper, and what is written must read back.
        limit_json_values(text, self.name)
        document.as_graph(graph, self.name)
        self._keep_current()
        replace_file(self.path, content)
        return saved

    def remove(self) -> None:
        self.require()
        self._keep_current()
        self.path.unlink()

    def _keep_current(self) -> None:
        if self.exists:
            replace_file(self._archive / f"{self.version}.json", self.path.read_bytes())


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _only(kind: type, value: object) -> Any:
    return value if type(value) is kind else None
