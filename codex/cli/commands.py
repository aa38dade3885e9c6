"""Makes typer's commands from the operations, each only when it is needed."""

import importlib
import inspect
import json
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from codex.cli.presenting import PRESENTERS, Invocation, Presenter, as_input, as_target
from codex.operations import GROUPS, PLURALS, operations
from codex.operations._call import Call
from codex.operations._declaration import About, Operation, Parameter, call_by_name
from codex.support.answer import Answer

_VIEWS = "codex.cli.views"
_OTHER_INTERFACES = {"chat": "conversation", "mcp": "servers", "serve": "servers"}
"""The commands that are no operation, with the view that has each."""
_JSON = Parameter("as_json", bool, False, False, False, About("Print JSON.", flags=("--json",)))
_CONVERTERS: dict[str, Callable[[Call, str], Any]] = {"target": as_target, "input": as_input}


class Commands(TyperGroup):
    """The commands that begin with the word `prefix`, or those at the top."""

    prefix = ""

    def list_commands(self, ctx: Any) -> list[str]:
        names = [*_OTHER_INTERFACES, *(each.command for each in operations() if each.command)]
        below = (name.removeprefix(self.prefix) for name in names if name.startswith(self.prefix))
        return sorted({name.partition(" ")[0] for name in below})

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Only their first sentences are shown, so the operations' commands are not built."""
        helps = {each.command: each.help for each in operations()}
        outlines = {
            name: TyperCommand(name, help=helps[self.prefix + name])
            if self.prefix + name in helps
            else self.get_command(ctx, name)
            for name in self.list_commands(ctx)
        }
        TyperGroup(commands=outlines).format_commands(ctx, formatter)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.list_commands(ctx):
            return None
        words = self.prefix + cmd_name
        if words in _OTHER_INTERFACES:
            importlib.import_module(f"{_VIEWS}.{_OTHER_INTERFACES[words]}")
            return _command(cmd_name, None, PRESENTERS[words])
        for operation in operations():
            if operation.command == words:
                return _command(cmd_name, operation, _presenter_of(operation))
        help_text = GROUPS[PLURALS.get(words, words)]
        group = Commands(name=cmd_name, help=help_text, no_args_is_help=True, rich_markup_mode=None)
        group.prefix = f"{words} "
        return group


def _presenter_of(operation: Operation[..., Any]) -> Presenter:
    view = f"{_VIEWS}.{operation.function.__module__.rpartition('.')[2]}"
    if find_spec(view):
        importlib.import_module(view)
    return PRESENTERS.get(operation) or Presenter(_present_plainly, [])


def _present_plainly(invocation: Invocation[Answer[Any]]) -> None:
    import msgspec

    plain = partial(msgspec.to_builtins, enc_hook=str)
    invocation.show(invocation.ask(), lambda data: [json.dumps(plain(data), indent=2)])


def _command(name: str, operation: Operation[..., Any] | None, presenter: Presenter) -> Any:
    theirs = operation.parameters if operation else []
    merged = {each.name: each for each in theirs if each.name not in presenter.replaces}
    merged |= {each.name: each for each in (*presenter.parameters, _JSON)}
    shown = [each for each in merged.values() if each.about.offered != "in Python"]
    shown.sort(key=_is_option)

    def callback(context: typer.Context, as_json: bool, **values: Any) -> int | None:
        call = context.find_root().obj
        for each in shown:
            if each.default is True:
                values[each.name] = not values[each.name]
            elif each.about.path and (value := values[each.name]) is not None:
                convert = partial(_CONVERTERS[each.about.path], call)
                values[each.name] = list(map(convert, value)) if each.many else convert(value)
        if operation and operation.effect and "holder" not in values:
            call.renew_claims()
        invocation = Invocation(call, operation, values, as_json)
        return call_by_name(presenter.function, invocation, presenter.parameters, values)

    context = inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)
    callback.__signature__ = inspect.Signature([context, *map(_for_typer, shown)])  # type: ignore[attr-defined]
    texts = (operation.help if operation else None, inspect.getdoc(presenter.function))
    free_text = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
    application = typer.Typer(add_completion=False, rich_markup_mode=None)
    application.command(
        name,
        help="\n\n".join(filter(None, texts)),
        context_settings=free_text if presenter.free_text else None,
    )(callback)
    command = typer.main.get_command(application)
    for option in command.params:
        # A tuple is an option that takes several words. typer cannot declare that it repeats.
        if isinstance(option, TyperOption) and option.nargs > 1:
            option.multiple = True
    return command


def _is_option(parameter: Parameter) -> bool:
    return bool(parameter.about.flags) or not parameter.positional


def _for_typer(parameter: Parameter) -> inspect.Parameter:
    about, kind = parameter.about, parameter.plain_type
    negated = parameter.default is True
    shared: dict[str, Any] = {"help": about.help or None, "min": about.least, "max": about.most}
    if _is_option(parameter):
        flags = about.flags or (f"--{'no-' * negated}{parameter.name.replace('_', '-')}",)
        shows = kind is not bool and parameter.default not in (None, ())
        shared |= {"envvar": about.envvar, "metavar": about.metavar, "show_default": shows}
        info = typer.Option(*flags, **shared)
    else:
        metavar = (about.metavar or parameter.name.upper()) + "..." * parameter.many
        info = typer.Argument(metavar=metavar, show_default=False, **shared)
    default = None if parameter.many else False if negated else parameter.default
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if parameter.required else default,
        annotation=Annotated[list[kind] if parameter.many else kind, info],  # type: ignore[valid-type]
    )
