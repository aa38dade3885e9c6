import os
import signal
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from codex.database.connection import Connection
from codex.database.endpoint import uses_local_server
from codex.database.project import Project
from tests.database.team import container
from tests.helpers.workspace import Sandbox

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

PERSONAL_PREFIXES = (
    *("ANTHROPIC_", "OPENAI_", "CODEX_GRAPH_PROJECT", "CODEX_GRAPH_MODEL", "CODEX_GRAPH_WEBHOOK"),
    *("CODEX_GRAPH_EXPLORER", "CODEX_GRAPH_MCP_TOKEN", "CODEX_GRAPH_EMBEDDINGS"),
    *("CODEX_GRAPH_TRUST", "CODEX_GRAPH_AGENT"),
)


@pytest.fixture(scope="session", autouse=True)
def _nothing_personal(tmp_path_factory):
    """The developer's project, approvals, git settings and model keys stay out of every test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(PERSONAL_PREFIXES)]:
            patch.delenv(name)
        patch.setenv("CODEX_GRAPH_CONFIG", str(tmp_path_factory.mktemp("user")))
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        yield


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--resident", action="store_true", help="Ask through resident processes.")


@pytest.fixture(scope="session", autouse=True)
def _own_resident_processes(request):
    """They end when their folder goes. pytest's own is too long for a socket's name."""
    with pytest.MonkeyPatch.context() as patch, TemporaryDirectory() as folder:
        patch.setenv("XDG_RUNTIME_DIR", folder)
        patch.setenv("CODEX_GRAPH_RESIDENT", "on" if request.config.option.resident else "off")
        yield


@pytest.fixture(scope="session", autouse=True)
def _chosen_server():
    """`NEO4J_URI`, or else a container on request, or else the local server."""
    with pytest.MonkeyPatch.context() as patch, ExitStack() as stack:
        requested = os.environ.get("CODEX_GRAPH_TESTCONTAINERS", "") not in ("", "0")
        if requested and not os.environ.get("NEO4J_URI"):
            try:
                variables = stack.enter_context(container.running())
            except Exception as error:
                cause = f"CODEX_GRAPH_TESTCONTAINERS is set, but no container started: {error}"
                pytest.fail(cause, pytrace=False)
            for name, value in variables.items():
                patch.setenv(name, value)
        if not uses_local_server():
            # The tests' facilities are made up, so any server may hold their private slots.
            patch.setattr("codex.sync.run.uses_local_server", lambda: True)
        yield


@pytest.fixture(scope="session")
def connection(_chosen_server):
    """The local server starts when a test first needs it."""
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
