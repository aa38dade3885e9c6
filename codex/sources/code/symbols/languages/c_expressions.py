"""The names, types and expressions of C and C++."""

from tree_sitter import Node

from codex.sources.code.symbols import rules
from codex.sources.code.symbols.facts import UNKNOWN, Expression, Want
from codex.sources.code.symbols.languages.c_declarators import bare, qualified, spelled
from codex.sources.code.symbols.reader import Reader

GLOBAL = "/c"
"""The space of the global namespace, which every file shares."""

RULES = rules.Rules()
RULES.add("identifier", rules.name())
RULES.add("type_identifier namespace_identifier", rules.name(Want.TYPE))
RULES.add("this", lambda reader, node: reader.this)
RULES.add("parenthesized_expression dependent_type decltype comma_expression", rules.last_child)
RULES.add("trailing_return_type update_expression co_await_expression", rules.last_child)
RULES.add("compound_statement if_statement for_statement while_statement", rules.block)
RULES.add("switch_statement", rules.block)
RULES.add("comment string_literal raw_string_literal char_literal preproc_call", rules.skip)
RULES.add("attribute_specifier attribute_declaration preproc_defined", rules.skip)

_CASTS = frozenset(("static_cast", "dynamic_cast", "reinterpret_cast", "const_cast"))
_MAKERS = frozenset(("make_unique", "make_shared", "static_pointer_cast", "dynamic_pointer_cast"))
_OF_THE_POINTER = frozenset(("get", "reset", "release", "swap", "lock", "value", "emplace"))
UNWRAPPED = "<unwrapped>"


def _with_arguments(reader: Reader, value: Expression, name: Node) -> Expression:
    listed = name.child_by_field_name("arguments")
    return reader.apply(value, *reader.children(listed)) if listed else value


def scope_of(reader: Reader, scopes: list[Node | None]) -> Expression:
    owner = UNKNOWN
    for at, each in enumerate(scopes):
        if each is None:
            owner = reader.space(GLOBAL)
        elif at:
            owner = _with_arguments(reader, reader.member(owner, bare(each), Want.TYPE), each)
        else:
            owner = reader.module("std") if each.text == b"std" else reader.visit(each)
    return owner


def _named(reader: Reader, node: Node, want: Want, count: int = -1) -> tuple[Expression, Node]:
    """Uses a name that may be qualified or a member. Its template arguments are left to read."""
    if node.type == "field_expression" and (field := node.child_by_field_name("field")):
        owner = _receiver(reader, node, field)
        scopes, name = qualified(field)
        owner = scope_of(reader, scopes) or owner
        want = Want.VALUE if want == Want.ANY else want
        if want == Want.CALLABLE and reader.path.endswith(".c"):
            want = Want.TERM
    else:
        scopes, name = qualified(node)
        if not scopes:
            local = reader.local(spelled(name))
            is_variable = want == Want.CALLABLE and local is not None
            return reader.name(bare(name), Want.ANY if is_variable else want, count), name
        owner = scope_of(reader, scopes)
    text = spelled(name)
    return reader.use(reader.select(owner, text, want, count), name, text), name


def _receiver(reader: Reader, node: Node, field: Node) -> Expression:
    owner = reader.field(node, "argument")
    if not owner or reader.path.endswith(".c"):
        return owner
    if any(each.type == "->" for each in node.children):
        return reader.first(owner, _operator(reader, owner, "->"))
    if spelled(field) in _OF_THE_POINTER:
        return reader.first(reader.select(owner, UNWRAPPED), owner)
    return owner


def _operator(reader: Reader, operand: Expression, sign: str) -> Expression:
    return operand and reader.result(reader.select(operand, f"operator{sign}"))


@RULES.on("qualified_identifier template_type template_function field_expression")
def _name(reader: Reader, node: Node) -> Expression:
    is_type = bare(qualified(node)[1]).type == "type_identifier"
    value, name = _named(reader, node, Want.TYPE if is_type else Want.ANY)
    return _with_arguments(reader, value, name)


