"""Runs a script on a facility, through the system's OpenSSH client or on this machine."""

import hashlib
import os
import re
import selectors
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Literal

from codex.errors import InputError, UsageError
from codex.sources.facilities.config import Config
from codex.sources.facilities.exploring.errors import RemoteError
from codex.sources.facilities.layout import MAX_SECONDS, Site

MAX_OUTPUT_BYTES = 2**20

Ending = Literal["exited", "timeout", "stopped", "dropped"]
Sink = Callable[[bytes], bool]
"""Takes a piece of output, and says whether more is wanted."""

_GRACE_SECONDS = 5
_IDLE_SECONDS = 300
_TIMED_OUT = (124, 137, 143)
_HOST = re.compile(r"[\w\[][\w.@:/\[\]-]*")

# The marks part our output from a login's chatter. The script is piped, since an argument cannot
# hold a long one, and its own input is closed, so that no command in it can swallow the rest.
_WRAPPER = """{{
shell=$(command -v bash || echo sh)
printf %s {mark}; printf %s {mark} >&2
if timeout -k 2 9 true 2>/dev/null; then
  printf %s {script} | timeout -k 2 {seconds} {nice} "$shell"
  status=$?
else
  printf %s {script} | {nice} "$shell" &
  job=$!
  (sleep {seconds} & trap "kill $!; exit" TERM; wait; pkill -P $job; kill $job) >/dev/null 2>&1 &
  watchdog=$!
  wait $job 2>/dev/null
  status=$?
  kill $watchdog 2>/dev/null
fi
printf %s {mark} >&2; printf '%s%s\\n' {mark} $status
}} </dev/null
"""


@dataclass(frozen=True)
class ShellResult:
    ending: Ending
    exit: int | None
    stdout: str
    stderr: str
    truncated: bool
    seconds: float
    setup_failures: tuple[str, ...] = ()


