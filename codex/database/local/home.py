"""Where the local server keeps its files, and which release of Neo4j it is."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from codex.errors import DatabaseError, UsageError

HOST = "127.0.0.1"
USERNAME = "neo4j"
DATABASE = "neo4j"
_APPLICATION = "codex-graph"


class Release(NamedTuple):
    version: str
    main_class: str
    settings: tuple[str, ...] = ()

    @property
    def series(self) -> str:
        """Patch releases share a store format, so they share a data folder."""
        return self.version.rpartition(".")[0]


RELEASES = (
    Release("5.26.30", "org.neo4j.server.CommunityEntryPoint"),
    Release(
        "2026.08.1",
        "org.neo4j.server.Neo4jCommunity",
        ("dbms.fleet_manager.enabled=false", "server.fleet_discovery.enabled=false"),
    ),
)


class Home:
    """The files of one release's server, under `CODEX_GRAPH_HOME`."""

    def __init__(self, root: Path, release: Release) -> None:
        self.root = root
        self.release = release
        self.folder = root / f"neo4j-{release.series}"
        self.conf = self.folder / "conf"
        self.data = self.folder / "data"
        self.log = self.folder / "logs" / "neo4j.log"
        self.debug_log = self.folder / "logs" / "debug.log"
        self.console = self.folder / "logs" / "console.log"
        self.record_file = self.folder / "server.json"
        self.password_file = self.folder / "password"
        self.lock_file = self.folder / "start.lock"
        self.watch_lock = self.folder / "watch.lock"
        self.unfinished_mark = self.folder / "unfinished"
        self.used_mark = self.folder / "used"
        # Among its arguments, this tells the server's process from any other.
        self.argument = f"--home-dir={self.folder}"

    @classmethod
    def current(cls) -> "Home":
        root = os.environ.get("CODEX_GRAPH_HOME") or _default_root()
        return cls(Path(root).expanduser().resolve(), _chosen_release())

    def password(self) -> str:
        try:
            return self.password_file.read_text("utf-8-sig").strip()
        except (FileNotFoundError, UnicodeError):
            raise DatabaseError(
                f"the local server's password file {self.password_file} is lost. To get a new one, "
                + self.how_to_start_afresh()
            ) from None
        except OSError as error:
            raise DatabaseError(
                f"cannot read {self.password_file}: {error.strerror}. "
                "Set CODEX_GRAPH_HOME to a folder of your own."
            ) from None

    def how_to_start_afresh(self) -> str:
        return (
            f"run `codex db stop` and delete {self.data}; "
            "the next command builds the graph again from your files."
        )

    def mark_used(self) -> None:
        with suppress(OSError):  # A home that is new, or read-only to this command.
            self.used_mark.touch()


def cache_folder() -> Path:
    """Where downloads are kept, for every home."""
    if not (folder := os.environ.get("CODEX_GRAPH_CACHE")):
        import platformdirs

        folder = platformdirs.user_cache_dir(_APPLICATION, appauthor=False)
    return Path(folder).expanduser().resolve()


def _default_root() -> str:
    if sys.platform == "linux" and "XDG_DATA_HOME" not in os.environ:
        return f"~/.local/share/{_APPLICATION}"  # What platformdirs says, without its 12 ms.

    import platformdirs

    return platformdirs.user_data_dir(_APPLICATION, appauthor=False)


def _chosen_release() -> Release:
    if not (wanted := os.environ.get("CODEX_GRAPH_NEO4J_VERSION", "").strip()):
        return RELEASES[0]
    for release in RELEASES:
        if wanted in (release.version, release.series):
            return release
    known = " and ".join(release.version for release in RELEASES)
    raise UsageError(f"CODEX_GRAPH_NEO4J_VERSION is {wanted!r}, but codex can run only {known}")
