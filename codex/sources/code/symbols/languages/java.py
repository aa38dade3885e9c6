"""Java's packages, classes and overloads."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, reduce

import tree_sitter_java
from tree_sitter import Node

from codex.sources.base import Offer
from codex.sources.code.mentions import Referrer, parent
from codex.sources.code.symbols import rules
from codex.sources.code.symbols.facts import UNKNOWN, Definition, Entry, Expression, Parameter, Want
from codex.sources.code.symbols.language import SymbolRules
from codex.sources.code.symbols.reader import Binding, Reader
from codex.sources.code.syntax import Grammar

_RULES = rules.Rules()
_RULES.add("type_identifier", rules.name(Want.TYPE))
_RULES.add("parenthesized_expression annotated_type wildcard type_bound", rules.last_child)
_RULES.add("block constructor_body for_statement switch_block switch_rule", rules.block)
_RULES.add("catch_clause try_with_resources_statement", rules.block)
_RULES.add("catch_type", rules.any_child)
_RULES.add("element_value_pair", rules.only("value"))
_RULES.add("line_comment block_comment string_literal module_declaration", rules.skip)
_RULES.add("break_statement continue_statement", rules.skip)
_RULES.add("this", lambda reader, node: reader.scope.this)
_RULES.add("super", lambda reader, node: reader.bases(reader.scope.this))

_QUALIFIED = re.compile(r"[a-z_]\w*(?:\.[a-z_]\w*)*")
_MAX_QUALIFIED = 200
_ABOUT_ITEMS = {"forEach", "filter", "map", "flatMap", "anyMatch", "allMatch", "noneMatch", "peek"}
_ABOUT_ITEMS |= {"ifPresent", "removeIf", "mapToInt", "mapToLong", "sort", "sorted", "thenApply"}
_SUPERTYPES = ("superclass", "super_interfaces", "extends_interfaces")
_CALLED_WITH = "<lambda>"


def _package(name: str) -> str:
    return f"/{name}"


def _modules(name: str, site: Referrer) -> Iterator[str]:
    if site.lookup.offered(f"java package {name}"):
        yield _package(name)


@_RULES.on("program")
def _file(reader: Reader, node: Node) -> None:
    name, wildcards = "", []
    for each in node.named_children:
        if each.type == "package_declaration":
            name = "".join(reader.text(part) for part in each.children if "identifier" in part.type)
        elif each.type == "import_declaration":
            wildcards.append(_import(reader, each))
    reader.offers.append(Offer(f"java package {name}", ""))
    space = _package(name)
    with reader.namespace(
        space, reader.first(reader.space(reader.path), reader.space(space), *wildcards)
    ):
        for each in node.named_children:
            if each.type not in ("package_declaration", "import_declaration"):
                reader.visit(each)


def _import(reader: Reader, node: Node) -> Expression:
    """Gives what a wildcard makes visible."""
    kinds = {each.type: each for each in node.children}
    parts: list[Node] = []
    rest = kinds.get("scoped_identifier") or kinds.get("identifier")
    while rest and len(parts) < 50:
        parts.insert(0, rest.child_by_field_name("name") or rest)
        rest = rest.child_by_field_name("scope")
    words = [reader.text(each) for each in parts]
    least = len(words) - ("asterisk" not in kinds) - ("static" in kinds)
    split = next((at for at, word in enumerate(words) if word[:1].isupper()), max(least, 0))
    value = reduce(reader.imported, parts[split:], reader.module(".".join(words[:split])))
    if "asterisk" in kinds or not words:
        return value
    if "static" in kinds:
        reader.alias(words[-1], value)
    else:
        reader.scope.names[words[-1]] = Binding(value, "type", is_use=True)
    return UNKNOWN


def _type_parameters(reader: Reader, node: Node) -> dict[str, Node]:
    listed = node.child_by_field_name("type_parameters")
    return {
        reader.text(name): each
        for each in (listed.named_children if listed else ())
        for name in each.children
        if name.type == "type_identifier"
    }


def _bind_type_parameters(reader: Reader, node: Node) -> None:
    for name, each in _type_parameters(reader, node).items():
        reader.bind(name, UNKNOWN, "type")
        bounds = [part for part in each.children if part.type == "type_bound"]
        bound = reader.first(*reader.children(bounds[0])) if bounds else UNKNOWN
        reader.bind(name, reader.parameter(name, bound), "type")


def _read_modifiers(reader: Reader, node: Node) -> None:
    for each in node.children:
        if each.type in ("modifiers", "throws", "permits"):
            reader.visit(each)


@_RULES.on("annotation marker_annotation")
def _annotation(reader: Reader, node: Node) -> None:
    name = node.child_by_field_name("name")
    if name and name.type == "identifier":
        reader.name(name, Want.TYPE)
    else:
        reader.visit(name)
    reader.field(node, "arguments")


@_RULES.on("class_declaration interface_declaration enum_declaration record_declaration")
@_RULES.on("annotation_type_declaration")
def _class(reader: Reader, node: Node) -> None:
    definition = reader.define(
        "type",
        node.child_by_field_name("name"),
        node,
        doc=rules.comment_above(node),
        type_parameters=list(_type_parameters(reader, node)),
    )
    with reader.members(definition):
        _read_modifiers(reader, node)
        _bind_type_parameters(reader, node)
        for each in node.children:
            if each.type in _SUPERTYPES and each.named_child_count:
                listed = each.named_children[-1]
                for base in reader.children(listed if listed.type == "type_list" else each):
                    reader.inherit(base)
        this = reader.scope.this
        reader.scope.visible = reader.first(this, reader.scope.visible)
        if node.type == "enum_declaration":
            reader.declare("values", reader.container("", this), "method")
            reader.declare("valueOf", this, "method")
        for parameter, each in _parameters(reader, node):
            value = _parameter_type(reader, each)
            reader.declare(parameter.name, value)
            reader.declare(parameter.name, value, "method")
        reader.children(node.child_by_field_name("body"))


def _read_unnamed_class(reader: Reader, body: Node, base: Expression) -> None:
    with reader.block():
        scope = reader.scope
        scope.space = f"{scope.space}{body.start_byte}"
        scope.is_block, scope.this = False, reader.first(reader.space(scope.space), base)
        scope.visible = reader.first(scope.this, scope.visible)
        reader.inherit(base)
        reader.children(body)


def _parameters(reader: Reader, node: Node) -> Iterator[tuple[Parameter, Node]]:
    listed = node.child_by_field_name("parameters")
    for each in listed.named_children if listed else ():
        is_variadic = each.type == "spread_parameter"
        holder = each.named_children[-1] if is_variadic else each
        if name := holder.child_by_field_name("name"):
            yield Parameter(reader.text(name), not is_variadic, is_variadic), each


def _parameter_type(reader: Reader, node: Node) -> Expression:
    if node.type != "spread_parameter":
        _read_modifiers(reader, node)
        return _with_dimensions(reader, reader.field(node, "type"), node)
    values = [reader.visit(each) for each in node.named_children[:-1]]
    return reader.container("", *values[-1:])


def _with_dimensions(reader: Reader, value: Expression, node: Node) -> Expression:
    dimensions = node.child_by_field_name("dimensions")
    for _ in range(min(reader.text(dimensions).count("["), 8) if dimensions and value else 0):
        value = reader.container("", value)
    return value


@_RULES.on("method_declaration constructor_declaration compact_constructor_declaration")
@_RULES.on("annotation_type_element_declaration")
def _method(reader: Reader, node: Node) -> None:
    parameters, is_constructor = list(_parameters(reader, node)), "constructor" in node.type
    body, owner = node.child_by_field_name("body"), reader.scope.space
    definition = reader.define(
        "method",
        node.child_by_field_name("name"),
        node,
        doc=rules.comment_above(node),
        parameters=[each for each, _ in parameters],
        type_parameters=list(_type_parameters(reader, node)),
        id_name="<init>" if is_constructor else "",
        space=f"{owner}::<init>" if is_constructor else "",  # Its name is that of its class.
    )
    with reader.block(definition):
        _read_modifiers(reader, node)
        _bind_type_parameters(reader, node)
        returns = reader.field(node, "type")
        values = [_parameter_type(reader, each) for _, each in parameters]
        for (parameter, _), value in zip(parameters, values, strict=True):
            reader.bind(parameter.name, value)
        if definition:
            definition.value = returns
        if body is None and any(values):  # A lambda may stand for it.
            reader.declare(_CALLED_WITH, reader.container("", *values), space=owner)
        reader.visit(body)
    if definition and any(values) and not is_constructor:
        reader.declare(_takes(definition.name, len(values)), reader.container("", *values))


def _takes(name: str, count: int) -> str:
    return f"{name}/{count}"


@_RULES.on("field_declaration constant_declaration local_variable_declaration")
def _variables(reader: Reader, node: Node) -> None:
    modifiers = node.children[0].children if node.children[0].type == "modifiers" else ()
    is_static = node.type == "constant_declaration" or any(m.type == "static" for m in modifiers)
    declarators = node.children_by_field_name("declarator")
    names = [each.child_by_field_name("name") for each in declarators]
    doc = rules.comment_above(node) if is_static else ""
    defined = [reader.define("term", name, node, doc=doc) if is_static else None for name in names]
    with reader.within(defined[0] if defined else None):
        _read_modifiers(reader, node)
        declared = _declared_type(reader, node)
    for each, name, definition in zip(declarators, names, defined, strict=True):
        with reader.within(definition):
            given = _expecting(reader, each.child_by_field_name("value"), declared)
        value = _with_dimensions(reader, declared, each) or given
        if definition:
            definition.value = value
        elif name:
            reader.declare(reader.text(name), value)


def _declared_type(reader: Reader, node: Node) -> Expression:
    declared = node.child_by_field_name("type")
    is_inferred = declared and declared.type == "type_identifier" and declared.text == b"var"
    return UNKNOWN if is_inferred else reader.visit(declared)


@_RULES.on("enum_constant")
def _enum_constant(reader: Reader, node: Node) -> None:
    name, this = node.child_by_field_name("name"), reader.scope.this
    definition: Definition | None = reader.define("term", name, node, doc=rules.comment_above(node))
    if definition:
        definition.value = this
    with reader.block(definition):
        _read_modifiers(reader, node)
        reader.field(node, "arguments")
        if body := node.child_by_field_name("body"):
            _read_unnamed_class(reader, body, this)


@_RULES.on("resource enhanced_for_statement catch_formal_parameter")
def _introduced(reader: Reader, node: Node) -> None:
    name = node.child_by_field_name("name")
    if name is None:
        reader.children(node)
        return
    caught = (reader.visit(each) for each in node.children if each.type == "catch_type")
    declared = _declared_type(reader, node) or reader.union(*caught)
    given = reader.field(node, "value")
    if body := node.child_by_field_name("body"):
        with reader.block():
            reader.bind(reader.text(name), declared or reader.element(given))
            reader.visit(body)
    else:
        reader.bind(reader.text(name), declared or given)


@_RULES.on("instanceof_expression type_pattern record_pattern_component")
def _pattern(reader: Reader, node: Node) -> None:
    parts = node.named_children
    has_name = node.type != "instanceof_expression" or node.child_by_field_name("name")
    values = [reader.visit(each) for each in (parts[:-1] if has_name else parts)]
    if has_name and values:
        reader.bind(reader.text(parts[-1]), values[-1])


@_RULES.on("labeled_statement")
def _labeled(reader: Reader, node: Node) -> None:
    for each in node.named_children[1:]:
        reader.visit(each)


def _want(reader: Reader, name: Node) -> Want:
    """A field and a method often share a name. A type's begins with a capital."""
    return Want.ANY if reader.text(name)[:1].isupper() else Want.TERM


