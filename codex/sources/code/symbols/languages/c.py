"""The declarations of C and C++, which share their rules since they share headers."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Node

from codex.sources.code.symbols import rules
from codex.sources.code.symbols.facts import (
    UNKNOWN,
    WILDCARD,
    Definition,
    Expression,
    Kind,
    Parameter,
    Use,
    Want,
)
from codex.sources.code.symbols.language import SymbolRules
from codex.sources.code.symbols.languages import c_declarators as shapes
from codex.sources.code.symbols.languages import c_includes
from codex.sources.code.symbols.languages.c_declarators import Declarator, declarator, spelled
from codex.sources.code.symbols.languages.c_expressions import (
    GLOBAL,
    RULES,
    UNWRAPPED,
    construct,
    item_of,
    scope_of,
)
from codex.sources.code.symbols.languages.c_preprocessor import Source
from codex.sources.code.symbols.reader import Reader
from codex.sources.code.syntax import Grammar

_RULES = rules.Rules(RULES)
_RECORDS = ("struct_specifier", "class_specifier", "union_specifier", "enum_specifier")
_IN_MACRO = re.compile(r""""(?:\\.|[^"\\])*+"?|(\.|->|#|::)?\s*+\b(\w+)(\s*+(?:\(|##))?""")
_OPENS_NAMESPACE = re.compile(r"\bnamespace\s+(\w+)[\s\\]*\{(?=[^}]{0,500}\Z)")
_MAX_NAMESPACES = 32
_MAX_NESTING = 15

# Marks among the names of a scope, which no identifier can be.
_PRIVATE, _USING = "<private>", "<using>"


@_RULES.on("translation_unit ERROR")
def _file(reader: Reader, node: Node) -> None:
    if reader.scope.space == reader.path:
        reader.scope.space, reader.scope.visible = GLOBAL, reader.space(GLOBAL)
    reader.children(node)


@_RULES.on("preproc_include")
def _include(reader: Reader, node: Node) -> None:
    path = node.child_by_field_name("path")
    if path and path.type in ("string_literal", "system_lib_string"):
        reader.depend(reader.text(path), node)
        reader.offers.append(c_includes.offer(reader.path, reader.text(path)))


@_RULES.on("preproc_def preproc_function_def")
def _macro(reader: Reader, node: Node) -> None:
    names = [reader.text(each) for each in shapes.parameter_nodes(node)]
    listed = [Parameter(each, each != "...", each == "...") for each in names]
    body = node.child_by_field_name("value")
    with reader.namespace(GLOBAL):
        reader.scope.prefix, reader.scope.within, reader.scope.is_local = "", None, False
        definition = reader.define(
            "macro",
            node.child_by_field_name("name"),
            node,
            doc=rules.comment_above(node),
            parameters=listed if node.type == "preproc_function_def" else None,
        )
        if not (definition and body):
            return
        # What stands in a namespace that a macro opens is read as global.
        for opened in _OPENS_NAMESPACE.findall(reader.text(body)):
            _share(reader, opened, reader.space(GLOBAL))
        for line, text in enumerate(reader.text(body).split("\n"), body.start_point[0] + 1):
            for before, name, after in _IN_MACRO.findall(text):
                if name.isidentifier() and not (before or "#" in after or name in names):
                    value = reader.lookup(name, Want.CALLABLE if after else Want.ANY)
                    use = Use(name, line, value, definition, "call" if after else "mention")
                    reader.uses.append(use)


def _share(reader: Reader, name: str, value: Expression) -> None:
    """A name that many files repeat, and that belongs to none of them."""
    reader.alias(name, value)
    if not reader.scope.is_block:
        reader.declared[-1].entry.path = ""


@_RULES.on("namespace_definition")
def _namespace(reader: Reader, node: Node) -> None:
    name = node.child_by_field_name("name")
    parts = re.findall(r"(inline\s+)?(\w+)", reader.text(name)) if name else []
    outer = reader.scope
    with reader.namespace(outer.space, outer.visible):
        scope = reader.scope
        for is_inline, part in parts:
            is_open = is_inline or node.children[0].type == "inline"
            is_open = is_open or scope.space.count("::") > _MAX_NAMESPACES
            inner = scope.space if is_open else f"{scope.space}::{part}"
            _share(reader, part, reader.space(inner))
            scope.space, scope.visible = inner, reader.first(reader.space(inner), scope.visible)
        if not name and not c_includes.is_header(reader.path):
            reader.bind(_PRIVATE)
        reader.field(node, "body")