class Shell:
    def __init__(self, site: Site, config: Config) -> None:
        if site.config_file is None:
            wanted = f"{site.settings.paths.facilities}/{site.stem}.yaml"
            raise UsageError(f"`{config.id}` has records but no configuration: write {wanted}")
        if config.ssh_host and not _HOST.fullmatch(config.ssh_host):
            raise InputError(f"`{config.ssh_host}` is not a host's name", site.config_file)
        self._site = site
        self._config = config

    def execute(self, script: str, seconds: float, sink: Sink | None = None) -> ShellResult:
        """Run `script` with a time limit. Its output goes to `sink`, or else into the result."""
        mark = f"codex-{os.urandom(12).hex()}"
        wrapped = _WRAPPER.format(
            mark=mark,
            script=shlex.quote(f"{{\n{script}\n}} </dev/null\n"),
            seconds=ceil(seconds),
            nice=f"nice -n {self._config.nice_level}" if self._config.nice_level else "",
        )
        out, err = _Framed(mark.encode(), sink), _Framed(mark.encode(), None)
        with tempfile.TemporaryFile() as source:
            source.write(wrapped.encode(errors="surrogateescape"))
            source.seek(0)
            with self._start(source.fileno()) as process:
                try:
                    ending = self._follow(process, out, err, ceil(seconds))
                finally:
                    self._end(process, logged_in=out.began is not None)
        if out.began is None:
            raise RemoteError(self._why_unreached(ending, err.outside))
        elapsed = time.monotonic() - out.began
        status = out.status()
        if status in _TIMED_OUT and elapsed >= ceil(seconds) - 0.5:
            ending, status = "timeout", None
        stdout, stderr = out.text(), err.text()
        return ShellResult(ending, status, stdout, stderr, out.truncated or err.truncated, elapsed)

    def _end(self, process: subprocess.Popen[bytes], *, logged_in: bool) -> None:
        """The shared connection needs its ProxyJump child, which is in the client's group."""
        with suppress(ProcessLookupError, PermissionError):
            if self._config.ssh_host and logged_in:
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)

    def _start(self, source: int) -> subprocess.Popen[bytes]:
        try:
            host = self._config.ssh_host
            return subprocess.Popen(
                [*self._ssh, "--", host, "sh"] if host else ["sh"],
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=self._site.settings.root,
                start_new_session=True,
            )
        except FileNotFoundError as error:
            raise RemoteError(f"`{error.filename}` is not installed on this machine") from None

    def _follow(
        self, process: subprocess.Popen[bytes], out: "_Framed", err: "_Framed", seconds: int
    ) -> Ending:
        login_deadline = time.monotonic() + self._site.options.login_seconds
        with selectors.DefaultSelector() as selector:
            for pipe, stream in ((process.stdout, out), (process.stderr, err)):
                assert pipe is not None
                selector.register(pipe, selectors.EVENT_READ, stream)
            while selector.get_map() and not (out.status() is not None and err.ended):
                deadline = out.began + seconds + _GRACE_SECONDS if out.began else login_deadline
                if time.monotonic() > deadline:
                    return "timeout" if out.status() is None else "exited"
                ready = selector.select(0.2)
                if not ready and process.poll() is not None:
                    break  # Whatever still holds the pipes open is not ours to wait for.
                for key, _ in ready:
                    if data := os.read(key.fd, 2**16):
                        key.data.feed(data)
                    else:
                        selector.unregister(key.fileobj)
                if out.stopped:
                    return "stopped"
        return "dropped" if out.status() is None else "exited"

    def _why_unreached(self, ending: Ending, chatter: bytes) -> str:
        where = f"cannot start a shell on `{self._config.ssh_host or 'this machine'}`"
        if ending == "timeout":
            seconds = self._site.options.login_seconds
            return f"{where} within {seconds:g} s; the limit is `login_seconds` under [facility]"
        said = " ".join(chatter.decode(errors="replace").strip().splitlines()[-3:])
        return f"{where}: {said or 'the login ended early. Does a start-up file read its input?'}"

    @cached_property
    def _ssh(self) -> list[str]:
        command = ["ssh", "-T"]
        if own_file := self._site.options.ssh_config:
            command += ["-F", str(self._site.settings.root / os.path.expanduser(own_file))]
        options = ["BatchMode=yes", "ClearAllForwardings=yes", "RemoteCommand=none"]
        options += ["ServerAliveInterval=15"]
        resolved = subprocess.run(
            [*command, "-G", "--", str(self._config.ssh_host)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
        ).stdout
        # The user's own shared connection may be the only way past a second factor.
        if b"\ncontrolpath " not in resolved and (folder := _socket_folder()):
            socket = folder / hashlib.sha256(resolved).hexdigest()[:16]
            options += ["ControlMaster=auto", f"ControlPath={socket}"]
            options += [f"ControlPersist={_IDLE_SECONDS}"]
        return command + [part for option in options for part in ("-o", option)]


def require_posix() -> None:
    if sys.platform == "win32" or not hasattr(os, "killpg"):
        raise UsageError(
            "running commands on a facility needs Linux or macOS: on Windows, use codex in WSL. "
            "Reading and recording findings works here"
        )


def time_limit(given: float | None, default: float) -> float:
    if given is not None and not 0 < given <= MAX_SECONDS:
        raise UsageError(f"a time is more than 0 and at most {MAX_SECONDS:,} seconds")
    return given or default


def _socket_folder() -> Path | None:
    """Ours alone, and short enough for a socket's name."""
    for base in filter(None, (os.environ.get("XDG_RUNTIME_DIR"), "/tmp")):
        folder = Path(base, f"codex-graph-ssh-{os.getuid()}")
        with suppress(OSError):
            if re.fullmatch(r"[\w./-]{1,68}", str(folder)):
                folder.mkdir(0o700, exist_ok=True)
                found = folder.lstat()
                if found.st_uid == os.getuid() and not found.st_mode & 0o077:
                    return folder
    return None


class _Framed:
    """What one stream carries between its two marks."""

    def __init__(self, mark: bytes, sink: Sink | None) -> None:
        self.began: float | None = None
        self.ended = self.stopped = self.truncated = False
        self.outside = b""
        self._mark = mark
        self._sink = sink or self._keep
        self._kept = bytearray()
        self._held = b""

    def feed(self, data: bytes) -> None:
        if self.ended:
            self.outside = (self.outside + data)[:100]
            return
        if self.began is None:
            before, mark, data = (self.outside + data).partition(self._mark)
            self.outside = before[-4096:]
            if not mark:
                return
            self.began = time.monotonic()
        data, mark, self.outside = (self._held + data).partition(self._mark)
        self.ended = bool(mark)
        begun = (size for size in range(len(self._mark), 0, -1) if data.endswith(self._mark[:size]))
        cut = len(data) - (0 if mark else next(begun, 0))
        self._held = data[cut:]
        self.stopped = self.stopped or not self._sink(data[:cut])

    def status(self) -> int | None:
        found = re.match(rb"(\d+)\n", self.outside) if self.ended else None
        return int(found[1]) if found else None

    def text(self) -> str:
        return (self._kept + self._held).decode(errors="backslashreplace")

    def _keep(self, data: bytes) -> bool:
        room = MAX_OUTPUT_BYTES - len(self._kept)
        self._kept += data[:room]
        self.truncated |= len(data) > room
        return True