_RULES.add("identifier", lambda reader, node: reader.name(node, _want(reader, node)))


@_RULES.on("field_access scoped_type_identifier scoped_identifier")
def _qualified(reader: Reader, node: Node) -> Expression:
    owner, name = node.children[0], node.children[-1]
    if name.type == "this":
        return reader.visit(owner)
    is_short = owner.end_byte - owner.start_byte < _MAX_QUALIFIED
    written = reader.text(owner) if is_short and reader.text(name)[:1].isupper() else ""
    is_type = node.type != "field_access"
    if _QUALIFIED.fullmatch(written) and (
        is_type or ("." in written and not reader.local(written.partition(".")[0]))
    ):
        return reader.member(reader.module(written), name, Want.TYPE)
    return reader.member(reader.visit(owner), name, Want.TYPE if is_type else _want(reader, name))


@_RULES.on("generic_type")
def _generic(reader: Reader, node: Node) -> Expression:
    return reader.apply(reader.visit(node.children[0]), *reader.children(node.children[-1]))


@_RULES.on("array_type")
def _array_type(reader: Reader, node: Node) -> Expression:
    return _with_dimensions(reader, reader.field(node, "element"), node)


@_RULES.on("array_access array_creation_expression cast_expression assignment_expression")
def _derived(reader: Reader, node: Node) -> Expression:
    first, *_ = reader.children(node) or [UNKNOWN]
    if node.type == "array_access":
        return reader.element(first)
    return reader.container("", first) if node.type == "array_creation_expression" else first


