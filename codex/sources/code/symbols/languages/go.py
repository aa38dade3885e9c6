"""Go's packages, methods and embedding."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import tree_sitter_go
from tree_sitter import Node

from codex.sources.base import Offer
from codex.sources.code.languages import go_module
from codex.sources.code.mentions import Referrer, parent
from codex.sources.code.symbols import rules
from codex.sources.code.symbols.facts import UNKNOWN, Definition, Entry, Expression, Parameter, Want
from codex.sources.code.symbols.language import SymbolRules
from codex.sources.code.symbols.reader import Reader
from codex.sources.code.syntax import Grammar

_RULES = rules.Rules()
_RULES.add("identifier package_identifier", rules.name())
_RULES.add("type_identifier", rules.name(Want.TYPE))
_RULES.add("selector_expression", rules.member("operand", "field"))
_RULES.add("qualified_type", rules.member("package", "name"))
_RULES.add("pointer_type parenthesized_type parenthesized_expression", rules.last_child)
_RULES.add("literal_element type_elem type_constraint", rules.last_child)
_RULES.add("block if_statement for_statement expression_switch_statement", rules.block)
_RULES.add("expression_case default_case communication_case", rules.block)
_RULES.add("comment interpreted_string_literal raw_string_literal package_clause", rules.skip)

_VERSION = re.compile(r"[/.]v\d+$")
_FILES, _UNNAMED = "files ", "unnamed "


def _package(folder: str, name: str) -> str:
    return f"/{folder} {name}"


@_RULES.on("source_file")
def _file(reader: Reader, node: Node) -> None:
    clause = next((each for each in node.children if each.type == "package_clause"), None)
    name = reader.text(clause.children[-1]) if clause else ""
    folder, is_test = parent(reader.path), reader.path.endswith("_test.go")
    if name != "main" and not is_test:
        reader.offers.append(Offer(f"go package {folder}", name))
        reader.offers.append(Offer(f"go files {folder}", reader.path))
        if name != folder.rpartition("/")[2]:
            reader.offers.append(Offer(f"go named {name}", folder))
    imports = [each for each in node.children if each.type == "import_declaration"]
    unnamed = [path for each in imports for path in _import(reader, each)]
    space = _package(folder, name)
    others = reader.module(_UNNAMED + " ".join(unnamed)) if unnamed else UNKNOWN
    with reader.namespace(
        space, reader.first(reader.space(reader.path), reader.space(space), others)
    ):
        for each in node.named_children:
            if each.type != "import_declaration":
                reader.visit(each)


def _import(reader: Reader, declaration: Node) -> Iterator[str]:
    """Gives the paths whose packages may be called otherwise than their last part."""
    listed = [each for each in declaration.named_children if each.type == "import_spec_list"]
    for each in (listed[0] if listed else declaration).named_children:
        if not (quoted := each.child_by_field_name("path")):
            continue
        path, name = reader.text(quoted)[1:-1], each.child_by_field_name("name")
        alias = reader.text(name) if name else _VERSION.sub("", path).rpartition("/")[2]
        if alias == "_":
            reader.depend(_FILES + path, each)
        elif alias == ".":
            reader.wildcard(reader.module(path))
        else:
            reader.alias(alias, reader.module(path))
            if not name:
                yield path


def _modules(text: str, site: Referrer) -> Iterator[str]:
    if text.startswith(_UNNAMED):
        yield f"/{text}"
        return
    path = text.removeprefix(_FILES)
    found = go_module.folders(path, site.lookup) or go_module.guessed_folders(path, site)
    if folder := rules.nearest(found, site.path):
        if text.startswith(_FILES):
            yield from site.lookup.offered(f"go files {folder}")
        else:
            yield from (_package(folder, n) for n in site.lookup.offered(f"go package {folder}"))


def _by_declared_name(space: str, name: str, site: Referrer) -> Iterator[str]:
    if space.startswith(f"/{_UNNAMED}") and (named := site.lookup.offered(f"go named {name}")):
        for path in space.split()[1:]:
            folders = go_module.folders(path, site.lookup)
            yield from (_package(folder, name) for folder in folders if folder in named)


def _declared(listed: Node | None) -> Iterator[tuple[list[Node], Node]]:
    for each in listed.named_children if listed else ():
        if not each.is_extra:
            yield [name for name in each.children_by_field_name("name") if name.is_named], each


def _parameters(reader: Reader, function: Node) -> list[Parameter]:
    found = []
    for names, each in _declared(function.child_by_field_name("parameters")):
        is_variadic = each.type.startswith("variadic")
        for name in [*map(reader.text, names)] or ["_"]:
            found.append(Parameter(name, not is_variadic, is_variadic))
    return found


def _bind_all(reader: Reader, listed: Node | None) -> list[Expression]:
    values = []
    for names, each in _declared(listed):
        value = reader.field(each, "type")
        if each.type.startswith("variadic"):
            value = _sequence_of(reader, value)
        for name in names:
            reader.bind(reader.text(name), value)
        values += [value] * (len(names) or 1)
    return values


def _type_parameters(reader: Reader, node: Node) -> list[str]:
    listed = node.child_by_field_name("type_parameters")
    return [reader.text(name) for names, _ in _declared(listed) for name in names]


def _bind_type_parameters(reader: Reader, node: Node) -> None:
    for names, each in _declared(node.child_by_field_name("type_parameters")):
        bound = reader.field(each, "type")
        for name in map(reader.text, names):
            reader.bind(name, reader.parameter(name, bound), "type")


@_RULES.on("function_type func_literal")
def _signature(reader: Reader, node: Node, definition: Definition | None = None) -> Expression:
    """A value of a function's type stands for what it returns."""
    with reader.block(definition):
        _bind_type_parameters(reader, node)
        _bind_receiver(reader, node)
        _bind_all(reader, node.child_by_field_name("parameters"))
        result = node.child_by_field_name("result")
        is_list = result and result.type == "parameter_list"
        values = _bind_all(reader, result) if is_list else [reader.visit(result)]
        reader.field(node, "body")
    return values[0] if len(values) == 1 else reader.container("", *values)


