from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from codex.cli.commands.next import parallel_option, waves_option
from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import print_answer, style, table

if TYPE_CHECKING:
    from codex.analysis.dispatch.explanation import Collision, Explanation, Wait

_ROWS_SHOWN = 20


@click.command("why")
@click.argument("agent")
@parallel_option
@waves_option
@sync_option
@json_option
@click.pass_obj
def command(
    invocation: Invocation, agent: str, parallel: int | None, waves: int, sync: bool, as_json: bool
) -> None:
    """Explain what an agent waits for. AGENT is an id, `0042#003` or the path of its file."""
    from codex.analysis.dispatch import why

    answer = why(invocation.session, agent, parallel=parallel, waves=waves, sync=sync)
    print_answer(answer, as_json, _render)


def _render(found: "Explanation") -> Iterator[str]:
    yield style(f"{found.id}  {found.name}", bold=True)
    in_wave = f" It is in wave {found.wave}." if found.state == "waiting" and found.wave else ""
    yield f"It {found.reason}.{in_wave}"
    yield from _section("Waits for", [_wait(wait) for wait in found.waits_for])
    direct = {wait.id for wait in found.waits_for}
    roots = [root for root in found.roots if root.hold or root.id not in direct]
    yield from _section(
        "The waiting ends at", [(root.id, root.status, root.hold or root.name) for root in roots]
    )
    yield from _section("Shares files with", [_collision(each) for each in found.collisions])
    onward = (*found.cycle[1:], *found.cycle[:1])
    steps = zip(found.cycle, onward, strict=True)
    yield from _section("The cycle", [(waiting, "waits for", other) for waiting, other in steps])


def _wait(wait: "Wait") -> tuple[str | None, ...]:
    through = f" (a wait of {wait.through})" if wait.through else ""
    return wait.id, wait.status, ", ".join(wait.evidence) + through


def _collision(rival: "Collision") -> tuple[str, ...]:
    files = ", ".join(file.removeprefix("file:") for file in rival.files)
    return rival.id, "in progress" if rival.running else f"wave {rival.wave}", files


def _section(title: str, rows: Sequence[Sequence[str | None]]) -> Iterator[str]:
    if rows:
        yield from ("", style(title, bold=True))
        yield from table(("", *row) for row in rows[:_ROWS_SHOWN])
        if len(rows) > _ROWS_SHOWN:
            yield f"  … and {len(rows) - _ROWS_SHOWN:,} more; --json lists them"
