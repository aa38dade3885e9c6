"""Starting processes that outlive the command, and finding and ending the server's."""

import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil

from codex.database.local.home import Home
from codex.database.local.record import is_server
from codex.errors import DatabaseError

_GRACE_SECONDS = 60
_KILL_SECONDS = 10


def spawn(command: Sequence[str], home: Home) -> int:
    """Start a process that Ctrl-C does not reach and that holds none of the caller's pipes."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with home.console.open("ab") as console:
        process = subprocess.Popen(
            command,
            cwd=home.folder,
            stdin=subprocess.DEVNULL,
            stdout=console,
            stderr=console,
            start_new_session=True,
            creationflags=flags,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # Leaves no zombie.
    return process.pid


def find_server(home: Home) -> int | None:
    """Look among all processes, since a kill can come between a start and its record."""
    return next((pid for pid in psutil.pids() if is_server(pid, home)), None)


def end_server(pid: int, home: Home) -> None:
    """Ask the server to stop, then make it. Any other process with that id is left alone."""
    try:
        process = psutil.Process(pid)
        for send, patience in ((process.terminate, _GRACE_SECONDS), (process.kill, _KILL_SECONDS)):
            if not is_server(pid, home):
                return
            send()
            if has_ended(process, patience):
                return
    except psutil.NoSuchProcess:
        return
    except psutil.AccessDenied:
        raise DatabaseError(f"the local server (process {pid}) is another user's to stop") from None
    raise DatabaseError(f"the local server (process {pid}) does not stop, even when killed")


def has_ended(process: psutil.Process, patience: float) -> bool:
    """Wait until its ports and files are free. A zombie counts, once its last thread is gone."""
    deadline = time.monotonic() + patience
    with suppress(psutil.NoSuchProcess):
        while process.is_running():
            if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1:
                break
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
    return True
