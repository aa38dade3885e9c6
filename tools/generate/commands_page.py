"""The manual's page on commands, from the commands themselves."""

import inspect
from collections.abc import Iterator

import typer
from typer.core import TyperArgument, TyperGroup, TyperOption

from codex.cli.app import cli


def commands() -> Iterator[typer.Context]:
    """Every command and group, each after its parent."""

    def below(context: typer.Context) -> Iterator[typer.Context]:
        group = context.command
        for name in group.list_commands(context) if isinstance(group, TyperGroup) else ():
            command = group.get_command(context, name)
            if not command.hidden:
                child = typer.Context(command, context, name)
                yield child
                yield from below(child)

    return below(typer.Context(cli(), info_name="codex"))


def commands_page() -> str:
    return "\n".join(_lines()) + "\n"


def _lines() -> Iterator[str]:
    yield "# Commands\n"
    yield "`codex [-C DIR] COMMAND`, also installed as `codex-graph`. [Scripting](scripting.md) has"
    yield "what they share: the workspace, `--json`, `--no-sync` and exit codes."
    for context in commands():
        command = context.command
        pieces = [piece for piece in command.collect_usage_pieces(context) if piece != "[OPTIONS]"]
        yield f"\n{'##' if context.parent.parent is None else '###'} {context.command_path}\n"
        yield inspect.cleandoc(command.help or "").replace("\b\n", "")
        if isinstance(command, TyperGroup):
            continue
        options = [
            record
            for option in command.params
            if isinstance(option, TyperOption) and (record := option.get_help_record(context))
        ]
        shared = [f"[{flag}]" for flag, _ in options if flag in ("--json", "--no-sync")]
        yield f"\n`{' '.join([context.command_path, *pieces, *shared])}`"
        for argument in command.params:
            if isinstance(argument, TyperArgument) and argument.help:
                yield f"\n`{argument.metavar}`: {argument.help}"
        if own := [record for record in options if f"[{record[0]}]" not in shared]:
            yield "\n| Option | Meaning |\n|---|---|"
            for flag, meaning in own:
                yield f"| `{_cell(flag)}` | {_cell(meaning)} |"


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")
