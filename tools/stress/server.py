"""A Neo4j that nobody else uses, and that may therefore be killed."""

import os
import signal
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from unittest.mock import patch

from codex.database import local as localdb


@contextmanager
def own_server() -> Iterator[Callable[[], None]]:
    """Point this process and its children at a temporary home. Gives what kills its server."""
    with tempfile.TemporaryDirectory(prefix="codex-stress-home-") as home:
        kept = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
        # A kill must reach the process that writes, so only `team` uses resident ones.
        own = {"CODEX_GRAPH_HOME": home, "XDG_RUNTIME_DIR": home, "CODEX_GRAPH_RESIDENT": "off"}
        with patch.dict(os.environ, kept | own, clear=True):
            try:
                localdb.ensure_running()
                yield _kill
            finally:
                localdb.stop()


def _kill() -> None:
    os.kill(localdb.ensure_running().pid, signal.SIGKILL)
