"""`codex project`: what a server holds."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.output import print_answer, table

if TYPE_CHECKING:
    from codex.projects import Projects


@click.group("project")
def command() -> None:
    """List and drop the projects on the server."""


@command.command("list")
@json_option
@click.pass_obj
def list_(invocation: Invocation, as_json: bool) -> None:
    """List every project. A star marks this workspace's."""
    from codex.projects import list_projects

    print_answer(list_projects(invocation.session), as_json, _render)


@command.command()
@click.argument("name")
@click.option("--force", is_flag=True, help="Drop it though another checkout owns it.")
@json_option
@click.pass_obj
def drop(invocation: Invocation, name: str, force: bool, as_json: bool) -> None:
    """Remove a project from the server. Its files stay."""
    from codex.projects import drop_project

    print_answer(
        drop_project(invocation.session, name, force=force),
        as_json,
        lambda it: [f"Dropped `{it.dropped.name}`. A sync of its files would make it again."],
    )


def _render(found: "Projects") -> Iterable[str]:
    if not found.projects:
        return ["The server holds no project. `codex sync` makes this workspace's."]
    rows = (
        (
            "*" if each.current else "",
            each.name,
            f"{each.sources:,}",
            "half written" if each.writing else each.synced_at,
            each.owner,
        )
        for each in found.projects
    )
    return table(rows, ("", "Project", "Sources", "Last change", "Owner"))
