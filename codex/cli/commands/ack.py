import click

from codex.cli.invocation import Invocation, json_option, sync_option
from codex.cli.output import print_answer


@click.command("ack")
@click.argument("findings", nargs=-1, required=True, metavar="FINDING...")
@click.option("-m", "--reason", metavar="TEXT", help="Why it is acceptable.")
@click.option("--by", metavar="NAME", help="Who accepts it. By default, git's user.name.")
@click.option("--type", "types", multiple=True, metavar="TYPE", help="Only this check's findings.")
@click.option("--archived", is_flag=True, help="Look in archived plans too.")
@click.option("--undo", is_flag=True, help="Withdraw the acks with these fingerprints.")
@sync_option
@json_option
@click.pass_obj
def command(
    invocation: Invocation,
    findings: tuple[str, ...],
    reason: str | None,
    by: str | None,
    types: tuple[str, ...],
    archived: bool,
    undo: bool,
    sync: bool,
    as_json: bool,
) -> None:
    """Accept findings of `check`, with who and why.

    FINDING is the fingerprint that `check` prints in brackets, or an id or path, for all the
    findings that involve it. Commit the file that this writes.
    """
    from codex.analysis.checks import ack, withdraw_acks
    from codex.cli.check_text import render_recorded

    if undo:
        answer = withdraw_acks(invocation.settings, findings)
    elif reason is None:
        raise click.UsageError("Say why, with --reason TEXT.")
    else:
        answer = ack(
            invocation.session, findings, reason, by=by, types=types, archived=archived, sync=sync
        )
    print_answer(answer, as_json, render_recorded)
