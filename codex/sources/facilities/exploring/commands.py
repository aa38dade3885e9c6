"""Commands on a facility, run for an open exploration and written to its log."""

import shlex
from dataclasses import dataclass, replace

from codex.errors import UsageError
from codex.settings import Settings
from codex.sources.facilities.exploring.errors import RemoteError, StateError
from codex.sources.facilities.exploring.names import storable
from codex.sources.facilities.exploring.records import Command, FacilityRecords, Lease, now
from codex.sources.facilities.exploring.shell import (
    MAX_OUTPUT_BYTES,
    Shell,
    ShellResult,
    Sink,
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
        self.store = FacilityRecords.of(settings, facility_id)
        self.seconds = time_limit(timeout, self.store.site.options.timeout_seconds)
        self.lease = self.store.lease_of(explorer)
        self._shell = Shell(self.store.site, self.store.config)

    def execute(
        self, title: str, script: str, sink: Sink | None = None, *, log_output: bool = True
    ) -> ShellResult:
        """Run `script`, which the log calls `title`. The lease cannot expire meanwhile."""
        with self.store.locked():
            longest = self.seconds + self.store.site.options.login_seconds
            self.store.renew(self.current_lease(), longest)
        entry = Command(timestamp(now()), storable(title), ending="interrupted")
        try:
            result = self._shell.execute(script, self.seconds, sink)
        except RemoteError as error:
            entry = replace(entry, stderr=str(error), ending="unreached")
            raise
        else:
            entry = replace(
                entry,
                exit=result.exit,
                stdout=result.stdout if log_output else "",
                stderr=result.stderr,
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

    def keep(self, step: Step) -> None:
        """Hold an observation until the exploration ends."""
        with self.store.locked():
            lease = self.current_lease()
            lease.steps.append(step)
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
    result = work.execute(command, f"eval {shlex.quote(command)}")
    if result.ending == "dropped":
        raise RemoteError(f"{DROPPED}, so the command may not have ended; its output is in the log")
    timed_out = result.ending == "timeout"
    warnings = []
    if timed_out:
        warnings.append(f"the command was stopped after {work.seconds:g} s: raise --timeout")
    elif result.exit:
        warnings.append(f"the command exited with {result.exit}")
    if result.truncated:
        warnings.append(f"only the first {MAX_OUTPUT_BYTES // 2**20} MiB of output was kept")
    output = (result.stdout, result.stderr, result.truncated)
    ran = Ran(work.lease.id, storable(command), result.exit, *output, timed_out)
    return Answer(ran, tuple(warnings), complete=not timed_out)
