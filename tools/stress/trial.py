"""A throwaway workspace, and the comparison of its graph with that of a fresh copy."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from codex.database.connection import Connection
from codex.database.download import stored_entities, stored_relationships
from codex.database.project import Project
from codex.model.generated.vocabulary import LABELS_OF_CLASS
from codex.model.rows import Link, to_properties
from codex.session import Session
from codex.settings import STATE_FOLDER, Settings
from codex.sync.offline import read_offline
from codex.sync.scan import scan

Rows = dict[str | Link, Any]


@dataclass
class Tally:
    """What was done, and each broken promise with the seed that shows it."""

    counts: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.counts += other.counts
        self.failures += other.failures


class Trial:
    def __init__(self, folder: Path, project: str, connection: Connection) -> None:
        self.folder = folder
        self.root = folder / "workspace"
        self.project = Project(connection, project)

    @property
    def settings(self) -> Settings:
        return replace(Settings.find(self.root), project=self.project.name)

    @property
    def is_repository(self) -> bool:
        return (self.root / ".git").exists()

    @property
    def session(self) -> Session:
        session = Session(self.settings)
        session.project = self.project
        return session

    def write(self, path: str, content: str | bytes) -> Path:
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file.resolve()

    def files(self) -> dict[str, bytes]:
        """The user's files."""
        paths = (path.relative_to(self.root) for path in self.root.rglob("*") if path.is_file())
        kept = (path for path in paths if path.parts[0] != STATE_FOLDER)
        return {path.as_posix(): (self.root / path).read_bytes() for path in kept}

    def spawn(self, *arguments: str) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            [sys.executable, "-m", "codex", "-C", str(self.root), *arguments],
            env={**os.environ, "CODEX_GRAPH_PROJECT": self.project.name},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            # A background job ignores SIGINT, and its children would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def differences(self) -> list[str]:
        """How Neo4j differs from what a copy of the files, read from nothing, folds to."""
        expected, unreadable, notices = self._fresh()
        found = [f"unreadable: {fault}" for fault in unreadable]
        if (stored_notices := self.project.state().notices) != notices:
            found.append(f"the warnings are {stored_notices}, not {notices}")
        stored: Rows = {}
        for _, labels, properties in stored_entities(self.project):
            stored[properties["id"]] = (properties, set(labels))
        for link, properties in stored_relationships(self.project):
            if link in stored:
                found.append(f"{link} is stored twice")
            stored[link] = properties
        keys = sorted(stored.keys() | expected.keys(), key=str)
        return found + [
            f"{key} is {stored.get(key)}, not {expected.get(key)}"
            for key in keys
            if stored.get(key) != expected.get(key)
        ]

    def _fresh(self) -> tuple[Rows, tuple[str, ...], tuple[str, ...]]:
        rows: Rows = {}
        with (
            self._without_state() as root,
            read_offline(found := scan(Settings.find(root), {}), found.sources) as reading,
        ):
            for record in reading.records:
                if "relation" in record:
                    ends = record["source"], record["relation"], record["target"]
                    rows[Link(*ends, record.get("label") or "")] = to_properties(record)
                else:
                    labels = {"Entity", *LABELS_OF_CLASS[record["type"]]}
                    rows[record["id"]] = (to_properties(record), labels)
            return rows, reading.unreadable, reading.notices

    @contextmanager
    def _without_state(self) -> Iterator[Path]:
        """A copy. Worktrees and claims name their folders, so a repository is read in place."""
        copy = self.folder / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        if not self.is_repository:
            yield shutil.copytree(self.root, copy, ignore=shutil.ignore_patterns(STATE_FOLDER))
            return
        (self.root / STATE_FOLDER).rename(copy)
        try:
            yield self.root
        finally:
            copy.rename(self.root / STATE_FOLDER)


@contextmanager
def new_trial(connection: Connection) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory(prefix="codex-stress-") as folder:
        trial = Trial(Path(folder).resolve(), f"stress-{os.urandom(6).hex()}", connection)
        trial.root.mkdir()
        try:
            yield trial
        finally:
            if (trial.root / STATE_FOLDER).exists():
                trial.project.drop()