def _namespace_named(reader: Reader, node: Node) -> Expression:
    first, *rest = [each.strip() for each in reader.text(node).split("::")]
    value = reader.lookup(first, Want.TYPE) if first else reader.space(GLOBAL)
    for each in rest:
        value = reader.select(value, each, Want.TYPE)
    return value


@_RULES.on("namespace_alias_definition")
def _namespace_alias(reader: Reader, node: Node) -> None:
    name, target = node.named_children[0], node.named_children[-1]
    reader.alias(reader.text(name), _namespace_named(reader, target))


@_RULES.on("using_declaration")
def _using(reader: Reader, node: Node) -> None:
    target, scope = node.named_children[-1], reader.scope
    if any(each.type in ("namespace", "enum") for each in node.children):
        value = _namespace_named(reader, target)
        scope.visible = reader.first(scope.visible, value)
        if not scope.is_block and c_includes.is_header(reader.path):
            reader.alias(WILDCARD, value)
    else:
        scopes, name = shapes.qualified(target)
        value = reader.imported(scope_of(reader, scopes), name)
        if scope.is_block or not scope.this:  # A class has the members of its bases anyway.
            reader.alias(spelled(name), value)
    reader.bind(_USING)


@_RULES.on("template_declaration")
def _template(reader: Reader, node: Node) -> None:
    outer = reader.scope
    with reader.namespace(outer.space, outer.visible):
        reader.scope.owner = outer.owner
        for name, each in shapes.template_parameters(node):
            value = reader.field(each, "default_type") or reader.field(each, "type")
            reader.field(each, "default_value")
            is_type = "type_parameter" in each.type
            reader.bind(name, reader.parameter(name) if is_type else value, "type")
        for each in node.named_children[1:]:
            reader.visit(each)


def _define(
    reader: Reader,
    kind: Kind,
    name: Node | None,
    node: Node,
    *,
    parameters: list[Parameter] | None = None,
    called: str = "",
    is_declaration: bool = False,
) -> Definition | None:
    above = node.parent
    whole = above if above and above.type in ("template_declaration", "type_definition") else node
    is_static = not reader.scope.this and any(
        each.type == "storage_class_specifier" and each.text == b"static" for each in node.children
    )
    return reader.define(
        kind,
        name,
        whole,
        doc=rules.comment_above(whole),
        parameters=parameters,
        type_parameters=[each for each, _ in shapes.template_parameters(whole)],
        called=called or (spelled(name) if name else ""),
        is_declaration=is_declaration,
        is_private=not c_includes.is_header(reader.path)
        and (is_static or reader.local(_PRIVATE) is not None),
    )


@contextmanager
def _inside(reader: Reader, scopes: list[Node | None]) -> Iterator[None]:
    """Where `A::b` is defined. Each of its scopes may be a class or a namespace."""
    names = [spelled(each) for each in scopes if each]
    if not names:
        yield
        return
    opened = reader.scope.space.split("::")
    if scopes[0] is None:
        opened = [GLOBAL]
    elif names[0] in opened[1:]:
        opened = opened[: opened.index(names[0], 1)]
    first_use = len(reader.uses)
    owners = [scope_of(reader, scopes[:1])]
    for each in filter(None, scopes[1:]):
        owners.append(reader.member(owners[-1], shapes.bare(each), Want.TYPE))
    uses, first_definition = reader.uses[first_use:], len(reader.definitions)
    # An id names no namespace, and those are mostly in lower case.
    classes = next((at for at, each in enumerate(names) if not each.islower()), len(names) - 1)
    prefix, visible = ".".join(names[classes:]), reader.scope.visible
    if len(opened) == 1 and reader.local(_USING):
        entered = reader.extending(owners[-1], prefix)
    else:
        entered = reader.namespace("::".join(opened + names))
    with entered:
        scope = reader.scope
        scope.prefix, scope.this = f"{prefix}.", owners[-1]
        scope.visible = reader.first(*reversed(owners), visible)
        yield
    for use in uses if len(reader.definitions) > first_definition else ():
        use.within = reader.definitions[first_definition]


