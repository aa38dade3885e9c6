"""Commands on a facility, run for an open exploration and written to its log."""

import shlex
from dataclasses import dataclass, replace

from codex.errors import InputError, UsageError
from codex.settings import Settings
from codex.sources.facilities.exploring.errors import RemoteError, StateError
from codex.sources.facilities.exploring.names import storable
from codex.sources.facilities.exploring.preparation import prepared, preparing
from codex.sources.facilities.exploring.records import Command, FacilityRecords, Lease, now
from codex.sources.facilities.exploring.shell import (
    MAX_OUTPUT_BYTES,
    Shell,
    ShellResult,
    Sink,
    require_posix,
    time_limit,
)
from codex.sources.facilities.facts import Step
from codex.support.answer import Answer
from codex.support.dates import timestamp

DROPPED = "the connection was lost"


@dataclass(frozen=True)
class Ran:
    exploration: str
    cmd: str
    exit: int | None
    """None when it ran out of time."""
    stdout: str
    stderr: str
    truncated: bool
    timed_out: bool


class RemoteCommands:
    """The lock is held to read and write the lease, and never while a command runs."""

    def __init__(
        self, settings: Settings, facility_id: str, explorer: str | None, timeout: float | None
    ) -> None:
        require_posix()
        self.store = FacilityRecords.of(settings, facility_id)
        self.seconds = time_limit(timeout, self.store.site.options.timeout_seconds)
        self.lease = self.store.lease_of(explorer)
        self._shell = Shell(self.store.site, self.store.config)

    def execute(
        self,
        title: str,
        script: str,
        sink: Sink | None = None,
        *,
        log_output: bool = True,
        prepare: bool = False,
    ) -> ShellResult:
        """Run `script`, which the log calls `title`. The lease cannot expire meanwhile.

        With `prepare`, the login files and `setup_commands` come first.
        """
        setup = self.store.config.setup_commands
        with self.store.locked():
            longest = self.seconds + self.store.site.options.login_seconds
            self.store.renew(self.current_lease(), longest)
        entry = Command(timestamp(now()), storable(title), ending="interrupted")
        try:
            script = preparing(setup) + script if prepare else script
            result = self._shell.execute(script, self.seconds, sink)
            if prepare:
                stderr, failures = prepared(setup, result.stderr)
                result = replace(result, stderr=stderr, setup_failures=failures)
        except RemoteError as error:
            entry = replace(entry, stderr=str(error), ending="unreached")
            raise
        else:
            entry = replace(
                entry,
                exit=result.exit,
                stdout=result.stdout if log_output else "",
                stderr="".join(f"{each}\n" for each in result.setup_failures) + result.stderr,
                truncated=result.truncated,
                ending=result.ending,
            )
        finally:
            with self.store.locked():
                self.store.log(self.lease.id, [entry])
                for lease in self.store.leases():
                    if lease.id == self.lease.id:
                        self.store.renew(lease)
        return result

    def complete(
        self, title: str, script: str, sink: Sink | None = None, *, prepare: bool = False
    ) -> ShellResult:
        """As `execute`, for a script that is of no use unless it ends."""
        result = self.execute(title, script, sink, log_output=False, prepare=prepare)
        if result.ending in ("dropped", "timeout"):
            late = f"it took over {self.seconds:g} s: raise --timeout"
            causes = (*result.setup_failures, DROPPED if result.ending == "dropped" else late)
            raise RemoteError(f"`{title}` did not end, so nothing is kept: {'; '.join(causes)}")
        return result

    def download(
        self, title: str, script: str, limit: int, *, prepare: bool = False
    ) -> tuple[bytes, ShellResult]:
        """All that `script` prints, up to `limit` bytes."""
        content = bytearray()

        def take(data: bytes) -> bool:
            content.extend(data)
            return len(content) <= limit

        result = self.complete(title, script, take, prepare=prepare)
        if len(content) > limit:
            raise InputError(f"`{title}` gave more than the limit of {limit // 2**20} MiB")
        return bytes(content), result

    def keep(self, *steps: Step) -> None:
        """Hold observations until the exploration ends."""
        with self.store.locked():
            lease = self.current_lease()
            lease.steps += steps
            self.store.renew(lease)

    def current_lease(self) -> Lease:
        for lease in self.store.leases():
            if lease.id == self.lease.id:
                return lease
        raise StateError("the exploration was ended while this command ran")


def run(
    settings: Settings,
    facility_id: str,
    command: str,
    *,
    explorer: str | None = None,
    timeout: float | None = None,
) -> Answer[Ran]:
    """Run a shell command on the facility, and log it. It can do whatever the account can."""
    if not command.strip() or "\0" in command:
        raise UsageError("give a command, with no NUL in it")
    work = RemoteCommands(settings, facility_id, explorer, timeout)
    result = work.execute(command, f"eval {shlex.quote(command)}", prepare=True)
    if result.ending == "dropped":
        raise RemoteError(f"{DROPPED}, so the command may not have ended; its output is in the log")
    timed_out = result.ending == "timeout"
    warnings = list(result.setup_failures)
    if timed_out:
        warnings.append(f"the command was stopped after {work.seconds:g} s: raise --timeout")
    elif result.exit:
        warnings.append(f"the command exited with {result.exit}")
    if result.truncated:
        warnings.append(f"only the first {MAX_OUTPUT_BYTES // 2**20} MiB of output was kept")
    output = (result.stdout, result.stderr, result.truncated)
    ran = Ran(work.lease.id, storable(command), result.exit, *output, timed_out)
    return Answer(ran, tuple(warnings), complete=not timed_out)