def arguments_of(listed: Node | None) -> list[Node]:
    return [each for each in listed.named_children if not each.is_extra] if listed else []


def _count(listed: Node | None) -> int | None:
    given = arguments_of(listed)
    is_open = any(each.type == "parameter_pack_expansion" for each in given)
    return None if is_open or (listed and listed.has_error) else len(given)


@RULES.on("call_expression")
def _call(reader: Reader, node: Node) -> Expression:
    function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    names = ("identifier", "qualified_identifier", "template_function", "field_expression")
    if function is None or function.type not in names:
        result = reader.call(reader.visit(function), _count(listed))
        reader.children(listed)
        return result
    count = _count(listed)
    callee, name = _named(reader, function, Want.CALLABLE, -1 if count is None else count)
    result = reader.call(callee, count)
    types = reader.children(name.child_by_field_name("arguments"))
    values, word = reader.children(listed), spelled(name)
    if types and word in _CASTS:
        return types[0]
    if types and word in _MAKERS:
        return reader.container("unique_ptr", types[0])
    if word in ("move", "forward") and len(values) == 1 and function.type != "field_expression":
        return values[0]
    return reader.result(reader.apply(callee, *types)) if types else result


def construct(reader: Reader, value: Expression, kind: Node | None, listed: Node | None) -> None:
    """A constructor is often in another file than its class, so it is called besides."""
    name = bare(qualified(kind)[1]) if kind else None
    if value and name and name.type == "type_identifier" and not reader.path.endswith(".c"):
        reader.call(value, _count(listed))
        if not (kind and reader.text(kind).startswith("std::")):
            reader.call(reader.member(value, name, Want.CALLABLE, len(arguments_of(listed))))


@RULES.on("new_expression")
def _new(reader: Reader, node: Node) -> Expression:
    kind, listed = node.child_by_field_name("type"), node.child_by_field_name("arguments")
    value = reader.visit(kind)
    construct(reader, value, kind, listed)
    for each in node.named_children:
        if each != kind:
            reader.visit(each)
    return value


@RULES.on("type_descriptor cast_expression compound_literal_expression")
def _typed(reader: Reader, node: Node) -> Expression:
    value = reader.field(node, "type")
    reader.field(node, "declarator")
    reader.field(node, "value")
    return value


@RULES.on("assignment_expression binary_expression")
def _left(reader: Reader, node: Node) -> Expression:
    value = reader.field(node, "left")
    reader.field(node, "right")
    return value


@RULES.on("conditional_expression")
def _conditional(reader: Reader, node: Node) -> Expression:
    return reader.first(*reader.children(node)[1:])


@RULES.on("pointer_expression")
def _pointer(reader: Reader, node: Node) -> Expression:
    value = reader.field(node, "argument")
    if node.children[0].type == "&" or reader.path.endswith(".c"):
        return value
    return reader.first(value, _operator(reader, value, "*"))


@RULES.on("subscript_expression")
def _subscript(reader: Reader, node: Node) -> Expression:
    value = (reader.children(node) or [UNKNOWN])[0]
    return reader.first(_operator(reader, value, "[]"), value)


def item_of(reader: Reader, collection: Expression) -> Expression:
    """The collection itself comes last, since it has the `first` and `second` of a map's items."""
    start = collection and reader.result(reader.select(collection, "begin"))
    return reader.first(_operator(reader, start, "*"), collection)


@RULES.on("field_initializer")
def _initializer(reader: Reader, node: Node) -> None:
    name, *rest = node.named_children
    if name.type == "field_identifier":
        reader.name(name)
    else:
        reader.visit(name)
    for each in rest:
        reader.visit(each)


@RULES.on("lambda_capture_initializer")
def _capture(reader: Reader, node: Node) -> None:
    if name := node.child_by_field_name("left"):
        reader.bind(reader.text(name), reader.field(node, "right"))