@_RULES.on(" ".join(_RECORDS))
def _record(reader: Reader, node: Node, alias: Node | None = None) -> Expression:
    name, body = node.child_by_field_name("name") or alias, node.child_by_field_name("body")
    if body is None:
        after = node.next_sibling
        if name and after and after.type == ";" and name.type == "type_identifier":
            _define(reader, "type", name, node, is_declaration=True)
            return UNKNOWN
        return reader.visit(name)
    if reader.scope.prefix.count(".") > _MAX_NESTING:
        return UNKNOWN
    if name is None:
        return _unnamed_record(reader, node, body)
    scopes, last = shapes.qualified(name)
    with _inside(reader, scopes):
        definition = _define(reader, "type", last, node)
        if node.type == "enum_specifier":
            _enumerators(reader, node, body, definition)
            return definition.itself if definition else UNKNOWN
        with reader.members(definition):
            reader.children(last.child_by_field_name("arguments"))
            for each in node.children:
                for base in reader.children(each) if each.type == "base_class_clause" else ():
                    reader.inherit(base)
            scope = reader.scope
            scope.visible = reader.first(scope.this, scope.visible)
            reader.children(body)
    return definition.itself if definition else UNKNOWN


def _unnamed_record(reader: Reader, node: Node, body: Node) -> Expression:
    after = node.next_sibling
    if node.type == "enum_specifier":
        _enumerators(reader, node, body, None)
    elif after and after.type == ";":  # Its members are those of what holds it.
        reader.children(body)
    else:
        space = rules.unnamed_space(reader, node)
        with reader.namespace(space):
            reader.scope.this = reader.space(space)
            reader.children(body)
        return reader.space(space)
    return UNKNOWN


def _enumerators(reader: Reader, node: Node, body: Node, owner: Definition | None) -> None:
    reader.field(node, "base")
    is_scoped = any(each.type in ("class", "struct") for each in node.children)
    first = len(reader.definitions)
    if owner is None:
        reader.children(body)
        return
    with reader.members(owner, visible=True, named=is_scoped):
        reader.children(body)
    for each in () if is_scoped else reader.definitions[first:]:
        reader.alias(each.name, each.itself)


@_RULES.on("enumerator concept_definition")
def _constant(reader: Reader, node: Node) -> None:
    kind: Kind = "term" if node.type == "enumerator" else "type"
    with reader.within(_define(reader, kind, node.child_by_field_name("name"), node)):
        for each in node.named_children[1:]:
            reader.visit(each)


@_RULES.on("alias_declaration")
def _alias(reader: Reader, node: Node) -> None:
    definition = _define(reader, "type", node.child_by_field_name("name"), node)
    with reader.within(definition):
        value = reader.field(node, "type")
    if definition:
        definition.value = value


@_RULES.on("type_definition")
def _typedef(reader: Reader, node: Node) -> None:
    kind = node.child_by_field_name("type")
    declared = [declarator(each) for each in node.children_by_field_name("declarator")]
    value, tag = UNKNOWN, None
    if kind and kind.type in _RECORDS and declared:
        tag = kind.child_by_field_name("name") or declared[0].name
        if kind.child_by_field_name("body"):
            value = _record(reader, kind, tag)
    for each in declared:
        is_tag = bool(tag and each.name and tag.text == each.name.text)
        if is_tag and value:
            continue
        definition = _define(reader, "type", each.name, node, is_declaration=is_tag)
        with reader.within(definition):
            aliased = _shaped(reader, each, value or reader.visit(kind))
            _signature(reader, each.function)
        if definition and not is_tag:
            definition.value = aliased


def _shaped(reader: Reader, declared: Declarator, value: Expression) -> Expression:
    for each in declared.parts:
        if each.type.endswith("function_declarator"):
            _signature(reader, each)
        else:
            reader.visit(each)
    for _ in range(declared.dimensions if value else 0):
        value = reader.container("", value)
    return value


@_RULES.on("abstract_function_declarator")
def _signature(reader: Reader, function: Node | None) -> None:
    if function:
        with reader.block():
            _bind_parameters(reader, function)


def _bind_parameters(reader: Reader, function: Node | None) -> Expression:
    """Gives the return type, if it is written after them."""
    returns = UNKNOWN
    for each in function.named_children if function else ():
        if each.type == "parameter_list":
            for parameter in each.named_children:
                if parameter.type == "identifier":
                    reader.bind(reader.text(parameter))
                else:
                    reader.visit(parameter)
        elif each.type == "trailing_return_type":
            returns = reader.visit(each)
    return returns


