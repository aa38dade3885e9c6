"""How a command shows an operation's answer. The modules in `views/` mirror `operations/`."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any, Generic, NamedTuple, TypeVar

from codex.cli.output import print_answer
from codex.operations._call import Call
from codex.operations._declaration import Operation, Parameter, parameters_of
from codex.support.answer import Answer

R = TypeVar("R")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

INCOMPLETE = 2


class Invocation(Generic[R]):
    """One command line: the operation's arguments, and the means to ask and to print."""

    def __init__(
        self, call: Call, operation: Operation[..., R] | None, given: dict[str, Any], as_json: bool
    ) -> None:
        self.call, self.given, self.as_json = call, given, as_json
        self._operation = operation

    def ask(self, **changes: Any) -> R:
        assert self._operation
        return self._operation.perform(self.call, self.given | changes)

    def show(self, answer: Answer[T], render: Callable[[T], Iterable[str]]) -> None:
        print_answer(answer, self.as_json, render)


class Presenter(NamedTuple):
    function: Callable[..., int | None]
    parameters: list[Parameter]
    """Its own. One that has the name of one of the operation's takes its place."""
    replaces: tuple[str, ...] = ()
    """Other parameters of the operation, for which it finds the values itself."""
    free_text: bool = False
    """Whether an unknown option is an argument."""


PRESENTERS: dict[Operation[..., Any] | str, Presenter] = {}


def presents(
    subject: Operation[..., Any] | str, *, replaces: tuple[str, ...] = (), free_text: bool = False
) -> Callable[[F], F]:
    """For a function that takes an `Invocation` and its own options, and gives the exit code.

    Its docstring is added to the help. `subject` is a name where the command is no operation.
    """

    def register(function: F) -> F:
        PRESENTERS[subject] = Presenter(function, parameters_of(function), replaces, free_text)
        return function

    return register


def renders(*operations: Operation[..., Any], strict: bool = False) -> Callable[[F], F]:
    """For a function that turns an answer's data, and its own options, into lines of text.

    With `strict`, an incomplete answer exits with 2.
    """

    def register(render: F) -> F:
        def present(invocation: Invocation[Answer[Any]], **options: Any) -> int:
            answer = invocation.ask()
            invocation.show(answer, lambda data: render(data, **options))
            return INCOMPLETE if strict and not answer.complete else 0

        PRESENTERS.update(dict.fromkeys(operations, Presenter(present, parameters_of(render))))
        return render

    return register


def locate(call: Call, path: Path | str) -> Path:
    """A path from the command line: from the current folder, or else from the workspace."""
    given = Path(path).expanduser()
    in_workspace = call.settings.root / given
    if in_workspace.exists() and (call.directory or not given.exists()):
        return in_workspace
    return given.absolute()


def as_input(call: Call, text: str) -> Path | IO[bytes]:
    return sys.stdin.buffer if text == "-" else locate(call, text)


def as_target(call: Call, text: str) -> str:
    """An id as it is, and a path that exists from the current folder made absolute."""
    path, separator, symbol = text.partition("::")
    if call.directory or not os.path.exists(path):
        return text
    return os.path.abspath(path) + separator + symbol
