from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import counted, line, print_answer, style, table

if TYPE_CHECKING:
    from codex.analysis.resolution import Decision, Resolution
    from codex.analysis.resolution.deciding import Verdict

_Pairs = tuple[tuple[str, str], ...]


@click.command("resolve")
@click.option("--threshold", type=float, metavar="X", help="The least score to list: 0.5 if unset.")
@click.option("--accept", nargs=2, multiple=True, metavar="A B", help="Record that A is B.")
@click.option("--reject", nargs=2, multiple=True, metavar="A B", help="Record that A is not B.")
@click.option("--forget", nargs=2, multiple=True, metavar="A B", help="Take a decision back.")
@click.option("--note", metavar="TEXT", help="The reason, kept with the decision.")
@sync_option
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    threshold: float | None,
    accept: _Pairs,
    reject: _Pairs,
    forget: _Pairs,
    note: str | None,
    sync: bool,
    as_json: bool,
) -> None:
    """Find features, concepts, tags and files that may be the same.

    Nothing is merged. Decisions go into data/entity-matches.yaml, for you to commit.
    """
    from codex.analysis.resolution import decide, resolve

    given: dict[Verdict, _Pairs] = {"accepted": accept, "rejected": reject, "forgotten": forget}
    decisions = [(*pair, verdict) for verdict, pairs in given.items() for pair in pairs]
    if len(decisions) > 1:
        raise click.UsageError("Give one --accept, --reject or --forget at a time.")
    if note is not None and not (accept or reject):
        raise click.UsageError("--note goes with --accept or --reject.")
    if not decisions:
        print_answer(resolve(invocation.session, threshold=threshold, sync=sync), as_json, _render)
    elif threshold is not None or not sync:
        raise click.UsageError("A decision takes neither --threshold nor --no-sync.")
    else:
        print_answer(decide(invocation.session, *decisions[0], note=note), as_json, _render_one)


def _render(resolution: "Resolution") -> Iterator[str]:
    for match in resolution.matches:
        colour = "yellow" if match.verdict == "duplicate" else None
        yield line(style(f"{match.score:.2f} {match.verdict}", fg=colour), f": {match.rationale}")
        ends = ((match.source, match.source_name), (match.target, match.target_name))
        yield from table(("", each, "" if each.endswith(name) else name) for each, name in ends)
    verdicts = [decision.verdict for decision in resolution.decisions]
    yield (
        f"{counted(len(resolution.matches), 'open match', 'open matches')}, "
        f"{verdicts.count('accepted'):,} accepted, {verdicts.count('rejected'):,} rejected."
    )
    if resolution.matches:
        yield "Decide with `codex resolve --accept A B` or `--reject A B`."


def _render_one(decision: "Decision") -> Iterator[str]:
    yield f"{decision.verdict.capitalize()}: {decision.source} and {decision.target}."
