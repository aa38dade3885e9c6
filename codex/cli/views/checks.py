"""`check`, `ack`, `baseline` and `watch`."""

from __future__ import annotations

import json
import signal
from collections.abc import Generator, Iterator
from contextlib import closing
from datetime import datetime
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any, Literal

from codex.cli.output import (
    counted,
    line,
    print_lines,
    style,
)
from codex.cli.presenting import INCOMPLETE, Invocation, presents, renders
from codex.cli.views import check_github, check_sarif, check_text
from codex.errors import UsageError
from codex.operations import checks
from codex.operations._declaration import About
from codex.support.answer import Answer
from codex.support.disk import shipped

if TYPE_CHECKING:
    from codex.analysis.checks import CheckResult, Recorded
    from codex.analysis.watch import WatchReport

_EVENTS_SHOWN = 50


_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}


renders(checks.baseline)(check_text.render_recorded)


@presents(checks.check)
def check(
    invocation: Invocation[Answer[CheckResult]],
    *,
    form: Annotated[
        Literal["text", "json", "sarif", "github"],
        About("`github` prints annotations for GitHub Actions.", flags=("--format",)),
    ] = "text",
    everything: Annotated[
        bool, About("In text, cut nothing, and list accepted findings too.", flags=("--all",))
    ] = False,
) -> int:
    """Exits with 1 when it finds an error, and with 2 when something could not be checked.

    TYPE is the name of a rule of your own, or one of:
    """
    from codex.support.git import path_in_repository

    if invocation.as_json and form not in ("text", "json"):
        raise UsageError(f"--json cannot go with --format {form}.")
    invocation.as_json |= form == "json"
    answer = invocation.ask()
    prefix = path_in_repository(invocation.call.settings.root)
    if form == "github":
        print_lines(check_github.annotations(answer, prefix))
    elif form == "sarif":
        invocation.show(answer, lambda _: [json.dumps(check_sarif.sarif_log(answer, prefix))])
    else:
        invocation.show(answer, lambda _: check_text.render(answer, everything))
    return int(answer.data.failed) if answer.complete else INCOMPLETE


_BUILT_IN = sorted(file.stem for file in (shipped("cypher") / "checks").glob("*.cypher"))
check.__doc__ = f"{(check.__doc__ or '').rstrip()} {', '.join(_BUILT_IN)}."


@presents(checks.ack)
def ack(
    invocation: Invocation[Answer[Recorded]],
    *,
    reason: Annotated[str | None, checks.REASON] = None,
    undo: Annotated[bool, About("Withdraw the acks with these fingerprints.")] = False,
) -> None:
    if not undo and reason is None:
        raise UsageError("Say why, with --reason TEXT.")
    findings = invocation.given["findings"]
    answer = checks.unack(invocation.call, *findings) if undo else invocation.ask()
    invocation.show(answer, check_text.render_recorded)


@presents(checks.watch)
def watch(invocation: Invocation[Generator[Answer[WatchReport], None, None]]) -> None:
    """With --json, each report is a line of JSON."""
    with closing(invocation.ask(stop=_stop_on_signals())) as answers:
        was_complete = None
        for answer in answers:
            if was_complete is None and not invocation.as_json:
                print_lines([_opening(invocation)])
            if answer.data.events or answer.warnings or answer.complete != was_complete:
                invocation.show(answer, partial(_report_lines, complete=answer.complete))
            was_complete = answer.complete


def _opening(invocation: Invocation[Any]) -> str:
    from codex.analysis.watch.options import host_of, watch_settings

    settings, given = invocation.call.settings, invocation.given
    options = watch_settings(settings, file=given["file"], webhook=given["webhook"])
    channels = " and ".join(filter(None, (options.file, host_of(options.webhook or ""))))
    return f"Watching {settings.root}{channels and f', reporting to {channels}'}. Ctrl-C stops."


def _stop_on_signals() -> Event:
    """The first signal lets the check in hand finish. A second ends the process at once."""
    stop = Event()

    def on_signal(number: int, frame: object) -> None:
        stop.set()
        signal.signal(number, signal.SIG_DFL)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    return stop


def _report_lines(report: WatchReport, complete: bool) -> Iterator[str]:
    clock = style(f"{datetime.fromisoformat(report.at).astimezone():%H:%M:%S} ", dim=True)
    for event in report.events[:_EVENTS_SHOWN]:
        conflict = event.conflict
        stands = event.event in ("appeared", "changed")
        verb = style(f"{event.event:8} ", fg=_COLOURS[conflict.severity] if stands else "green")
        place = f" ({conflict.evidence[0]})" if stands and conflict.evidence else ""
        text = f"{conflict.severity} {conflict.type}: {conflict.message}{place}"
        yield line(clock, verb, text.replace("\n", "\\n"))
    if len(report.events) > _EVENTS_SHOWN:
        yield line(clock, f"… and {len(report.events) - _EVENTS_SHOWN:,} more; --json lists them")
    caveat = "" if complete else ", but not everything could be checked"
    yield line(clock, f"{counted(report.standing, 'conflict')} standing{caveat}")
