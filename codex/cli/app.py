"""The entry point: finds the command, and turns every failure into a message and an exit code."""

import gc
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

import click

from codex.cli import commands
from codex.cli.invocation import Invocation
from codex.cli.output import print_failure
from codex.cli.startup import spare_the_driver_its_extras
from codex.errors import CodexError

_FACILITY_SHORT_FORMS = {
    "--status": ["facility", "status"],
    "--artifacts": ["facility", "artifacts"],
    "--artifact": ["facility", "artifact"],
    "--finish": ["facility", "finish"],
    "--export-graph": ["export-graph"],
}
_BUG = 70
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(commands.__path__)
        return sorted(module.name.replace("_", "-") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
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


@click.group("codex", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "-C",
    "directory",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The workspace. By default, the nearest folder upward with codex.toml or .git.",
)
@click.version_option(package_name="codex-graph")
@click.pass_context
def cli(context: click.Context, directory: Path | None) -> None:
    """One graph of your plans, code and facility notes: who collides, and what a change touches."""
    context.obj = Invocation(directory)
    context.call_on_close(context.obj.close)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and give its exit code."""
    as_json = _wants_json(arguments)
    try:
        outcome = cli.main(list(arguments), standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 2
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        hint = f" See `{context.command_path} --help`." if context else ""
        print_failure(error.format_message() + hint, "usage", as_json)
        return 2
    except CodexError as error:
        print_failure(str(error), error.code, as_json)
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        print_failure("interrupted", "interrupted", as_json)
        return _INTERRUPTED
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


def main() -> NoReturn:
    # Commands make many small acyclic objects; collecting at the default pace costs a third.
    gc.set_threshold(700_000, 10, 10)
    spare_the_driver_its_extras()
    try:
        code = run(sys.argv[1:])
    except Exception as error:  # Python's own exit code, 1, would read as "check found an error".
        sys.excepthook(type(error), error, error.__traceback__)
        print_failure(f"this is a bug in codex: {error!r}", "internal", _wants_json(sys.argv))
        code = _BUG
    gc.freeze()  # Spares the interpreter a last full collection on the way out.
    sys.exit(code)
