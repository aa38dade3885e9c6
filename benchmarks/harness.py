"""Times whole commands, each in a process of its own."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from codex.database.connection import Connection
from codex.database.project import Project

CODEX = str(Path(sys.executable).with_name("codex"))


class WrongAnswerError(Exception):
    """A time is worth nothing unless the planted answer came back."""


@dataclass(frozen=True)
class Figure:
    work: str
    measured: float
    baseline_name: str
    baseline: float | None
    """None when the peer is not installed."""
    limit: float | None = None
    """The target: the highest ratio that meets it."""
    unit: str = "s"

    @property
    def ratio(self) -> float | None:
        return self.measured / self.baseline if self.baseline else None

    @property
    def verdict(self) -> str:
        if self.ratio is None:
            return "not run"
        return "" if self.limit is None else "met" if self.ratio <= self.limit else "missed"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: bytes

    @property
    def data(self) -> Any:
        return json.loads(self.output)["data"]


# A forked child starts with its parent's peak memory, so a small process does the measuring.
_MEASURE = """
import os, subprocess, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
print(f"\\n{time.perf_counter() - started} {usage.ru_maxrss}", file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def timed(command: list[str], folder: Path, **environment: str) -> Run:
    done = subprocess.run(
        [sys.executable, "-c", _MEASURE, *command],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
    )
    if done.returncode not in (0, 1):
        raise WrongAnswerError(f"{command} exited {done.returncode}: {done.stderr.decode()}")
    seconds, peak = map(float, done.stderr.split()[-2:])
    return Run(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), done.stdout)


def median(action: Callable[[], Run], runs: int = 5) -> float:
    return statistics.median(action().seconds for _ in range(runs))


def expect(what: str, found: object, planted: object) -> None:
    if found != planted:
        raise WrongAnswerError(f"{what}: expected {planted!r:.500}, got {found!r:.500}")


@dataclass(frozen=True)
class Bench:
    """A workspace with a project of its own."""

    root: Path
    project: Project

    @property
    def environment(self) -> dict[str, str]:
        """Without a resident process, whose kept answers would hide the work that is timed."""
        switches = {"CODEX_GRAPH_EMBEDDINGS": "off", "CODEX_GRAPH_RESIDENT": "off"}
        return {"CODEX_GRAPH_PROJECT": self.project.name, **switches}

    def codex(self, *arguments: str, **environment: str) -> Run:
        command = [CODEX, "-C", str(self.root), *arguments]
        return timed(command, self.root, **self.environment | environment)


@contextmanager
def bench() -> Iterator[Bench]:
    """Its project is left behind: dropping is slow, and the whole server is thrown away."""
    with tempfile.TemporaryDirectory() as folder, closing(Connection()) as connection:
        root = Path(folder).resolve() / "workspace"
        root.mkdir()
        yield Bench(root, Project(connection, f"bench-{uuid4().hex[:8]}"))
