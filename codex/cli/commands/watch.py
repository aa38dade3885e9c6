import signal
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation
from codex.cli.output import counted, line, print_answer, print_lines, style

if TYPE_CHECKING:
    from codex.answer import Answer
    from codex.watch import Report, WatchSettings

_EVENTS_SHOWN = 50
_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}


@click.command("watch")
@click.argument("checks", nargs=-1, metavar="[TYPE]...")
@click.option("--settle", type=float, metavar="SECONDS", help="The quiet time that ends a batch.")
@click.option(
    "--file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Append each event to this file, as a line of JSON.",
)
@click.option("--webhook", metavar="URL", help="Post each report to this address.")
@click.option("--approve", is_flag=True, help="Allow the webhook in codex.toml, from now on.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each report.")
@click.pass_obj
def command(
    invocation: Invocation,
    checks: tuple[str, ...],
    settle: float | None,
    file: Path | None,
    webhook: str | None,
    approve: bool,
    as_json: bool,
) -> None:
    """Report conflicts as they appear and clear, until it is interrupted."""
    from codex.watch import watch, watch_settings

    options = watch_settings(
        invocation.settings,
        approve=approve,
        checks=checks or None,
        settle=settle,
        file=file and str(file.absolute()),
        webhook=webhook,
    )
    with closing(watch(invocation.session, options, _stop_on_signals())) as answers:
        was_complete = True
        for number, answer in enumerate(answers):
            if number == 0 and not as_json:
                print_lines([_opening(invocation.settings.root, options)])
            if (
                number == 0
                or answer.data.events
                or answer.warnings
                or answer.complete != was_complete
            ):
                _print(answer, as_json)
            was_complete = answer.complete


def _stop_on_signals() -> Event:
    """The first signal lets the check in hand finish. A second ends the process at once."""
    stop = Event()

    def on_signal(number: int, frame: object) -> None:
        stop.set()
        signal.signal(number, signal.SIG_DFL)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    return stop


def _opening(root: Path, options: "WatchSettings") -> str:
    from codex.watch.options import host_of

    channels = " and ".join(filter(None, (options.file, host_of(options.webhook or ""))))
    return f"Watching {root}{channels and f', reporting to {channels}'}. Ctrl-C stops."


def _print(answer: "Answer[Report]", as_json: bool) -> None:
    print_answer(answer, as_json, lambda report: _render(report, answer.complete))


def _render(report: "Report", complete: bool) -> Iterator[str]:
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