def _receiver_type(node: Node) -> Node | None:
    found = next((each for _, each in _declared(node.child_by_field_name("receiver"))), None)
    inner = found.child_by_field_name("type") if found else None
    while inner and inner.type in ("pointer_type", "parenthesized_type"):
        inner = inner.named_children[-1] if inner.named_child_count else None
    return inner


def _bind_receiver(reader: Reader, node: Node) -> None:
    receiver = _receiver_type(node)
    listed = receiver.child_by_field_name("type_arguments") if receiver else None
    for name in map(reader.text, listed.named_children if listed else ()):
        reader.bind(name, reader.parameter(name), "type")
    _bind_all(reader, node.child_by_field_name("receiver"))


@_RULES.on("function_declaration method_elem")
def _function(reader: Reader, node: Node) -> None:
    definition = reader.define(
        "method",
        node.child_by_field_name("name"),
        node,
        doc=rules.comment_above(node),
        parameters=_parameters(reader, node),
        type_parameters=_type_parameters(reader, node),
    )
    returns = _signature(reader, node, definition)
    if definition:
        definition.value = returns


@_RULES.on("method_declaration")
def _method(reader: Reader, node: Node) -> None:
    receiver = _receiver_type(node)
    owner = reader.text(receiver.child_by_field_name("type") or receiver) if receiver else "_"
    with reader.namespace(f"{reader.scope.space}::{owner}", reader.scope.visible):
        reader.scope.prefix, reader.scope.owner = f"{owner}.", reader.lookup(owner, Want.TYPE)
        _function(reader, node)


def _whole(spec: Node) -> Node:
    """With its keyword and comment, unless it is one of a group."""
    group = spec.parent
    return group if group and group.child_count == 2 else spec


