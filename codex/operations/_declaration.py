"""How an operation is declared, and what the interfaces can learn from a declaration."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Concatenate,
    Generic,
    Literal,
    NamedTuple,
    ParamSpec,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
)

from codex.errors import located
from codex.operations._call import Call
from codex.support.answer import Answer
from codex.support.text import noting_guesses

P = ParamSpec("P")
R = TypeVar("R")

Effect = Literal["reads", "records", "visits"]
"""It only reads, or it writes the user's records, or it reaches another machine."""


class About(NamedTuple):
    """What the interfaces are told of a parameter, through `Annotated`."""

    help: str = ""
    metavar: str | None = None
    flags: tuple[str, ...] = ()
    """Its spellings on the command line. By default --NAME, or --no-NAME to switch it off."""
    least: float | None = None
    most: float | None = None
    required: bool = False
    """For `*arguments`: there must be at least one."""
    envvar: str | None = None
    path: Literal["target", "input"] | None = None
    """How the command line reads it: as an id or a path, or as a file where `-` is stdin."""
    alias: str | None = None
    """Its name in tools and routes, where that differs."""
    offered: Literal["everywhere", "locally", "in Python"] = "everywhere"
    """`locally` keeps it from tools and routes."""


class Parameter(NamedTuple):
    name: str
    hint: Any
    default: Any
    """`inspect.Parameter.empty` where there is none."""
    positional: bool
    variadic: bool
    about: About

    @property
    def many(self) -> bool:
        return self.variadic or any(get_origin(form) is Iterable for form in self._forms)

    @property
    def required(self) -> bool:
        return self.about.required if self.variadic else self.default is inspect.Parameter.empty

    @property
    def optional(self) -> bool:
        return NoneType in get_args(self.hint)

    @property
    def plain_type(self) -> Any:
        """The type of one value, as text or JSON can give it: a path or a date is a `str`."""
        first = str if str in self._forms else self._forms[0]
        return dict[str, Any] if get_origin(first) is Mapping else first

    @property
    def _forms(self) -> tuple[Any, ...]:
        forms = get_args(self.hint) if get_origin(self.hint) in (Union, UnionType) else (self.hint,)
        return tuple(form for form in forms if form is not NoneType)


def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    """All but the first. The result's type is left alone, since it may be slow to import."""
    found = []
    for each in list(inspect.signature(function).parameters.values())[1:]:
        hint, about = each.annotation, About()
        if isinstance(hint, str):
            hint = eval(hint, function.__globals__)
        if get_origin(hint) is Annotated:
            hint, about = get_args(hint)
        positional, variadic = each.kind is not each.KEYWORD_ONLY, each.kind is each.VAR_POSITIONAL
        found.append(Parameter(each.name, hint, each.default, positional, variadic, about))
    return found


class Operation(Generic[P, R]):
    """Call it like the function that it was made from."""

    def __init__(
        self,
        function: Callable[Concatenate[Call, P], R],
        command: str | None,
        method: str | None,
        tool: str | None,
        effect: Effect | None,
        advice: str,
    ) -> None:
        self.function = function
        self.command, self.method, self.tool = command, method, tool
        self.effect, self.advice = effect, advice

    @property
    def help(self) -> str:
        return inspect.getdoc(self.function) or ""

    @cached_property
    def parameters(self) -> list[Parameter]:
        return parameters_of(self.function)

    @property
    def remote_parameters(self) -> dict[str, Parameter]:
        """Those of its tool and its route, by their names there."""
        offered = (each for each in self.parameters if each.about.offered == "everywhere")
        return {each.about.alias or each.name: each for each in offered}

    def __call__(self, call: Call, /, *arguments: P.args, **options: P.kwargs) -> R:
        with noting_guesses() as guesses:
            result = self.function(call, *arguments, **options)
        if not (guesses and isinstance(result, Answer)):
            return result
        said = (located(guess, file or "the input", None) for file, guess in guesses.items())
        return cast(R, replace(result, warnings=tuple(dict.fromkeys((*result.warnings, *said)))))

    def perform(self, call: Call, values: Mapping[str, Any]) -> R:
        return call_by_name(self, call, self.parameters, values)


def call_by_name(
    function: Callable[..., R], first: object, declared: list[Parameter], values: Mapping[str, Any]
) -> R:
    """Call with every value named, `*arguments` too. None stands for the default."""
    arguments: list[Any] = []
    options = {}
    for each in declared:
        value = values.get(each.name)
        if each.variadic:
            arguments.extend(value or ())
        elif each.positional:
            arguments.append(value if value is not None or each.required else each.default)
        elif value is not None:
            options[each.name] = value
    return function(first, *arguments, **options)


def operation(
    command: str | None = None,
    *,
    method: str | Literal[False] | None = None,
    effect: Effect | None = None,
    tool: str | None = None,
    advice: str = "",
) -> Callable[[Callable[Concatenate[Call, P], R]], Operation[P, R]]:
    """Declare a function whose docstring is its help, and whose first parameter is a `Call`.

    `command` is its words on the command line. Its `method` in Python, such as `graphs.add`, and
    its `tool` follow from those unless they are given. Only an operation with an `effect` is a
    tool, and one that only reads is also the route `GET /api/TOOL`. `advice` tells a model when to
    call it.
    """
    from codex.operations import PLURALS

    *group, verb = (command or " ").replace("-", "_").split(" ")
    usual = ".".join([*(PLURALS.get(word, word) for word in group), verb]) if command else None
    named = usual if method is None else method or None
    offered = (tool or "_".join([*group, verb])) if effect else None
    return lambda function: Operation(function, command, named, offered, effect, advice)
