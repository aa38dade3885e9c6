"""Turns what `find` prints into a listing, and works out which directories it covers."""

import gzip
import re
import shutil
from pathlib import Path
from typing import IO

import msgspec

from codex.sources.facilities.exploring.names import from_bytes
from codex.sources.facilities.facts import FORMAT_VERSION, Entry
from codex.sources.facilities.layout import SCRIPT_SUFFIXES
from codex.sources.facilities.survey import lineage, parent_of
from codex.support.disk import replacing
from codex.support.progress import Advance

_SHOT_FILE = re.compile(r"/([a-z]\w{0,62})_([0-9]{1,10})\.(tree|characteristics|datafile)$", re.A)
_encode = msgspec.json.Encoder().encode


class Walk:
    """Directories and scripts are held in memory; other entries go straight to `spool`."""

    def __init__(
        self, root: str, depth: int, limit: int, known: set[str], spool: IO[bytes]
    ) -> None:
        self.directories = {root: Entry(root, "directory", 0, coverage="whole")}
        self.scripts: list[Entry] = []
        self.files = self.entries = self.excluded = self.shot_files = 0
        self.reasons: list[str] = []
        """Why the listing is not whole."""
        self._root = self._last = root
        self._depth, self._limit = depth, limit
        self._deepest = root.rstrip("/").count("/") + depth
        self._known = known
        self._spool = spool
        self._held = b""

    def feed(self, data: bytes, advance: Advance) -> bool:
        """Take more of find's output, and say whether there is room for more."""
        parts = (self._held + data).split(b"\0")
        whole = (len(parts) - 1) // 2 * 2
        self._held = b"\0".join(parts[whole:])
        for index in range(0, whole, 2):
            if self.entries == self._limit:
                return False
            self._add(parts[index], parts[index + 1])
        advance(whole // 2)
        return True

    def cut_short(self, reason: str) -> None:
        """`find` goes depth first, so only the directories above its last entry are short."""
        for path in lineage(self._last):
            self.mark_cut(path, reason)

    def note_errors(self, stderr: str) -> None:
        """Each complaint leaves a directory short. One that names none is laid to the root."""
        for line in stderr.splitlines() or ["find failed"]:
            named = re.match(r"find: ['`]?(/.*?)'?: ([^:]*)$", line)
            path = named[1] if named else self._root
            folder = next((each for each in lineage(path) if each in self.directories), self._root)
            self.mark_cut(folder, f"find: {named[2]}" if named else line[:200])

    def mark_cut(self, path: str, reason: str) -> None:
        entry = self.directories.get(path)
        if entry and entry.coverage == "whole":
            entry.coverage, entry.reason = "cut", reason
            self._explain(path, reason)

    def write(self, path: Path) -> None:
        with replacing(path) as raw, gzip.GzipFile("", "wb", 5, raw, mtime=0) as stream:
            stream.write(_encode({"version": FORMAT_VERSION, "root": self._root}) + b"\n")
            for entry in (*self.directories.values(), *self.scripts):
                stream.write(_encode(entry) + b"\n")
            self._spool.seek(0)
            shutil.copyfileobj(self._spool, stream)

    def _add(self, description: bytes, target: bytes) -> None:
        kind, size, name = description.split(b" ", 2)
        path = from_bytes(name)
        parent = self.directories.get(parent_of(path))
        if parent is None:
            return
        self._last = path
        if kind in b"fl" and (shot := _SHOT_FILE.search(path)):
            self._add_shot(parent, shot[1].lower(), int(shot[2]), shot[3])
            return
        self.entries += 1
        if kind in b"dxu":
            self.directories[path] = self._directory(kind, path, from_bytes(target))
            return
        self.files += 1
        parent.size = (parent.size or 0) + 1
        if kind == b"l":
            entry = Entry(path, "symlink", target=from_bytes(target))
        else:
            entry = Entry(path, "file", int(size) if size.isdigit() else None)
        if kind == b"f" and entry.size != 0 and path[-4:].lower().endswith(SCRIPT_SUFFIXES):
            self.scripts.append(entry)
        else:
            self._spool.write(_encode(entry) + b"\n")

    def _add_shot(self, folder: Entry, tree: str, shot: int, part: str) -> None:
        """A site has three such files for each tree and shot, so only their sum is kept."""
        self.shot_files += 1
        if part == "tree":
            shots = folder.shots = folder.shots or {}
            count, first, last = shots.get(tree, (0, shot, shot))
            shots[tree] = (count + 1, min(first, shot), max(last, shot))

    def _directory(self, kind: bytes, path: str, access: str) -> Entry:
        if kind == b"x":
            self.excluded += 1
            return Entry(path, "directory", coverage="excluded")
        if path in self._known:
            return Entry(path, "directory")
        if kind == b"u":
            self._explain(parent_of(path), "some directories cannot be read")
            reason = f"it cannot be read: permission denied ({access})"
            return Entry(path, "directory", coverage="unreadable", reason=reason)
        if path.count("/") >= self._deepest:
            self._explain(parent_of(path), f"the depth limit of {self._depth} was reached")
            return Entry(path, "directory")
        return Entry(path, "directory", 0, coverage="whole")

    def _explain(self, folder: str, reason: str) -> None:
        if reason not in self.reasons:
            self.reasons.append(reason)
        for path in lineage(folder):
            entry = self.directories.get(path)
            if entry is None or (entry.reason and path != folder):
                break
            entry.reason = entry.reason or reason
