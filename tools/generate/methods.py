"""The Python API's methods, written out so that editors and type checkers see them."""

import ast
import inspect
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, get_type_hints

from codex.operations import GROUPS, operations
from codex.operations._declaration import Operation, Parameter

# A facility's methods take these from the object.
_FROM_THE_FACILITY = {"facility": "self.id", "explorer": "self.explorer"}
_DOTTED = re.compile(r"\b((?:\w+\.)+)(\w+)")


def methods() -> str:
    classes: dict[str, list[str]] = defaultdict(list)
    needed: set[str] = set()
    modules = set()
    for operation in operations():
        if operation.method:
            group, _, name = operation.method.rpartition(".")
            classes[group] += _method(operation, group, name, needed)
            modules.add(_module(operation))
    lines = ["from __future__ import annotations", "from typing import TYPE_CHECKING"]
    lines += ["from codex.api.base import Part"]
    lines += [f"from codex.operations import {name} as _{name}" for name in sorted(modules)]
    lines += ["if TYPE_CHECKING:", *(f"    {each}" for each in sorted(needed))]
    for group, body in sorted(classes.items()):
        lines.append(f"class {group.capitalize() or 'Workspace'}Methods(Part):")
        if group:
            lines.append(f'    """{GROUPS[group].splitlines()[0]}"""')
        if group == "facility":
            lines += ["    id: str", "    explorer: str | None"]
        lines += [f"    {line}".rstrip() for line in body]
    return "\n".join(lines) + "\n"


def _method(
    operation: Operation[..., Any], group: str, name: str, needed: set[str]
) -> Iterator[str]:
    def spelled(hint: Any) -> str:
        text = inspect.formatannotation(hint) if isinstance(hint, type) else repr(hint)
        text = text.replace("codex.support.answer.Answer", "codex.api.result.Result")
        text = re.sub(r"(?<![\w.])BinaryIO", "typing.BinaryIO", text).replace("NoneType", "None")
        needed.update(f"from {m[:-1]} import {n}" for m, n in _DOTTED.findall(text))
        return _DOTTED.sub(r"\2", text)

    bound = _FROM_THE_FACILITY if group == "facility" else {}
    own = [each for each in operation.parameters if each.name not in bound]
    declared = ["self"]
    for each in own:
        if not each.positional and not any(text.startswith("*") for text in declared):
            declared.append("*")
        default = "" if each.required or each.variadic else f" = {each.default!r}"
        declared.append(f"{'*' * each.variadic}{each.name}: {spelled(each.hint)}{default}")
    passed = ", ".join(_passed(each, bound.get(each.name)) for each in operation.parameters)
    returned = spelled(_returned(operation))
    wrapper = "_results" if returned.startswith("Generator") else "_result"
    yield f"def {name}({', '.join(declared)}) -> {returned}:"
    yield from (f"    {line}" for line in f'"""{_docstring(operation, own)}\n"""'.splitlines())
    function = f"_{_module(operation)}.{operation.function.__name__}"
    yield f"    return self.{wrapper}({function}(self._call(), {passed}))"


def _passed(parameter: Parameter, bound: str | None) -> str:
    value = bound or parameter.name
    return "*" * parameter.variadic + value if parameter.positional else f"{parameter.name}={value}"


def _docstring(operation: Operation[..., Any], parameters: list[Parameter]) -> str:
    # The help of a negated flag, such as --no-sync, says the opposite of its parameter.
    described = [each for each in parameters if each.about.help and each.default is not True]
    notes = "\n".join(f"{each.name}: {each.about.help}" for each in described)
    return f"{operation.help}\n\n{notes}".strip().replace("\\", "\\\\")


def _module(operation: Operation[..., Any]) -> str:
    return operation.function.__module__.rpartition(".")[2]


def _returned(operation: Operation[..., Any]) -> Any:
    """Its module imports the result's type only for type checkers."""
    module = sys.modules[operation.function.__module__]
    names = dict(vars(module))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            exec(ast.unparse(ast.Module(node.body, [])), names)
    return get_type_hints(operation.function, names)["return"]
