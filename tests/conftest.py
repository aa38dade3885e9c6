import os
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from codex.store.connection import Connection
from codex.store.project import Project
from tests.support.workspace import Sandbox

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def connection():
    """To `NEO4J_URI`, or else the local server, which starts when a test first needs it."""
    connection = Connection()
    yield connection
    connection.close()


@pytest.fixture
def new_sandbox(tmp_path, connection):
    """Makes workspaces, each with a project of its own that is dropped afterwards."""
    made, numbers = [], count()

    def make():
        made.append(Sandbox(tmp_path / f"workspace-{next(numbers)}", connection))
        return made[-1]

    yield make
    for sandbox in made:
        if (sandbox.root / ".codex-graph" / "sync.lock").exists():
            Project(connection, sandbox.project).drop()


@pytest.fixture
def sandbox(new_sandbox):
    return new_sandbox()


@pytest.fixture(scope="session")
def corpus():
    default = Path(__file__).parents[2] / "shared" / "corpus"
    folder = Path(os.environ.get("CODEX_GRAPH_CORPUS", default))
    if not folder.is_dir():
        pytest.skip("the corpus of real files is absent: set CODEX_GRAPH_CORPUS to its folder")
    return folder