@_RULES.on("ternary_expression")
def _ternary(reader: Reader, node: Node) -> Expression:
    return reader.first(*reader.children(node)[1:])


def _arguments(node: Node) -> list[Node]:
    listed = node.child_by_field_name("arguments")
    return [each for each in listed.named_children if not each.is_extra] if listed else []


@_RULES.on("method_invocation")
def _call(reader: Reader, node: Node) -> Expression:
    owner, name = node.child_by_field_name("object"), node.child_by_field_name("name")
    given, receiver = _arguments(node), reader.visit(owner)
    if name is None:
        return UNKNOWN
    word, count = reader.text(name), len(given)
    reader.field(node, "type_arguments")
    if owner:
        callee = reader.member(receiver, name, Want.CALLABLE, count)
    else:
        callee = reader.name(name, Want.CALLABLE, count)
    result = reader.call(callee, count)
    for position, each in enumerate(given):
        if each.type != "lambda_expression":
            reader.visit(each)
            continue
        taken = reader.select(receiver if owner else reader.scope.visible, _takes(word, count))
        items = receiver if word in _ABOUT_ITEMS else UNKNOWN
        _lambda(reader, each, reader.element(taken, position), items)
    return result


def _expecting(reader: Reader, node: Node | None, expected: Expression) -> Expression:
    if node and node.type == "lambda_expression":
        _lambda(reader, node, expected)
        return UNKNOWN
    return reader.visit(node)


