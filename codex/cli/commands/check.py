import json

import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import print_answer, print_lines


@click.command("check")
@click.argument("types", nargs=-1, metavar="[TYPE]...")
@click.option("--archived", is_flag=True, help="Check archived plans too.")
@click.option("--now", metavar="DATE", help="Measure staleness from this moment.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "sarif", "github"]),
    default="text",
    show_default=True,
    help="`github` prints annotations for GitHub Actions.",
)
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="In text, cut nothing, and list accepted findings too.",
)
@sync_option
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    types: tuple[str, ...],
    archived: bool,
    now: str | None,
    form: str,
    everything: bool,
    sync: bool,
    as_json: bool,
) -> int:
    """Find collisions, cycles, stale work, broken links and drift.

    TYPE is the name of a rule of your own, or one of: file_contention, indirect_contention,
    circular_dependency, stale_wip, feature_overlap, dangling_reference, duplicate_id,
    missing_tool, code_cycle, broken_link, doc_drift.

    Exits with 1 when it finds an error, and with 2 when something could not be checked.
    """
    from codex.analysis.checks import check
    from codex.cli import check_github, check_sarif, check_text
    from codex.history.git import path_in_repository

    if as_json and form not in ("text", "json"):
        raise click.UsageError(f"--json cannot go with --format {form}.")
    answer = check(invocation.session, types, archived=archived, now=now, sync=sync)
    prefix = path_in_repository(invocation.settings.root)
    if form == "github":
        print_lines(check_github.annotations(answer, prefix))
    elif form == "sarif":
        print_answer(answer, False, lambda _: [json.dumps(check_sarif.sarif_log(answer, prefix))])
    else:
        as_json |= form == "json"
        print_answer(answer, as_json, lambda _: check_text.render(answer, everything))
    return int(answer.data.failed) if answer.complete else 2
