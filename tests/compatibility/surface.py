"""The public surface, as lines that each state one fact. An addition only adds lines.

`python -m tests.compatibility.surface` writes them to surface.txt.
"""

import ast
import asyncio
import dataclasses
import inspect
import sys
import typing
from functools import cache, cached_property
from pathlib import Path

import msgspec
import typer
from typer.core import TyperArgument, TyperGroup

import codex
from codex import plugins
from codex.cli.app import cli
from codex.mcp.server import build_server
from codex.model.generated import classes, vocabulary
from codex.session import Session
from codex.settings import Settings
from codex.web.routes import routes
from codex.web.views import VIEWS

SNAPSHOT = Path(__file__).with_name("surface.txt")


def surface():
    lines = [
        *command_lines(cli(), "codex"),
        *web_lines(),
        *asyncio.run(mcp_lines()),
        *graph_lines(),
    ]
    seen = set()
    for module in (codex, plugins):
        for name in module.__all__:
            lines += python_lines(getattr(module, name), f"{module.__name__}.{name}", seen)
    return set(lines)


def command_lines(command, name):
    yield f"command {name}"
    needed = [each.opts[-1] for each in command.params if each.required]
    yield f"command {name} needs: {' '.join(needed) or 'nothing'}"
    arguments = [each for each in command.params if isinstance(each, TyperArgument)]
    for position, argument in enumerate(arguments, 1):
        yield f"command {name} argument {position}{'...' * (argument.nargs < 0)}"
    for option in command.params:
        if option not in arguments:
            values = "" if option.is_flag else " VALUE" * option.nargs + "..." * option.multiple
            yield from (f"command {name} {o}{values}" for o in option.opts + option.secondary_opts)
        for choice in getattr(option.type, "choices", ()):
            yield f"command {name} {option.opts[-1]} takes {choice}"
    if isinstance(command, TyperGroup):
        context = typer.Context(command)
        for verb in command.list_commands(context):
            yield from command_lines(command.get_command(context, verb), f"{name} {verb}")


def python_lines(thing, name, seen):
    yield f"python {name}"
    if inspect.isfunction(thing):
        yield from function_lines(thing, name, seen)
    elif inspect.isclass(thing) and thing not in seen:
        seen.add(thing)
        if issubclass(thing, codex.CodexError):
            yield f"python {name} has code {thing.code} and exits {thing.exit_code}"
        yield from (f"python {name}.{field}" for field in fields_of(thing))
        for base in filter(is_ours, thing.__mro__):
            for member in (each for each in vars(base) if not each.startswith("_")):
                value = inspect.getattr_static(thing, member)
                yield from python_lines(getattr(value, "__func__", value), f"{name}.{member}", seen)
        if thing is codex.Workspace:  # Its parts are attributes of the instance.
            with codex.open(SNAPSHOT.parent) as workspace:
                for member, part in vars(workspace).items():
                    if not member.startswith("_"):
                        kind = type(part) if is_ours(type(part)) else None
                        yield from python_lines(kind, f"{name}.{member}", seen)
    elif isinstance(thing, property | cached_property):
        getter = thing.fget if isinstance(thing, property) else thing.func
        if name.startswith("codex.Workspace"):
            yield from result_lines(returned(getter), name, seen)


def function_lines(function, name, seen):
    given = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    needed = [p.name for p in given if p.default is p.empty and "VAR" not in p.kind.name]
    yield f"python {name} needs: {' '.join(needed) or 'nothing'}"
    for position, parameter in enumerate(given, 1):
        place = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {position}"
        yield f"python {name}({parameter.replace(annotation=parameter.empty)}){place}"
    yield from result_lines(returned(function), f"{name}()", seen)


def result_lines(kind, name, seen):
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin is codex.Result:
        yield from key_lines(inner[0], f"{name} data", ())
    elif origin:
        for each in inner:
            yield from result_lines(each, name, seen)
    elif is_ours(kind) and fields_of(kind):
        yield from key_lines(kind, f"{name} {kind.__name__}", ())
    elif is_ours(kind) and kind is not codex.Workspace and name.startswith("codex.Workspace"):
        yield from python_lines(kind, name, seen)


def key_lines(kind, path, above):
    """The keys of a result, which are also those of its command's `--json`."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        yield from (f"result {path} may be {value!r}" for value in inner)
    elif origin:
        step = "{}" if len(inner) == 2 and hasattr(origin, "keys") else ""
        step = step or "[]" * hasattr(origin, "__iter__")
        for each in inner[1:] if step == "{}" else inner:
            yield from key_lines(each, path + step, above)
    elif is_ours(kind) and kind not in above:
        for field in fields_of(kind):
            yield from key_lines(hints(kind)[field], f"{path}.{field}", (*above, kind))
    elif kind not in (type(None), Ellipsis):
        yield f"result {path}: {'object' if is_ours(kind) else getattr(kind, '__name__', kind)}"


def fields_of(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind) if field.name[0] != "_"]
    if issubclass(kind, msgspec.Struct):
        return list(kind.__struct_fields__)
    return list(getattr(kind, "_fields", ()))


def is_ours(kind):
    return inspect.isclass(kind) and kind.__module__.startswith("codex.")


def returned(function):
    try:
        return hints(function).get("return")
    except TypeError:  # Another library's class, which is generic only to a type checker.
        return None


def hints(thing):
    return typing.get_type_hints(thing, localns=_imported_for_typing(thing.__module__))


@cache
def _imported_for_typing(module):
    names = dict(vars(sys.modules[module]))
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            exec(ast.unparse(ast.Module(node.body, [])), names)
    return names


def web_lines():
    yield from (f"web {m} {route.path}" for route in routes() for m in route.methods - {"HEAD"})
    yield from (f"web GET /api/views/{kind}" for kind in VIEWS)


async def mcp_lines():
    with_a_facility = SNAPSHOT.parent / "samples/1/workspace"
    server, lines = build_server(Session(Settings(with_a_facility, "surface"))), []
    for tool in await server.list_tools():
        schema = tool.input_schema
        needed = " ".join(schema.get("required", ())) or "nothing"
        lines.append(f"mcp tool {tool.name} needs: {needed}")
        for name, argument in schema["properties"].items():
            forms = argument.get("anyOf", [argument])
            lines += [f"mcp tool {tool.name} {name}: {form.get('type', 'any')}" for form in forms]
    lines += [f"mcp resource {each.uri}" for each in await server.list_resources()]
    templates = await server.list_resource_templates()
    lines += [f"mcp resource {each.uri_template}" for each in templates]
    return lines + [f"mcp prompt {each.name}" for each in await server.list_prompts()]


def graph_lines():
    yield from (f"graph relationship {relation}" for relation in vocabulary.RELATIONS)
    yield from (f"graph id {key}: is {kind}" for key, kind in vocabulary.CLASS_OF_PREFIX.items())
    for kind, labels in vocabulary.LABELS_OF_CLASS.items():
        yield from (f"graph {kind} has label {label}" for label in labels)
    for kind in (*vocabulary.LABELS_OF_CLASS, "Relationship"):
        yield from (f"graph {kind}.{slot}" for slot in getattr(classes, kind).model_fields)


if __name__ == "__main__":
    before = set(SNAPSHOT.read_text().splitlines()) if SNAPSHOT.exists() else set()
    now = surface()
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(now)))
    print(f"{len(now - before)} lines added", *(f"REMOVED {x}" for x in before - now), sep="\n")
