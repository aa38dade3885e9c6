"""`server.json`: the ports and the process of the server that was last started."""

import json
import os
import sys
from typing import NamedTuple

from codex.database.local.home import Home
from codex.errors import DatabaseError

RECORD_VERSION = 1


class Record(NamedTuple):
    bolt_port: int
    http_port: int
    pid: int = 0
    ready: bool = False

    @classmethod
    def read(cls, home: Home) -> "Record | None":
        """None when it is missing or damaged: the next start writes it again."""
        try:
            stored = json.loads(home.record_file.read_bytes())
            if stored["version"] > RECORD_VERSION:
                raise DatabaseError(
                    f"{home.record_file} was written by a newer codex. "
                    "Upgrade this one, or give it a CODEX_GRAPH_HOME of its own."
                )
            ports = int(stored["bolt_port"]), int(stored["http_port"])
            return cls(*ports, int(stored["pid"]), stored["ready"] is True)
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def write(self, home: Home) -> None:
        from codex.support.disk import replace_file

        replace_file(home.record_file, json.dumps({"version": RECORD_VERSION, **self._asdict()}))


def is_server(pid: int, home: Home) -> bool:
    """Whether `pid` is this home's server now. A recorded id may belong to anything by then."""
    if pid <= 0:
        return False
    if sys.platform == "linux":  # Spares every command the import of psutil.
        try:
            with open(f"/proc/{pid}/cmdline", "rb") as stream:
                arguments = os.fsdecode(stream.read()).split("\0")
        except OSError:
            return False
    else:
        import psutil

        try:
            arguments = psutil.Process(pid).cmdline()
        except (psutil.Error, OSError, SystemError):  # macOS raises these too, for some processes.
            return False
    return home.argument in arguments and home.release.main_class in arguments
