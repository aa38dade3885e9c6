"""Finding conflicts, and accepting them."""

from __future__ import annotations

import threading
from collections.abc import Generator
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

from codex.operations._call import Call
from codex.operations._declaration import About, operation
from codex.operations._parameters import (
    FilePath,
    Names,
    Refs,
    Sync,
    absolute,
    several,
)
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.checks import CheckResult, Recorded
    from codex.analysis.watch import WatchReport

Types = Annotated[
    str, About("Only these checks, such as file_contention. By default, all.", "TYPE")
]
REASON = About("Why it is acceptable.", "TEXT", ("-m", "--reason"))
Archived = Annotated[bool, About("Check archived plans too.")]
Now = Annotated[
    datetime | str | None, About("Measure staleness from this moment.", "DATE", offered="locally")
]


@operation("check", effect="reads", advice="Call it after editing plan or task files.")
def check(
    call: Call,
    *types: Types,
    archived: Archived = False,
    now: Now = None,
    branch: Refs = (),
    sync: Sync = True,
) -> Answer[CheckResult]:
    """Find collisions, cycles, stale work, broken links and drift.

    Each finding has its file, line and fix, and the gravest come first.
    """
    from codex.analysis import branches, checks

    session = branches.also_seeing(call.session, several(branch))
    return checks.check(session, types, archived=archived, now=now, sync=sync)


@operation("ack")
def ack(
    call: Call,
    *findings: Annotated[
        str,
        About(
            "The fingerprint that `check` prints in brackets, or an id or path, for all the "
            "findings that involve it.",
            "FINDING",
            required=True,
        ),
    ],
    reason: Annotated[str, REASON],
    by: Annotated[str | None, About("Who accepts it. By default, git's user.name.", "NAME")] = None,
    types: Annotated[Names, About("Only this check's findings.", "TYPE", ("--type",))] = (),
    archived: Archived = False,
    sync: Sync = True,
) -> Answer[Recorded]:
    """Accept findings of `check`, with who and why. Commit the file that this writes."""
    from codex.analysis import checks

    return checks.ack(
        call.session, findings, reason, by=by, types=several(types), archived=archived, sync=sync
    )


@operation(method="unack")
def unack(call: Call, *fingerprints: str) -> Answer[Recorded]:
    """Withdraw the acks with these fingerprints."""
    from codex.analysis.checks import withdraw_acks

    return withdraw_acks(call.settings, fingerprints)


@operation("baseline")
def baseline(
    call: Call,
    *types: Types,
    prune: Annotated[bool, About("Only drop the findings that are fixed.")] = False,
    archived: Archived = False,
    now: Now = None,
    sync: Sync = True,
) -> Answer[Recorded]:
    """Accept today's findings, so that only new ones fail `check`.

    Commit the file that this writes.
    """
    from codex.analysis import checks

    return checks.baseline(call.session, types, archived=archived, now=now, prune=prune, sync=sync)


@operation("watch")
def watch(
    call: Call,
    *checks: Types,
    settle: Annotated[float | None, About("The quiet time that ends a batch.", "SECONDS")] = None,
    file: Annotated[
        FilePath | None, About("Append each event to this file, as a line of JSON.", "FILE")
    ] = None,
    webhook: Annotated[str | None, About("Post each report to this address.", "URL")] = None,
    approve: Annotated[bool, About("Allow the webhook in codex.toml, from now on.")] = False,
    stop: Annotated[threading.Event | None, About("Set it to end.", offered="in Python")] = None,
) -> Generator[Answer[WatchReport], None, None]:
    """Report conflicts as they appear and clear, until it is stopped."""
    from codex.analysis import watch

    options = watch.watch_settings(
        call.settings,
        approve=approve,
        checks=checks or None,
        settle=settle,
        file=None if file is None else str(absolute(file)),
        webhook=webhook,
    )
    return watch.watch(call.session, options, stop)
