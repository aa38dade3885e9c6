from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.output import print_answer

if TYPE_CHECKING:
    from codex.trust import Trust


@click.command("trust")
@click.option("--revoke", is_flag=True, help="Withdraw all that this workspace was allowed.")
@click.option("--dry-run", is_flag=True, help="Only show what its files ask for.")
@json_option
@click.pass_obj
def command(invocation: Invocation, revoke: bool, dry_run: bool, as_json: bool) -> None:
    """Allow this workspace's files to reach outside it, and show what that allows."""
    from codex.trust import trust

    nothing = "Nothing is allowed now." if revoke else "This workspace's files ask for nothing."
    answer = trust(invocation.settings, revoke=revoke, dry_run=dry_run)
    print_answer(answer, as_json, lambda data: list(_render(data)) or [nothing])


def _render(trust: "Trust") -> Iterator[str]:
    for title, actions in (
        ("This workspace's files may:", trust.allowed),
        ("After `codex trust`, this workspace's files could:", trust.waiting),
        ("This workspace's files may no longer:", trust.revoked),
    ):
        if actions:
            yield title
            yield from (f"  {action}" for action in actions)
