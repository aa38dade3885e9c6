"""TypeScript's types, and the conditions that narrow them."""

from collections.abc import Iterator

from tree_sitter import Node

from codex.sources.code.symbols import rules
from codex.sources.code.symbols.facts import UNKNOWN, Expression, Want
from codex.sources.code.symbols.reader import Reader

RULES = rules.Rules()
RULES.add("type_identifier", rules.name(Want.TYPE))
RULES.add("nested_type_identifier", rules.member("module", "name", Want.TYPE))
RULES.add("nested_identifier", rules.member("object", "property"))
RULES.add("type_annotation opting_type_annotation type_predicate_annotation", rules.last_child)
RULES.add("parenthesized_type readonly_type type_query constraint default_type", rules.last_child)
RULES.add("optional_type type_arguments", rules.last_child)
RULES.add("union_type intersection_type", rules.any_child)
RULES.add("predefined_type literal_type", rules.skip)
RULES.add("this_type", lambda reader, node: reader.this)

_SAME_AS_ARGUMENT = {"Promise", "Awaited", "Partial", "Required", "Readonly", "NonNullable"}
_SAME_AS_ARGUMENT |= {"Omit", "Pick", "Exclude", "InstanceType"}
_NARROWS_TO, _TAKES, _PASSES = "<is>", "<takes>", "<passes>"
_MAX_CONDITION = 8


def _listed(node: Node) -> list[Node]:
    listed = node.child_by_field_name("type_parameters")
    return [each for each in listed.named_children if not each.is_extra] if listed else []


def parameter_names(reader: Reader, node: Node) -> list[str]:
    return [reader.text(each.child_by_field_name("name") or each) for each in _listed(node)]


def bind_parameters(reader: Reader, node: Node) -> None:
    for each in _listed(node):
        name = reader.text(each.child_by_field_name("name") or each)
        reader.bind(name, UNKNOWN, "type")
        bound = reader.first(reader.field(each, "constraint"), reader.field(each, "value"))
        reader.bind(name, reader.parameter(name, bound), "type")


def supertypes(reader: Reader, heritage: Node) -> Iterator[Expression]:
    for clause in heritage.named_children:
        if clause.type == "extends_clause":
            base = reader.field(clause, "value")
            yield reader.apply(base, *reader.children(clause.child_by_field_name("type_arguments")))
        elif clause.type == "implements_clause":
            yield from reader.children(clause)
        else:
            yield reader.visit(clause)


@RULES.on("generic_type")
def _generic(reader: Reader, node: Node) -> Expression:
    name = node.child_by_field_name("name")
    generic, word = reader.visit(name), reader.text(name) if name else ""
    arguments = reader.children(node.child_by_field_name("type_arguments"))
    if arguments and word == "ReturnType":
        return reader.result(arguments[0])
    if arguments and word in _SAME_AS_ARGUMENT:
        return arguments[0]
    return reader.apply(generic, *(arguments[:1] if word.endswith("Generator") else arguments))


@RULES.on("array_type tuple_type")
def _array(reader: Reader, node: Node) -> Expression:
    items = reader.children(node)
    return reader.container("Array", *items) if any(items) else UNKNOWN


@RULES.on("lookup_type")
def _lookup(reader: Reader, node: Node) -> Expression:
    owner, *_ = reader.children(node) or [UNKNOWN]
    key = node.named_children[-1] if node.named_child_count else node
    if key.type == "literal_type":
        return reader.select(owner, reader.text(key).strip("'\""))
    return reader.element(owner)


@RULES.on("conditional_type")
def _conditional(reader: Reader, node: Node) -> Expression:
    with reader.block():
        return reader.union(*reader.children(node)[2:])


@RULES.on("infer_type mapped_type_clause")
def _introduced(reader: Reader, node: Node) -> None:
    name, *rest = node.named_children or [node]
    reader.bind(reader.text(name), UNKNOWN, "type")
    for each in rest:
        reader.visit(each)