@_RULES.on("type_spec type_alias")
def _type(reader: Reader, node: Node) -> None:
    whole, body = _whole(node), node.child_by_field_name("type")
    definition = reader.define(
        "type",
        node.child_by_field_name("name"),
        whole,
        doc=rules.comment_above(whole),
        type_parameters=_type_parameters(reader, node),
    )
    with reader.members(definition):
        _bind_type_parameters(reader, node)
        if body and body.type in ("struct_type", "interface_type") and node.type == "type_spec":
            first = len(reader.definitions)
            _read_members(reader, body)
            reader.require(reader.definitions[first:])
        elif node.type == "type_spec":
            reader.inherit(reader.visit(body))
        elif definition:
            definition.value = reader.visit(body)


def _read_members(reader: Reader, body: Node, space: str = "") -> None:
    is_struct = body.type == "struct_type" and body.named_child_count
    for each in (body.named_children[0] if is_struct else body).named_children:
        if each.type == "method_elem" and space:
            reader.declare(reader.text(each.children[0]), _signature(reader, each), space=space)
        elif each.type == "type_elem":
            for base in reader.children(each):
                reader.inherit(base, space=space)
        elif declared := each.type == "field_declaration" and each.child_by_field_name("type"):
            value = reader.visit(declared)
            names = [reader.text(name) for name in each.children_by_field_name("name")]
            if not names:
                (reader.wildcard if space else reader.inherit)(value, space=space)
                names = [reader.text(declared).partition("[")[0].rpartition(".")[2]]
            for name in names:
                reader.declare(name, value, space=space)
        else:
            reader.visit(each)


@_RULES.on("struct_type interface_type")
def _unnamed_type(reader: Reader, node: Node) -> Expression:
    space = rules.unnamed_space(reader, node)
    _read_members(reader, node, space)
    return reader.space(space)


@_RULES.on("generic_type type_instantiation_expression")
def _generic(reader: Reader, node: Node) -> Expression:
    generic, *rest = node.named_children
    listed = rest[0].named_children if rest and rest[0].type == "type_arguments" else rest
    return reader.apply(reader.visit(generic), *map(reader.visit, listed))


def _sequence_of(reader: Reader, item: Expression) -> Expression:
    """Like a map from numbers, so that `range` reads both alike."""
    return item and reader.container("", UNKNOWN, item)


_RULES.add(
    "slice_type array_type implicit_length_array_type",
    lambda reader, node: _sequence_of(reader, rules.last_child(reader, node)),
)
_RULES.add(
    "map_type channel_type", lambda reader, node: reader.container("", *reader.children(node))
)


@_RULES.on("const_declaration")
def _constants(reader: Reader, node: Node) -> None:
    value = UNKNOWN  # One that is given nothing repeats the one before it.
    for each in node.named_children:
        if each.type == "const_spec":
            value = _variables(
                reader, each, UNKNOWN if each.child_by_field_name("value") else value
            )


@_RULES.on("var_spec")
def _variables(reader: Reader, node: Node, implied: Expression = UNKNOWN) -> Expression:
    names = [each for each in node.children_by_field_name("name") if each.is_named]
    defined: dict[Node, Definition | None] = {}
    if not reader.scope.is_block:
        whole = _whole(node)
        for name in names:
            if reader.text(name) != "_":
                defined[name] = reader.define("term", name, whole, doc=rules.comment_above(whole))
    with reader.within(next(iter(defined.values()), None)):
        declared = reader.field(node, "type") or implied
        values = _unpacked(reader, node.child_by_field_name("value"), len(names))
    for name, value in zip(names, values, strict=False):
        if definition := defined.get(name):
            definition.value = declared or value
        elif reader.scope.is_block:
            reader.bind(reader.text(name), declared or value)
    return declared or (values[0] if values else UNKNOWN)


def _unpacked(reader: Reader, right: Node | None, count: int) -> list[Expression]:
    is_list = right and right.type == "expression_list"
    values = reader.children(right) if is_list else [reader.visit(right)]
    if (
        count > len(values) == 1
        and right
        and is_list
        and right.children[0].type == "call_expression"
    ):
        return [reader.element(values[0], position) for position in range(count)]
    return values + [UNKNOWN] * (count - len(values))


