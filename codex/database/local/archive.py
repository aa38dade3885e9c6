"""Java's class-data archive, which spares later starts the parsing of Neo4j's classes.

A start without one lists the classes that it loads, and the idle watch has them archived. Java
itself ignores an archive that is damaged, or was made by another Java or from other jars.
"""

import os
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from codex.database.local.faults import free_bytes
from codex.database.local.home import Home
from codex.database.local.java import argument_file

# Relative to the server's folder, since Java splits an archive's path at colons.
_ARCHIVE = "classes.jsa"
_UNFINISHED = "classes.tmp"
_LOADED = "conf/loaded-classes.txt"
_CHOSEN = "conf/archived-classes.txt"
_ARGUMENTS = "conf/archive-arguments"
_USE = (f"-XX:SharedArchiveFile={_ARCHIVE}", "-XX:+VerifySharedSpaces")
_ROOM_BYTES = 10**9
_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)  # The lowest; only Windows names it.
_LONGEST_LINE = 4096  # Java lists some lambdas in lines that it then refuses to read.


def can_hold(entry: Path) -> bool:
    """Only a jar that the class path names outright is archived, and not every path can be."""
    return entry.is_file() and str(entry).isascii() and os.pathsep not in str(entry)


def prepare(home: Home, options: Sequence[str], jars: Sequence[Path]) -> None:
    """Say what an archive must be made for. The server's class path has to begin with `jars`."""
    argument_file(home.folder / _ARGUMENTS, [*options, "-cp", os.pathsep.join(map(str, jars))])
    (home.folder / _LOADED).unlink(missing_ok=True)


def server_options(home: Home) -> Sequence[str]:
    return _USE if (home.folder / _ARCHIVE).exists() else (f"-XX:DumpLoadedClassList={_LOADED}",)


def refresh(home: Home, java: str, is_wanted: Callable[[], bool] = lambda: True) -> None:
    """Make the archive if there is none. One that Java refuses goes, for the next run to make."""
    archive, unfinished = home.folder / _ARCHIVE, home.folder / _UNFINISHED
    with suppress(OSError, psutil.Error):
        if archive.exists():
            if not _succeeds(home, java, [*_USE, "-Xshare:on", "-version"], lambda: True):
                archive.unlink()
        elif free_bytes(home.folder) > _ROOM_BYTES:
            # The server is still writing its list, so the last line may be half of one.
            lines = (home.folder / _LOADED).read_bytes().splitlines(keepends=True)[:-1]
            readable = (line for line in lines if len(line) < _LONGEST_LINE)
            (home.folder / _CHOSEN).write_bytes(b"".join(readable))
            dump = [f"-XX:SharedClassListFile={_CHOSEN}", f"-XX:SharedArchiveFile={_UNFINISHED}"]
            try:
                if _succeeds(home, java, [*dump, "-Xshare:dump"], is_wanted):
                    unfinished.chmod(0o600)  # Windows deletes no file that is read-only.
                    unfinished.replace(archive)
            finally:
                unfinished.unlink(missing_ok=True)
                (home.folder / _CHOSEN).unlink()


def _succeeds(home: Home, java: str, words: list[str], is_wanted: Callable[[], bool]) -> bool:
    nowhere = subprocess.DEVNULL
    command = [java, f"@{_ARGUMENTS}", *words]
    with subprocess.Popen(
        command, cwd=home.folder, stdin=nowhere, stdout=nowhere, stderr=nowhere
    ) as process:
        with suppress(psutil.Error):
            psutil.Process(process.pid).nice(_PRIORITY)
        while is_wanted():
            with suppress(subprocess.TimeoutExpired):
                return process.wait(0.2) == 0
        process.kill()
        return False
