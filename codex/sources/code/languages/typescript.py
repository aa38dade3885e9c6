"""The imports of TypeScript and JavaScript."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

import tree_sitter_typescript
from tree_sitter import Node

from codex.errors import InputError
from codex.sources.base import Notice
from codex.sources.code.languages import bundler_config, language_of
from codex.sources.code.languages.node_modules import resolve
from codex.sources.code.languages.plain import directives
from codex.sources.code.mentions import IMPORT, Mention, Read
from codex.sources.code.syntax import Grammar, enclosing, errors, leaves, line_of, text_of

__all__ = ["read", "resolve"]

_SPECIFIERS = """
(import_statement source: (string) @found)
(import_require_clause source: (string) @found)
(export_statement source: (string) @found)
(module name: (string) @found)
"""
# A pattern for the whole call would stay open at each level, and be quadratic in nested calls.
_LOADERS = '([(import) (identifier)] @found (#any-of? @found "import" "require"))'
_TYPES = "[(type_annotation) (type_alias_declaration) (type_arguments) (type_query)] @found"
_BOUND_NAMES = """
(import_clause (identifier) @found) (namespace_import (identifier) @found)
(import_specifier alias: (identifier) @found) (import_specifier name: (identifier) @found !alias)
"""
_VALUES = "[(identifier) (shorthand_property_identifier)] @found"
_NESTING = dict.fromkeys(("(", "[", "{", "${", "{|"), 1) | dict.fromkeys((")", "]", "}", "|}"), -1)
_MAX_LEFT_OPEN = 5000  # The time to search what they leave grows with their square.
_TEXTS = ("string", "template_string")
_NAME_LISTS = ("named_imports", "export_clause")
_DECLARATIONS = re.compile(r"\.d\.[cm]?ts$")
# The grammar lacks this form. A comment of the same length keeps what it meant.
_EXPORT_TYPE_STAR = re.compile(r"\bexport type(?= \*)")
_TYPE_MARK = "export/*T*/"
_QUOTED = r"""["'](?P<name>[^"'\n]{1,500})["']"""
_STATEMENT = re.compile(
    rf"""\b(?:import|export)\b(?P<type>\ type(?:of)?\b(?!\ from))?
    (?:[\w$\s,*]{{0,200}}(?:\{{[^{{}}]{{0,5000}}\}}\s*)?\bfrom|(?<=import))\s*{_QUOTED}""",
    re.VERBOSE,
)
_CALL = re.compile(
    rf"\b(?:import|require)\(\s*{_QUOTED}\s*[,)](?P<type>\.(?!then|catch|finally)\w)?"
)
_NOT_CODE = ("comment", "string", "template_string", "jsx_text", "regex")
_IN_COMMENTS = re.compile(
    r"""(?: @import\s[^"'@]{1,2000}?\bfrom\s* | [{<|&,(:\[]\s*(?:typeof\ )?import\(
          | ^///\s*<reference\s+(path)= ) ["']([^"'\n]{1,500})["']""",
    re.VERBOSE,
)


def parse(text: str, path: str) -> tuple[Grammar, Node]:
    """What the grammar lacks is first respelled at the same length, so positions stay true."""
    if _left_open(text) > _MAX_LEFT_OPEN:
        raise InputError(f"leaves more than {_MAX_LEFT_OPEN:,} brackets open", path)
    # `<T>value` is a cast in a .ts file and markup in any other.
    grammar = _grammar(with_markup=not path.lower().endswith((".ts", ".mts", ".cts")))
    text = _EXPORT_TYPE_STAR.sub(_TYPE_MARK, text)
    root = grammar.parse(text)
    if root.has_error and "&" in text:
        # In markup it takes every `&` for the start of an entity. `|` fits wherever `&` does.
        respelled = grammar.parse(re.sub(r"&(?![^\s\"']{0,200}[\"'];?$)", "|", text, flags=re.M))
        root = root if respelled.has_error else respelled
    return grammar, root


def read(text: str, path: str) -> Iterator[Read]:
    grammar, root = parse(text, path)
    declares = bool(_DECLARATIONS.search(path))
    in_types = {
        specifier
        for node in (grammar.find(root, _TYPES) if "import(" in text else ())
        if "import(" in text_of(node)
        for specifier in _specifiers(grammar, node)
    }
    if language_of(path).name == "typescript" and not root.has_error:
        in_types.update(_erased(grammar, root))
    imports = [
        Mention(
            IMPORT,
            text_of(node)[1:-1],
            line_of(node),
            declares or node in in_types or _is_type_only(node),
        )
        for node in _specifiers(grammar, root)
        if not any(child.type == "template_substitution" for child in node.children)
    ]
    if root.has_error:
        recovered = {(each.text, each.line): each for each in _recovered(text, root, declares)}
        for each in imports:
            if each.type_only or (each.text, each.line) not in recovered:
                recovered[each.text, each.line] = each
        imports = list(recovered.values())
        yield from _judge_errors(text, root, path, imports)
    yield from imports
    yield from bundler_config.offers(grammar, root, path)
    if any(mark in text for mark in ("@link", "@import", "import(", "<reference")):
        for node in grammar.find(root, "(comment) @found"):
            yield from directives(text_of(node), line_of(node))
            yield from _imports_in_comment(text_of(node), line_of(node))


def _specifiers(grammar: Grammar, root: Node) -> list[Node]:
    found = grammar.find(root, _SPECIFIERS)
    for callee in grammar.find(root, _LOADERS):
        call = callee.parent
        if call and call.type == "call_expression" and call.child(0) == callee:
            listed = call.child_by_field_name("arguments") or call
            found += [each for each in listed.children if each.type in _TEXTS]
    return sorted(found, key=lambda node: node.start_byte)


def _erased(grammar: Grammar, root: Node) -> list[Node]:
    """The compiler drops an import whose names are used only as types."""
    types = set(map(text_of, grammar.find(root, "(type_identifier) @found")))
    candidates = {}
    for statement in root.children if types else ():
        if statement.type == "import_statement" and not _says_type(statement):
            names = grammar.find(statement, _BOUND_NAMES)
            source = statement.child_by_field_name("source")
            if source and names and types.issuperset(map(text_of, names)):
                candidates[source] = set(map(text_of, names))
    # A decorator may keep the types of parameters for dependency injection.
    if not candidates or grammar.find(root, "(decorator) @found"):
        return []
    values = {
        text_of(name)
        for statement in root.children
        if statement.type != "import_statement"
        for name in grammar.find(statement, _VALUES)
    }
    return [source for source, names in candidates.items() if names.isdisjoint(values)]


def _left_open(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def _imports_in_comment(comment: str, first_line: int) -> Iterator[Mention]:
    """JSDoc's types and `/// <reference path>`. The code of an `@example` imports nothing."""
    if comment.startswith(("/**", "///")):
        for found in _IN_COMMENTS.finditer(comment.partition("@example")[0]):
            name = f"./{found[2]}" if found[1] and not found[2].startswith(".") else found[2]
            yield Mention(IMPORT, name, first_line + comment.count("\n", 0, found.end()), True)


def _recovered(text: str, root: Node, declares: bool) -> Iterator[Mention]:
    """Imports by their spelling, since the grammar loses those in or near syntax that it lacks."""
    for pattern in (_STATEMENT, _CALL):
        line, byte, offset = 1, 0, 0
        for found in pattern.finditer(text):
            passed, offset = text[offset : found.start()], found.start()
            line, byte = line + passed.count("\n"), byte + len(passed.encode())
            node = root.descendant_for_byte_range(byte, byte + 1) or root
            if not any(each.type in _NOT_CODE for each in islice(enclosing(node), 2)):
                says_type = found["type"] or text.endswith("typeof ", 0, offset)
                is_type = declares or bool(says_type and not found[0].startswith("require"))
                last_line = line + text.count("\n", offset, found.end("name"))
                yield Mention(IMPORT, found["name"], last_line, is_type)


def _judge_errors(text: str, root: Node, path: str, imports: list[Mention]) -> Iterator[Notice]:
    """The grammar stumbles over much valid code and recovers, so an error alone proves nothing."""
    tokens = list(leaves(root))
    left_open = sum(_NESTING.get(token.type, 0) for token in tokens if not token.is_missing)
    unread = sum(node.end_byte - node.start_byte for node in root.children if node.is_error)
    is_garbled = left_open < 0 or root.is_error or unread * 2 > root.end_byte
    if (left_open > 0 and _left_open(text) > 0) or (is_garbled and not imports):
        raise InputError("has a syntax error", path, line_of(next(errors(root))))
    read = {each.line for each in imports}
    for token in tokens:
        if token.type != "import" or not (token.parent and token.parent.has_error):
            continue
        if read.isdisjoint(range(line_of(token), token.parent.end_point[0] + 2)):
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