@_RULES.on("parameter_declaration optional_parameter_declaration variadic_parameter_declaration")
def _parameter(reader: Reader, node: Node) -> None:
    declared = declarator(node.child_by_field_name("declarator"))
    value = _shaped(reader, declared, reader.field(node, "type"))
    _signature(reader, declared.function)
    reader.field(node, "default_value")
    if declared.name and reader.scope.is_block:
        reader.bind(reader.text(declared.name), value)


@_RULES.on("lambda_expression catch_clause")
def _lambda(reader: Reader, node: Node) -> Expression:
    with reader.block():
        reader.field(node, "captures")
        returns = _bind_parameters(reader, node.child_by_field_name("declarator") or node)
        reader.field(node, "body")
    return returns


@_RULES.on("function_definition")
def _function_definition(reader: Reader, node: Node) -> None:
    declared = declarator(node.child_by_field_name("declarator"))
    is_loop_macro = reader.scope.is_block
    if is_loop_macro or not (declared.name and declared.function):
        with reader.block():
            reader.children(node)
    elif _is_macro_call(reader, node, declared):
        _made_by_macro(reader, node, declared)
    else:
        _function(reader, node, declared)


def _is_macro_call(reader: Reader, node: Node, declared: Declarator) -> bool:
    """It has no return type, and is no constructor."""
    name, within = declared.name, reader.scope.within
    return (
        name is not None
        and name.type == "identifier"
        and reader.text(name).isupper()
        and not node.child_by_field_name("type")
        and not (within and within.name == reader.text(name))
    )


def _made_by_macro(reader: Reader, node: Node, declared: Declarator) -> None:
    """As `TEST(Suite, Name) { ... }`, whose code sees the members of a class called `Suite`."""
    given = shapes.parameter_nodes(declared.function)
    words = [each for each in map(reader.text, given) if each.isidentifier()]
    called = "_".join([reader.text(declared.name or node), *words])
    with reader.block(_define(reader, "method", declared.name, node, called=called)):
        reader.visit(declared.name)
        if len(words) > 1:
            scope = reader.scope
            scope.this = reader.name(given[0], Want.TYPE)
            scope.visible = reader.first(scope.this, scope.visible)
        reader.field(node, "body")


def _function(reader: Reader, node: Node, declared: Declarator) -> None:
    if not (declared.name and declared.function):
        return
    scopes, name = shapes.qualified(declared.name)
    is_declaration = node.type != "function_definition" or any(
        each.type == "pure_virtual_clause" for each in node.children
    )
    parameters = shapes.parameters(declared.function)
    with _inside(reader, scopes):
        this = reader.scope.this
        definition = _define(
            reader, "method", name, node, parameters=parameters, is_declaration=is_declaration
        )
        with reader.block(definition):
            kind = node.child_by_field_name("type") or name.child_by_field_name("type")
            returns = _shaped(reader, declared, reader.visit(kind)) if kind else this
            returns = _bind_parameters(reader, declared.function) or returns
            if definition:
                definition.value = returns
            for each in node.named_children if not is_declaration else ():
                if each.type.endswith(("statement", "initializer_list", "declaration")):
                    reader.visit(each)


@_RULES.on("friend_declaration")
def _friend(reader: Reader, node: Node) -> None:
    """A function that is defined here belongs to the namespace around the class."""
    inner, within = node.named_children[-1], reader.scope.within
    if inner.type == "function_definition" and within:
        with reader.namespace(within.space.rpartition("::")[0], reader.scope.visible):
            reader.scope.prefix = ""
            reader.visit(inner)
        return
    with reader.block():
        if inner.type == "declaration":
            reader.field(inner, "type")
            _signature(reader, declarator(inner.child_by_field_name("declarator")).function)
        else:
            reader.visit(inner)


@_RULES.on("declaration field_declaration")
def _declaration(reader: Reader, node: Node) -> None:
    kind, value = node.child_by_field_name("type"), None
    declarators = node.children_by_field_name("declarator")
    if not declarators or (kind and kind.child_by_field_name("body")):
        value = reader.visit(kind)
    for each in map(declarator, declarators):
        if not each.name:
            continue
        if not each.function:
            _variable(reader, node, each, value)
        elif _is_macro_call(reader, node, each):
            reader.visit(each.name)
            _read_as_arguments(reader, each.function)
        elif not reader.scope.is_block:
            _function(reader, node, each)
        elif reader.path.endswith(".c") or (kind and kind.text == b"void"):
            _signature(reader, each.function)
        else:  # `Lock lock(mutex);` looks like a prototype.
            made = reader.visit(kind)
            construct(reader, made, kind, each.function.child_by_field_name("parameters"))
            _read_as_arguments(reader, each.function)
            reader.bind(reader.text(each.name), made)
    for default in node.children_by_field_name("default_value"):
        reader.visit(default)