@RULES.on("function_type constructor_type call_signature construct_signature")
def _function(reader: Reader, node: Node) -> Expression:
    """To call a value of this type gives what it returns, so it may stand for that."""
    with reader.block():
        bind_parameters(reader, node)
        listed = node.child_by_field_name("parameters")
        values = reader.children(listed)
        returns = reader.field(node, "return_type") or reader.field(node, "type")
    if listed and listed.named_child_count and listed.named_children[0].children[:1]:
        values = values[listed.named_children[0].children[0].type == "this" :]
    if not any(values) or node.type != "function_type":
        return returns
    space = rules.unnamed_space(reader, node)
    reader.declare(_PASSES, reader.container("", *values), space=space)
    return reader.union(returns, reader.space(space))


def offer_callbacks(reader: Reader, space: str, parameters: list[Expression]) -> None:
    """Lets `passed_to` tell what a function or class passes to the callbacks that it takes."""
    if any(parameters):
        reader.declare(_TAKES, reader.container("", *parameters), space=space)


def passed_to(reader: Reader, callee: Expression, position: int) -> Expression:
    """The parameters of a callback that is the argument at this position, as a tuple."""
    return passed_by(reader, reader.element(reader.select(callee, _TAKES), position))


def passed_by(reader: Reader, function_type: Expression) -> Expression:
    return function_type and reader.select(function_type, _PASSES)


RULES.add("required_parameter optional_parameter", rules.only("type"))


@RULES.on("index_signature")
def _index(reader: Reader, node: Node) -> None:
    with reader.block():
        values = [reader.visit(each) for each in node.named_children if each.type != "identifier"]
    if values and values[-1] and not reader.scope.is_block:
        reader.inherit(reader.container("Record", values[-1]))


@RULES.on("object_type")
def _object(reader: Reader, node: Node) -> Expression:
    space = rules.unnamed_space(reader, node)
    with reader.block():
        for each in node.named_children:
            name = each.child_by_field_name("name")
            if name is None or each.type == "index_signature":
                reader.visit(each)
                continue
            is_method = each.type == "method_signature"
            if value := _function(reader, each) if is_method else reader.field(each, "type"):
                reader.declare(reader.text(name), value, space=space)
    return reader.space(space)


@RULES.on("type_predicate")
def _predicate(reader: Reader, node: Node) -> Expression:
    space = rules.unnamed_space(reader, node)
    reader.declare(_NARROWS_TO, reader.field(node, "type"), space=space)
    return reader.space(space)


RULES.add("asserts", lambda reader, node: reader.visit(node.named_child(0)) and UNKNOWN)


def narrowed(
    reader: Reader, condition: Node | None, holds: bool, depth: int = 0
) -> list[tuple[str, Expression]]:
    """The locals whose type is better known once `condition` holds, or once it fails."""
    if condition is None or depth > _MAX_CONDITION:
        return []
    kind, field = condition.type, condition.child_by_field_name
    operator = each.type if (each := field("operator")) else ""
    if kind == "parenthesized_expression" or operator == "!":
        inner = condition.named_children[-1] if condition.named_child_count else None
        return narrowed(reader, inner, holds != (operator == "!"), depth + 1)
    if operator == ("&&" if holds else "||"):
        sides = (field("left"), field("right"))
        return [found for side in sides for found in narrowed(reader, side, holds, depth + 1)]
    if not holds:
        return []
    if operator == "instanceof":
        variable, test = field("left"), field("right")
    elif kind == "call_expression" and (listed := field("arguments")) and listed.named_child_count:
        variable, test = listed.named_child(0), field("function")
    else:
        return []
    if not (variable and test and variable.type == test.type == "identifier"):
        return []
    local, value = reader.local(name := reader.text(variable)), reader.lookup(reader.text(test))
    if local is None or local.is_use:
        return []
    if not operator:
        value = reader.select(reader.result(value), _NARROWS_TO)
    return [(name, reader.first(value, local.value))]
