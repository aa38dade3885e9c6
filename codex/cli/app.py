"""The entry point: finds the command, and turns every failure into a message and an exit code."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from codex.cli.commands import Commands
from codex.cli.output import print_failure
from codex.cli.progress import TerminalProgress
from codex.cli.startup import spare_the_driver_its_extras
from codex.errors import CodexError
from codex.operations._call import Call

if TYPE_CHECKING:
    from codex.database.connection import Connection

_FACILITY_SHORT_FORMS = {
    "--status": ["facility", "status"],
    "--artifacts": ["facility", "artifacts"],
    "--artifact": ["facility", "artifact"],
    "--finish": ["facility", "finish"],
    "--export-graph": ["export-graph"],
}
BUG = 70
INTERRUPTED = 130
_PIPE_CLOSED = 141


class _TopCommands(Commands):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, *rest = args
        if name not in (names := self.list_commands(ctx)) and not ctx.resilient_parsing:
            flag, _, value = rest[0].partition("=") if rest else ("", "", "")
            if flag not in _FACILITY_SHORT_FORMS:
                from difflib import get_close_matches

                hint = "".join(
                    f" Did you mean `{near}`?" for near in get_close_matches(name, names, 1)
                )
                ctx.fail(f"No such command `{name}`.{hint}")
            args = [*_FACILITY_SHORT_FORMS[flag], name, *([value] if value else []), *rest[1:]]
        return super().resolve_command(ctx, args)

    def _main_shell_completion(
        self, ctx_args: Any, prog_name: str, complete_var: str | None = None
    ) -> None:
        variable = f"_{prog_name}_COMPLETE".replace("-", "_").upper()
        if instruction := os.environ.get(variable):
            from typer import completion

            completion.completion_init()  # type: ignore[attr-defined]
            # The manual's lines say `bash_source`, where typer expects `source_bash`.
            words = sorted(instruction.split("_"), key=lambda w: w not in ("source", "complete"))
            sys.exit(
                completion.shell_complete(self, ctx_args, prog_name, variable, "_".join(words))
            )


def _print_version(context: typer.Context, wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"{context.info_name}, version {version('codex-graph')}")
        raise typer.Exit


def _start(
    context: typer.Context,
    directory: Annotated[
        Path | None,
        typer.Option(
            "-C",
            file_okay=False,
            metavar="DIR",
            help="The workspace. By default, the nearest folder upward with codex.toml or .git.",
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """One graph of your plans, code and facility notes: who collides, and what a change touches."""
    context.obj = Call(directory, TerminalProgress(), connection=context.obj)
    context.call_on_close(context.obj.close)


@cache
def cli() -> Any:
    application = typer.Typer(
        name="codex",
        cls=_TopCommands,
        callback=_start,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    return typer.main.get_command(application)


def run(
    arguments: Sequence[str], program: str | None = None, connection: "Connection | None" = None
) -> int:
    """Run one command line and give its exit code."""
    as_json = _wants_json(arguments)
    try:
        outcome = cli().main(list(arguments), program, standalone_mode=False, obj=connection)
        if outcome == INTERRUPTED:  # How typer reports Ctrl-C.
            raise KeyboardInterrupt
        sys.stdout.flush()
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        if context and error.message == context.get_help():  # A group, given no command.
            typer.echo(error.message)
        else:
            hint = f" See `{context.command_path} --help`." if context else ""
            print_failure(error.format_message() + hint, "usage", as_json)
        return 2
    except CodexError as error:
        print_failure(str(error), error.code, as_json)
        return error.exit_code
    except (typer.Abort, KeyboardInterrupt):
        print_failure("interrupted", "interrupted", as_json)
        return INTERRUPTED
    except UnicodeEncodeError as error:
        print_failure(f"`{error.object[:200]}` is not valid {error.encoding}", "usage", as_json)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print_failure(f"{place}{error.strerror or error}", "io_error", as_json)
        return 2
    return outcome if isinstance(outcome, int) else 0


def _wants_json(arguments: Sequence[str]) -> bool:
    """Told without parsing, since the failure to report may be that they do not parse."""
    flags = {"--json", "--format=json"}
    return not flags.isdisjoint(arguments) or ("--format", "json") in pairwise(arguments)


def run_guarded(
    arguments: Sequence[str], program: str | None = None, connection: "Connection | None" = None
) -> int:
    try:
        return run(arguments, program, connection)
    except Exception as error:  # Python's own exit code, 1, would read as "check found an error".
        sys.excepthook(type(error), error, error.__traceback__)
        print_failure(f"this is a bug in codex: {error!r}", "internal", _wants_json(arguments))
        return BUG


def prepare_program() -> None:
    # Commands make many small acyclic objects; collecting at the default pace costs a third.
    gc.set_threshold(700_000, 10, 10)
    spare_the_driver_its_extras()
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows pipe is cp1252, which lacks arrows.
        sys.stdout.reconfigure(errors="backslashreplace")


def run_as_program() -> int:
    prepare_program()
    code = run_guarded(sys.argv[1:])
    gc.freeze()  # Spares the interpreter a last full collection on the way out.
    return code


def main() -> NoReturn:
    """The program without a resident process."""
    sys.exit(run_as_program())
