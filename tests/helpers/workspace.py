"""A throwaway workspace with its own project on the real Neo4j."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper
from pathlib import Path
from textwrap import dedent
from unittest.mock import patch
from uuid import uuid4

from codex.cli.app import run
from codex.cli.resident import client
from codex.database.connection import Connection
from codex.database.download import stored_entities, stored_relationships
from codex.database.project import Project
from codex.session import Session
from codex.settings import Settings
from codex.sync.offline import read_offline
from codex.sync.scan import scan


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def data(self):
        assert self.json["success"], self.out
        return self.json["data"]


class Sandbox:
    def __init__(self, root: Path, connection: Connection):
        self.root = root.resolve()
        self.root.mkdir(parents=True, exist_ok=True)
        self.project = f"test-{uuid4().hex[:12]}"
        self._connection = connection

    def write(self, path, content):
        """Text is dedented; bytes are written as they are; anything else as JSON."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, bytes | str):
            content = json.dumps(content)
        file.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return file

    @property
    def settings(self):
        with self._as_project():
            return Settings.find(self.root)

    @property
    def session(self):
        """A session with the settings as they are now, on the tests' shared connection."""
        session = Session(self.settings)
        session.project = Project(self._connection, self.project)
        return session

    def records(self):
        """What the files fold to, without a database: (records, unreadable, notices)."""
        found = scan(self.settings, {})
        with read_offline(found, found.sources) as reading:
            return list(reading.records), reading.unreadable, reading.notices

    def rows(self, cypher, **parameters):
        """Sync, then query."""
        return self.session.answer(lambda reader: reader.untrusted_rows(cypher, parameters)).data

    def graph(self):
        """Everything stored, comparable across projects: (entities by id, relationships)."""
        project = self.session.project
        entities = {
            properties["id"]: {**properties, "labels": sorted(labels)}
            for _, labels, properties in stored_entities(project)
        }
        return entities, list(stored_relationships(project))

    def cli(self, *arguments, stdin=b""):
        """Run the command in this process, or in a resident one if those are switched on."""
        data = stdin.encode() if isinstance(stdin, str) else stdin
        given, out, err = (TextIOWrapper(BytesIO(each), "utf-8") for each in (data, b"", b""))
        with (
            self._as_project(),
            patch.object(sys, "stdin", given),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            words = ["-C", str(self.root), *map(str, arguments)]
            code = _forwarded(words)
            code = run(words) if code is None else code
        return Outcome(code, *(_written(stream) for stream in (out, err)))

    def spawn(self, *arguments, env=None, **options):
        """Start the command as a process of its own."""
        command = [sys.executable, "-m", "codex", "-C", str(self.root), *map(str, arguments)]
        environment = {**os.environ, "CODEX_GRAPH_PROJECT": self.project, **(env or {})}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, env=environment, **pipes | options)

    def git(self, *arguments, date=None):
        environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
        if date:
            environment |= {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, *arguments]
        return subprocess.run(
            command, cwd=self.root, env=environment, check=True, capture_output=True, text=True
        ).stdout

    def commit(self, date=None):
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "change", date=date)

    @contextmanager
    def _as_project(self):
        with patch.dict(os.environ, CODEX_GRAPH_PROJECT=self.project):
            yield


def _forwarded(words):
    """The real client would answer by itself while a resident process starts. This waits."""
    for attempt in range(1200):
        try:
            return client.forward(words)
        except client.AbsentError as error:
            if attempt % 100 == 0:
                client.start(error.args[0])
            time.sleep(0.1)
    raise TimeoutError("no resident process came up")


def _written(stream):
    stream.flush()
    return stream.buffer.getvalue().decode()