@_RULES.on("short_var_declaration receive_statement range_clause")
def _short(reader: Reader, node: Node) -> None:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    names = [each for each in left.named_children if not each.is_extra] if left else []
    values = _unpacked(reader, right, len(names))
    if node.type == "range_clause" and values:
        values = [reader.element(values[0], 0), reader.element(values[0])]
    if not any(each.type == ":=" for each in node.children):
        reader.visit(left)
        return
    for name, value in zip(map(reader.text, names), values, strict=False):
        if name not in reader.scope.names:  # One that is there already keeps its type.
            reader.bind(name, value)


@_RULES.on("type_switch_statement")
def _type_switch(reader: Reader, node: Node) -> None:
    with reader.block():
        reader.field(node, "initializer")
        value, alias = reader.field(node, "value"), node.child_by_field_name("alias")
        for case in node.named_children:
            if case.type not in ("type_case", "default_case"):
                continue
            listed = [each for each in case.children_by_field_name("type") if each.is_named]
            types = [reader.visit(each) for each in listed]
            with reader.block():
                if alias:
                    reader.bind(reader.text(alias), types[0] if len(types) == 1 else value)
                for each in case.named_children:
                    if each not in listed:
                        reader.visit(each)


@_RULES.on("call_expression")
def _call(reader: Reader, node: Node) -> Expression:
    function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    given = [each for each in listed.named_children if not each.is_extra] if listed else []
    is_open = [each.type for each in given] == ["call_expression"] or any(
        each.type == "variadic_argument" for each in given
    )
    callee = reader.visit(function)
    reader.call(callee, None if is_open else len(given))
    callee = reader.apply(callee, *reader.children(node.child_by_field_name("type_arguments")))
    values = [reader.visit(each) for each in given]
    is_builtin = function and function.type == "identifier"
    if values and function and is_builtin and reader.text(function) in ("new", "make", "append"):
        return values[0]
    return reader.result(callee)


@_RULES.on("composite_literal")
def _literal(reader: Reader, node: Node) -> Expression:
    kind = node.child_by_field_name("type")
    value = reader.visit(kind)
    reader.call(value)
    if body := node.child_by_field_name("body"):
        _literal_value(reader, body, has_fields=bool(kind) and not _is_collection(kind))
    return value


def _is_collection(kind: Node | None) -> bool:
    return kind is not None and kind.type.endswith(("map_type", "slice_type", "array_type"))


@_RULES.on("literal_value")
def _literal_value(reader: Reader, node: Node, has_fields: bool = True) -> None:
    for each in node.named_children:
        parts = each.named_children if each.type == "keyed_element" else [each]
        is_field = has_fields and len(parts) > 1 and reader.text(parts[0]).isidentifier()
        for part in parts[is_field:]:
            reader.visit(part)


@_RULES.on("type_assertion_expression type_conversion_expression")
def _conversion(reader: Reader, node: Node) -> Expression:
    reader.field(node, "operand")
    return reader.field(node, "type")


@_RULES.on("unary_expression")
def _unary(reader: Reader, node: Node) -> Expression:
    value = reader.field(node, "operand")
    return reader.element(value) if node.children[0].type == "<-" else value


@_RULES.on("index_expression slice_expression binary_expression")
def _derived(reader: Reader, node: Node) -> Expression:
    first, *_ = reader.children(node) or [UNKNOWN]
    return reader.element(first) if node.type == "index_expression" else first


def _outside_tests(entries: Sequence[Entry], site: Referrer) -> Sequence[Entry]:
    return [each for each in entries if not each.path.endswith("_test.go")] or entries


@cache
def _grammar() -> Grammar:
    return Grammar(tree_sitter_go.language())


LANGUAGE = SymbolRules(
    family="go",
    parse=lambda text, path: _grammar().parse(text),
    rules=_RULES,
    modules=_modules,
    submodules=_by_declared_name,
    same_package=lambda site, path: parent(path) == site.folder,
    choose=_outside_tests,
    has_variants=True,
    has_implicit_interfaces=True,
)