@_RULES.on("lambda_expression")
def _lambda(
    reader: Reader, node: Node, interface: Expression = UNKNOWN, items: Expression = UNKNOWN
) -> None:
    """Its parameters are those of the interface's method, or else the type arguments at hand."""
    listed = node.child_by_field_name("parameters")
    taken = interface and reader.select(interface, _CALLED_WITH)
    with reader.block():
        for parameter, each in _parameters(reader, node):
            reader.bind(parameter.name, _parameter_type(reader, each))
        names = (
            [each for each in (listed, *listed.children) if each.type == "identifier"]
            if listed
            else []
        )
        for position, name in enumerate(names):
            choices = (reader.element(each, position) for each in (taken, interface, items))
            reader.bind(reader.text(name), reader.first(*choices))
        reader.field(node, "body")


@_RULES.on("method_reference")
def _reference(reader: Reader, node: Node) -> None:
    owner, name = reader.visit(node.children[0]), node.children[-1]
    if name.type == "identifier":
        reader.member(owner, name, Want.CALLABLE)


@_RULES.on("object_creation_expression")
def _new(reader: Reader, node: Node) -> Expression:
    kind, given = node.child_by_field_name("type"), _arguments(node)
    if node.children[0].type != "new":
        reader.visit(node.children[0])
    is_generic = kind is not None and kind.type == "generic_type"
    value = reader.visit(kind.children[0] if kind and is_generic else kind)
    reader.call(value, len(given))
    if kind and is_generic:
        value = reader.apply(value, *reader.children(kind.children[-1]))
    for each in given:
        reader.visit(each)
    if node.children[-1].type == "class_body":
        _read_unnamed_class(reader, node.children[-1], value)
    return value


def _nearest(entries: Sequence[Entry], site: Referrer) -> Sequence[Entry]:
    """Several modules of one build may each have a class of this name."""
    path = rules.nearest([each.path for each in entries], site.path)
    return [each for each in entries if each.path == path]


@cache
def _grammar() -> Grammar:
    return Grammar(tree_sitter_java.language())


LANGUAGE = SymbolRules(
    family="java",
    parse=lambda text, path: _grammar().parse(text),
    rules=_RULES,
    modules=_modules,
    same_package=lambda site, path: parent(path) == site.folder,
    choose=_nearest,
    has_overloads=True,
    library={
        **dict.fromkeys(("get", "getValue", "getOrDefault", "computeIfAbsent", "apply"), "last"),
        **dict.fromkeys(("remove", "next", "previous", "peek", "poll", "pop", "take"), "last"),
        **dict.fromkeys(("getFirst", "getLast", "removeFirst", "removeLast", "join"), "last"),
        **dict.fromkeys(("peekFirst", "peekLast", "pollFirst", "pollLast"), "last"),
        **dict.fromkeys(("orElse", "orElseGet", "orElseThrow", "getKey"), "first"),
        **dict.fromkeys(("iterator", "listIterator", "stream", "filter", "sorted"), "same"),
        **dict.fromkeys(("findFirst", "findAny", "subList", "distinct", "limit", "toList"), "same"),
        "keySet": "firsts",
        "values": "lasts",
        "entrySet": "pairs",
    },
)