def _read_as_arguments(reader: Reader, function: Node, depth: int = 0) -> None:
    for each in shapes.parameter_nodes(function):
        kind = each.child_by_field_name("type")
        inner = declarator(each.child_by_field_name("declarator"))
        scopes, name = shapes.qualified(kind or each)
        if name.type != "type_identifier":
            reader.visit(kind)
            continue
        value = reader.member(scope_of(reader, scopes), name) if scopes else reader.name(name)
        if inner.function and depth < _MAX_NESTING:
            reader.call(value)
            _read_as_arguments(reader, inner.function, depth + 1)


def _variable(reader: Reader, node: Node, declared: Declarator, known: Expression | None) -> None:
    if declared.name is None:
        return
    scopes, name = shapes.qualified(declared.name)
    words = {each.text for each in node.children if each.type == "storage_class_specifier"}
    given = declared.value or node.child_by_field_name("value")
    is_field = node.type == "field_declaration" and b"static" not in words
    with _inside(reader, scopes):
        definition = None
        if not (reader.scope.is_block or is_field):
            is_declaration = not given and (b"extern" in words or node.type != "declaration")
            definition = _define(reader, "term", name, node, is_declaration=is_declaration)
        with reader.within(definition):
            kind = node.child_by_field_name("type")
            value = reader.visit(kind) if known is None else known
            if given and given.type == "argument_list":
                construct(reader, value, kind, given)
            value, initial = _shaped(reader, declared, value), reader.visit(given)
        if kind and kind.type == "placeholder_type_specifier":
            value = initial
        if definition:
            definition.value = value
        else:
            _bind(reader, name, value)


def _bind(reader: Reader, name: Node, value: Expression) -> None:
    if name.type != "structured_binding_declarator":
        reader.declare(reader.text(name), value)
        return
    for position, each in enumerate(name.named_children):
        word = "second" if position else "first"
        reader.bind(reader.text(each), value and reader.select(value, word))


@_RULES.on("for_range_loop")
def _range_loop(reader: Reader, node: Node) -> None:
    with reader.block():
        reader.field(node, "initializer")
        declared, item = reader.field(node, "type"), item_of(reader, reader.field(node, "right"))
        if name := declarator(node.child_by_field_name("declarator")).name:
            _bind(reader, name, declared or item)
        reader.field(node, "body")


@cache
def _grammar(is_cpp: bool) -> Grammar:
    return Grammar((tree_sitter_cpp if is_cpp else tree_sitter_c).language())


def _parse(text: str, path: str) -> Node:
    source = Source(text)
    is_cpp = source.is_cpp if path.endswith(".h") else not path.endswith(".c")
    return _grammar(is_cpp).parse(source.text.decode(errors="replace"))


LANGUAGE = SymbolRules(
    family="c",
    parse=_parse,
    rules=_RULES,
    modules=lambda text, site: c_includes.included(text, site) if text[0] in '"<' else (),
    same_package=c_includes.is_only_linked,
    visibility=c_includes.Visibility,
    has_variants=True,
    has_extensions=True,
    has_overloads=True,
    wrappers=frozenset(("unique_ptr", "shared_ptr", "weak_ptr", "optional", "auto_ptr")),
    library={
        **dict.fromkeys(("operator[]", "operator*", "operator->", "second"), "last"),
        **dict.fromkeys(("front", "back", "at", "top", "emplace_back"), "last"),
        **dict.fromkeys(("first", "get", "release", "value", "lock", "load"), "first"),
        **dict.fromkeys(("begin", "cbegin", "rbegin", "find", "lower_bound", "data"), "same"),
        # These give nothing of interest, but must not be taken for members of the items.
        **dict.fromkeys(("size", "empty", "clear", "end", "insert", "erase", "swap"), "same"),
        **dict.fromkeys(("push_back", "resize", "reserve", "reset", "emplace", "count"), "same"),
        UNWRAPPED: "firsts",
    },
)
