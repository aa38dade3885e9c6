"""The imports of TypeScript and JavaScript."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_typescript
from tree_sitter import Node

from codex.errors import InputError
from codex.sources.base import Notice
from codex.sources.code.languages.node_modules import resolve
from codex.sources.code.languages.plain import directives
from codex.sources.code.mentions import IMPORT, Mention, Read
from codex.sources.code.syntax import Grammar, errors, leaves, line_of, text_of

__all__ = ["read", "resolve"]

_SPECIFIERS = """
(import_statement source: (string) @found)
(import_require_clause source: (string) @found)
(export_statement source: (string) @found)
(module name: (string) @found)
(call_expression function: [(import) (identifier)] @callee (#any-of? @callee "import" "require")
  arguments: (arguments [(string) (template_string)] @found))
"""
_TYPES = "[(type_annotation) (type_alias_declaration) (type_arguments) (type_query)] @found"
_NESTING = dict.fromkeys(("(", "[", "{", "${", "{|"), 1) | dict.fromkeys((")", "]", "}", "|}"), -1)
_MAX_LEFT_OPEN = 5000  # The time to search what they leave grows with their square.
_NAME_LISTS = ("named_imports", "export_clause")
_DECLARATIONS = re.compile(r"\.d\.[cm]?ts$")
# The grammar lacks this form. A comment of the same length keeps what it meant.
_EXPORT_TYPE_STAR = re.compile(r"\bexport type(?= \*)")
_TYPE_MARK = "export/*T*/"


def read(text: str, path: str) -> Iterator[Read]:
    if sum(map(text.count, "([{")) - sum(map(text.count, ")]}")) > _MAX_LEFT_OPEN:
        raise InputError(f"leaves more than {_MAX_LEFT_OPEN:,} brackets open", path)
    # `<T>value` is a cast in a .ts file and markup in any other.
    grammar = _grammar(with_markup=not path.lower().endswith((".ts", ".mts", ".cts")))
    root = grammar.parse(_EXPORT_TYPE_STAR.sub(_TYPE_MARK, text))
    declares = bool(_DECLARATIONS.search(path))
    in_types = {
        specifier
        for node in (grammar.find(root, _TYPES) if "import(" in text else ())
        if "import(" in text_of(node)
        for specifier in grammar.find(node, _SPECIFIERS)
    }
    imports = [
        Mention(
            IMPORT,
            text_of(node)[1:-1],
            line_of(node),
            declares or node in in_types or _is_type_only(node),
        )
        for node in grammar.find(root, _SPECIFIERS)
        if not any(child.type == "template_substitution" for child in node.children)
    ]
    if root.has_error:
        yield from _judge_errors(root, path, has_imports=bool(imports))
    yield from imports
    if "@link" in text:
        for node in grammar.find(root, "(comment) @found"):
            yield from directives(text_of(node), line_of(node))


def _judge_errors(root: Node, path: str, has_imports: bool) -> Iterator[Notice]:
    """The grammar stumbles over much valid code and recovers, so an error alone proves nothing."""
    tokens = list(leaves(root))
    left_open = sum(_NESTING.get(token.type, 0) for token in tokens if not token.is_missing)
    unread = sum(node.end_byte - node.start_byte for node in root.children if node.is_error)
    is_garbled = left_open < 0 or root.is_error or unread * 2 > root.end_byte
    if left_open > 0 or (is_garbled and not has_imports):
        raise InputError("has a syntax error", path, line_of(next(errors(root))))
    for token in tokens:
        if token.type == "import" and token.parent and token.parent.has_error:
            yield Notice("an import has a syntax error, so it may be missed", line_of(token))
            return


def _is_type_only(specifier: Node) -> bool:
    statement = specifier.parent or specifier
    if statement.type == "module":  # `declare module "./a"` adds to the types of a.
        return True
    if statement.type == "arguments":
        return False
    if statement.type == "import_require_clause":
        statement = statement.parent or statement
    if _says_type(statement) or text_of(statement).startswith(_TYPE_MARK):
        return True
    names = [statement]
    for wrappers in (("import_statement", "export_statement"), ("import_clause",), _NAME_LISTS):
        names = [
            inner
            for node in names
            for inner in (node.named_children if node.type in wrappers else [node])
            if inner.type not in ("comment", "string", "import_attribute")
        ]
    return bool(names) and all(map(_says_type, names))


def _says_type(node: Node) -> bool:
    return any(child.type in ("type", "typeof") for child in node.children)


@cache
def _grammar(with_markup: bool) -> Grammar:
    if with_markup:
        return Grammar(tree_sitter_typescript.language_tsx())
    return Grammar(tree_sitter_typescript.language_typescript())
