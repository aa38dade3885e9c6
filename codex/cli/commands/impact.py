from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import counted, print_answer
from codex.cli.reached_text import group, short, walk_options

if TYPE_CHECKING:
    from codex.analysis.impact import Impact
    from codex.analysis.walk import Reached

_GROUPS = ("Agents", "Plans", "Documents", "Code", "Others")


@click.command("impact")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@click.option("--diff", metavar="REV", help="Start from what changed since a git revision.")
@walk_options
@sync_option
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    targets: tuple[str, ...],
    diff: str | None,
    depth: int | None,
    min_confidence: float,
    show_all: bool,
    sync: bool,
    as_json: bool,
) -> int:
    """List the code, documents and agents that a change touches.

    A TARGET is an id, the path of a file or folder, or a symbol such as src/app.py::Flask.
    """
    from codex.analysis.impact import impact

    answer = impact(
        invocation.session,
        map(invocation.target, targets),
        diff=diff,
        depth=depth,
        min_confidence=min_confidence,
        sync=sync,
    )
    print_answer(answer, as_json, partial(_render, show_all=show_all, complete=answer.complete))
    return 0 if answer.complete else 2


def _render(impact: "Impact", show_all: bool, complete: bool) -> Iterator[str]:
    if not impact.targets:
        yield "Nothing has changed."
        return
    changed = ", ".join(map(short, impact.targets[:3]))
    if len(impact.targets) > 3:
        changed += f" and {len(impact.targets) - 3:,} more"
    touched = counted(len(impact.affected), "entity", "entities")
    if complete:
        yield f"A change to {changed} touches {touched if impact.affected else 'nothing else'}."
    elif impact.affected:
        yield f"A change to {changed} touches {touched}, but not everything could be checked."
    else:
        yield f"What a change to {changed} touches is unknown: not everything could be checked."
    groups = defaultdict(list)
    # Running agents first, and finished ones last.
    for result in sorted(impact.affected, key=lambda each: (each.archived, each.status != "WIP")):
        groups[_group_of(result)].append(result)
    for title in _GROUPS:
        if groups[title]:
            yield from group(title, groups[title], show_all)


def _group_of(result: "Reached") -> str:
    if result.type in ("File", "Artifact"):
        is_code = result.layer == "code" if result.layer else not result.id.endswith(".md")
        return "Code" if is_code else "Documents"
    return {"Agent": "Agents", "Plan": "Plans"}.get(result.type, "Others")
