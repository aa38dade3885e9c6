import json
import os
import shutil
import subprocess
import sys

import pytest

from codex.database.local.home import Home

OUTSIDE_SERVER = ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE")


class Command:
    """`codex` in a process group of its own, as a shell runs it."""

    def __init__(self, *arguments, prefix=(), **settings):
        self.process = subprocess.Popen(
            [*prefix, sys.executable, "-m", "codex", *arguments],
            env={**os.environ, **{name: str(value) for name, value in settings.items()}},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def finish(self, timeout=600):
        self.out, self.err = self.process.communicate(timeout=timeout)
        self.code = self.process.returncode
        assert "Traceback" not in self.err
        return self

    @property
    def data(self):
        assert self.finish().code == 0, self.err
        return json.loads(self.out)["data"]


def _on_a_disk(folder, options):
    """A prefix that runs a command with a small disk of its own at `folder`."""
    folder.mkdir()
    script = f'mount -t tmpfs -o {options} none "$0" && exec "$@"'
    prefix = ["unshare", "-rm", "sh", "-c", script, str(folder)]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("needs user namespaces, to mount a small disk")
    return prefix


@pytest.fixture
def on_a_disk():
    return _on_a_disk


@pytest.fixture
def launch():
    return Command


@pytest.fixture
def no_outside_server(monkeypatch):
    for name in OUTSIDE_SERVER:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def empty_home(tmp_path, monkeypatch, no_outside_server):
    """A home where nothing has run, with an empty cache and nothing to fetch from."""
    monkeypatch.setenv("CODEX_GRAPH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CODEX_GRAPH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CODEX_GRAPH_NEO4J_MIRROR", str(tmp_path / "no-jars"))
    monkeypatch.chdir(tmp_path)
    return Home.current()
