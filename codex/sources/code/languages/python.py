"""Python's import statements. `from a import b` is the mention `a:b`."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from codex.errors import InputError
from codex.sources.code.languages.plain import directives
from codex.sources.code.languages.python_modules import offers, resolve
from codex.sources.code.languages.python_project import read_setup
from codex.sources.code.mentions import IMPORT, Mention, Read
from codex.sources.code.syntax import Grammar, enclosing, errors, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

__all__ = ["read", "resolve"]

_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
_IMPORTS = "[(import_statement) (import_from_statement)] @found"
_COMMENTS = "(comment) @found (expression_statement . (string) @found .)"
# Python 3.15's lazy imports and unpacking in comprehensions, which the grammar lacks.
_LAZY = re.compile(r"\blazy[ \t]+(?=import\b|from\b)")
_UNPACKING = re.compile(r"([\[({]\s*+)\*\*?(?=[^\n,]{1,200}\s+(?:async )?for\b)")


def read(text: str, path: str) -> Iterator[Read]:
    yield from offers(text, path)
    is_stub = path.endswith(".pyi")
    try:
        module = _parse(text)
        yield from _imports(module, is_stub)
        if path.rpartition("/")[2] == "setup.py":
            yield from read_setup(module, path)
    except (SyntaxError, RecursionError, MemoryError) as error:
        yield from _imports_in_other_syntax(text, path, is_stub, error)
    if "@link" in text:
        for node in _grammar().find(_grammar().parse(text), _COMMENTS):
            yield from directives(text_of(node), line_of(node))


def imports_in_fragment(text: str) -> Iterator[Mention]:
    """For code that need not be valid as a whole, such as a notebook's cell."""
    for node in _grammar().find(_grammar().parse(_LAZY.sub("", text)), _IMPORTS):
        with suppress(SyntaxError):
            for mention in _imports(_parse(text_of(node)), _is_guarded(node)):
                yield mention._replace(line=line_of(node))


def _parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # Of invalid escapes in the user's strings.
        return ast.parse(text)


def _imports(module: ast.Module, all_type_only: bool) -> list[Mention]:
    found = []
    pending: list[tuple[ast.AST, bool]] = [(module, all_type_only)]
    while pending:
        node, type_only = pending.pop()
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = (
                "" if isinstance(node, ast.Import) else f"{'.' * node.level}{node.module or ''}:"
            )
            found += [
                Mention(IMPORT, start + name.name, node.lineno, type_only) for name in node.names
            ]
            continue
        guarded = _type_checking_branch(node.test) if isinstance(node, ast.If) else None
        for block in _BLOCKS:
            pending += [(each, type_only or block == guarded) for each in getattr(node, block, ())]
    return sorted(found, key=lambda mention: mention.line)


def _type_checking_branch(test: ast.expr) -> str | None:
    """The branch of an `if` that only a type checker takes."""
    match test:
        case ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"):
            return "body"
        case ast.UnaryOp(op=ast.Not()) if _type_checking_branch(test.operand) == "body":
            return "orelse"
        case ast.BoolOp(op=ast.And()) if "body" in map(_type_checking_branch, test.values):
            return "body"
    return None


def _imports_in_other_syntax(
    text: str, path: str, is_stub: bool, error: Exception
) -> Iterator[Mention]:
    """tree-sitter also reads Python that is newer or older than the one that runs codex."""
    root = _grammar().parse(_UNPACKING.sub(r"\1", _LAZY.sub("", text)))
    cause = error.msg if isinstance(error, SyntaxError) else "nested too deeply"
    fault = InputError(f"is not valid Python: {cause}", path, getattr(error, "lineno", None))
    # The grammar lacks the defaults of type parameters, which cannot hide an import.
    if not all(
        any(each.type == "type_parameter" for each in enclosing(node)) for node in errors(root)
    ):
        raise fault
    try:
        for node in _grammar().find(root, _IMPORTS):
            for mention in _imports(_parse(text_of(node)), is_stub or _is_guarded(node)):
                yield mention._replace(line=line_of(node))
    except SyntaxError:
        raise fault from None


def _is_guarded(statement: "Node") -> bool:
    for node in enclosing(statement):
        test = node.parent and node.parent.child_by_field_name("condition")
        if test and "TYPE_CHECKING" in text_of(test):
            branch = "body" if node.type == "block" else "orelse"
            condition = ast.parse(f"({text_of(test)})", mode="eval").body
            if _type_checking_branch(condition) == branch:
                return True
    return False


@cache
def _grammar() -> Grammar:
    import tree_sitter_python

    return Grammar(tree_sitter_python.language())
