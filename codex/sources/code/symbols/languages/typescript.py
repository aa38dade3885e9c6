"""The definitions, scopes and expressions of TypeScript and JavaScript."""

from collections.abc import Sequence
from functools import partial

from tree_sitter import Node

from codex.sources.code.languages import component, language_of, typescript
from codex.sources.code.symbols import rules
from codex.sources.code.symbols.facts import UNKNOWN, Definition, Expression, Kind, Parameter
from codex.sources.code.symbols.language import SymbolRules
from codex.sources.code.symbols.languages import typescript_modules as modules
from codex.sources.code.symbols.languages import typescript_types as types
from codex.sources.code.symbols.reader import Reader

_RULES = rules.Rules(types.RULES | modules.RULES)
_RULES.add("identifier shorthand_property_identifier", rules.name())
_RULES.add("member_expression", rules.member("object", "property"))
_RULES.add("parenthesized_expression await_expression non_null_expression", rules.last_child)
_RULES.add("sequence_expression", rules.last_child)
_RULES.add("for_statement switch_body class_static_block", rules.block)
_RULES.add("comment string number regex property_identifier jsx_closing_element", rules.skip)
_RULES.add("this", lambda reader, node: reader.this)
_RULES.add("super", lambda reader, node: reader.bases(reader.scope.this))

_FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_HOISTED = ("function_declaration", "generator_function_declaration")
_LEAVING = ("return_statement", "throw_statement", "continue_statement", "break_statement")
_NAMES = ("identifier", "property_identifier", "private_property_identifier", "type_identifier")
_ABOUT_ITEMS = {"map", "forEach", "filter", "find", "findIndex", "findLast", "some", "every"}
_ABOUT_ITEMS |= {"flatMap", "sort"}
_WRAPPING = ("export_statement", "ambient_declaration", "expression_statement")
_RETURNS = "<returns>"
_MAX_NESTING = 12


def _define(
    reader: Reader,
    kind: Kind,
    name: Node | None,
    whole: Node,
    function: Node | None = None,
    *,
    called: str = "",
    has_members: bool = False,
) -> Definition | None:
    if name is None or not (called or name.type in _NAMES):
        return None
    while not reader.scope.is_local and whole.parent and whole.parent.type in _WRAPPING:
        whole = whole.parent
    text = called or reader.text(name)
    accessors = ("get", "set") if function and function.type.startswith("method") else ()
    return reader.define(
        kind,
        name,
        whole,
        doc="" if reader.scope.is_local else rules.comment_above(whole, ("decorator",)),
        parameters=_parameters(reader, function) if function else None,
        type_parameters=types.parameter_names(reader, function or name.parent or whole),
        called=called,
        id_name="<constructor>" if text == "constructor" else "",
        members=f"{reader.scope.space}::{text}" if has_members or function else "",
        is_property=any(each.type in accessors for each in function.children)
        if function
        else False,
    )


def _parameter_nodes(function: Node) -> list[Node]:
    if only := function.child_by_field_name("parameter"):
        return [only]
    listed = function.child_by_field_name("parameters")
    return [each for each in (listed.named_children if listed else ()) if not each.is_extra]


def _parameters(reader: Reader, function: Node) -> list[Parameter]:
    found = []
    for node in _parameter_nodes(function):
        pattern = node.child_by_field_name("pattern") or node
        is_rest = pattern.type == "rest_pattern"
        is_optional = node.type == "optional_parameter" or node.child_by_field_name("value")
        if pattern.type != "this":
            name = " ".join(reader.text(pattern)[:80].split()).removeprefix("...")
            found.append(Parameter(name, not (is_rest or is_optional), is_rest))
    return found


def _read_function(
    reader: Reader, node: Node, definition: Definition | None, given: Expression = UNKNOWN
) -> None:
    """`given` is a tuple of what its parameters are, where they do not say."""
    space = reader.scope.space
    with reader.block(definition):
        types.bind_parameters(reader, node)
        values = [
            _read_parameter(reader, parameter, reader.element(given, position))
            for position, parameter in enumerate(_parameter_nodes(node))
        ]
        if definition:
            is_constructor = definition.name == "constructor"
            types.offer_callbacks(reader, space if is_constructor else definition.space, values)
        declared = node.child_by_field_name("return_type")
        returns = reader.visit(declared)
        if definition:
            definition.value = returns
        reader.bind(_RETURNS)
        if body := node.child_by_field_name("body"):
            reader.later(partial(_read_body, reader, body, None if declared else definition))


def _read_parameter(reader: Reader, node: Node, given: Expression) -> Expression:
    pattern = node.child_by_field_name("pattern") or node
    declared = reader.field(node, "type")
    value = reader.first(declared or given, reader.field(node, "value"))
    for each in node.children:
        if each.type == "decorator":
            reader.visit(each)
        elif each.type in ("accessibility_modifier", "readonly") and reader.scope.this_space:
            reader.declare(reader.text(pattern), value, space=reader.scope.this_space)
    if pattern.type == "this":
        reader.scope.this, reader.scope.this_space = value, ""
    else:
        _bind(reader, pattern, value)
    return declared


def _read_body(reader: Reader, body: Node, inferred: Definition | None) -> None:
    returns = reader.scope.names[_RETURNS]
    value = reader.visit(body)
    if inferred:
        inferred.value = returns.value or value


def _bind(reader: Reader, pattern: Node | None, value: Expression, depth: int = 0) -> None:
    if pattern is None or depth > _MAX_NESTING:
        return
    kind = pattern.type
    if kind in ("identifier", "shorthand_property_identifier_pattern"):
        if kind != "identifier" and value:
            value = reader.member(value, pattern)
        reader.declare(reader.text(pattern), value)
    elif kind == "pair_pattern":
        key = pattern.child_by_field_name("key")
        inner = reader.member(value, key) if value and key and key.type in _NAMES else UNKNOWN
        _bind(reader, pattern.child_by_field_name("value"), inner, depth + 1)
    elif kind in ("assignment_pattern", "object_assignment_pattern"):
        reader.field(pattern, "right")
        _bind(reader, pattern.child_by_field_name("left"), value, depth + 1)
    elif kind == "array_pattern":
        for position, each in enumerate(pattern.named_children):
            item = reader.first(reader.element(value, position), reader.element(value))
            _bind(reader, each, item, depth + 1)
    elif kind in ("object_pattern", "rest_pattern"):
        for each in pattern.named_children:
            _bind(reader, each, value, depth + 1)
    else:
        reader.visit(pattern)


@_RULES.on("function_declaration generator_function_declaration function_signature")
@_RULES.on("method_definition method_signature abstract_method_signature")
def _named_function(reader: Reader, node: Node) -> None:
    name = node.child_by_field_name("name")
    is_constructor = (
        node.type == "function_declaration" and name and reader.text(name)[:1].isupper()
    )
    definition = _define(reader, "method", name, node, node)
    if name and name.type == "computed_property_name":
        reader.children(name)
    if definition and is_constructor:  # It may be a class in the old style.
        with reader.block():
            reader.scope.this, reader.scope.this_space = definition.itself, definition.space
            _read_function(reader, node, definition)
    else:
        _read_function(reader, node, definition)


@_RULES.on("arrow_function function_expression generator_function")
def _anonymous_function(reader: Reader, node: Node) -> None:
    with reader.block():
        if node.type != "arrow_function":
            reader.scope.this, reader.scope.this_space = UNKNOWN, ""
        if name := node.child_by_field_name("name"):
            reader.bind(reader.text(name))
        _read_function(reader, node, None)


@_RULES.on("class_declaration abstract_class_declaration interface_declaration class")
def _class(reader: Reader, node: Node, name: Node | None = None) -> Expression:
    definition = _define(reader, "type", name or node.child_by_field_name("name"), node)
    with reader.members(definition):
        if definition is None:
            reader.scope.this, reader.scope.this_space = UNKNOWN, ""
        types.bind_parameters(reader, node)
        for each in node.named_children:
            if each.type in ("class_heritage", "extends_type_clause"):
                for base in types.supertypes(reader, each):
                    reader.inherit(base)
            elif each.type in ("decorator", "class_body", "interface_body"):
                reader.children(each)
    return definition.itself if definition else UNKNOWN


@_RULES.on("type_alias_declaration")
def _type_alias(reader: Reader, node: Node) -> None:
    definition = _define(reader, "type", node.child_by_field_name("name"), node)
    with reader.block(definition):
        types.bind_parameters(reader, node)
        value = reader.field(node, "value")
    if definition:
        definition.value = value


@_RULES.on("enum_declaration")
def _enum(reader: Reader, node: Node) -> None:
    definition = _define(reader, "type", node.child_by_field_name("name"), node)
    body = node.child_by_field_name("body")
    with reader.members(definition, visible=True):
        for each in body.named_children if body else ():
            reader.declare(reader.text(each.child_by_field_name("name") or each))
            reader.field(each, "value")


@_RULES.on("internal_module module")
def _namespace(reader: Reader, node: Node) -> None:
    definition = _define(reader, "namespace", node.child_by_field_name("name"), node)
    with reader.members(definition, visible=True):
        reader.children(node.child_by_field_name("body"))


@_RULES.on("public_field_definition property_signature pair")
def _property(reader: Reader, node: Node) -> None:
    name = node.child_by_field_name("name") or node.child_by_field_name("key")
    value = node.child_by_field_name("value")
    for each in node.children:
        if each.type in ("decorator", "computed_property_name"):
            reader.children(each)
    declared = reader.field(node, "type")
    if value and value.type in _FUNCTIONS:
        _read_function(reader, value, _define(reader, "method", name, node, value))
    elif name:
        given = reader.visit(value)
        if name.type in _NAMES:
            reader.declare(reader.text(name), declared or given)


@_RULES.on("object")
def _object(reader: Reader, node: Node) -> None:
    """One that has no name, so that its members are no definitions."""
    for each in node.named_children:
        if each.type == "pair":
            key = each.child_by_field_name("key")
            if key and key.type == "computed_property_name":
                reader.visit(key)
            reader.field(each, "value")
        elif each.type == "method_definition":
            with reader.block():
                reader.scope.this, reader.scope.this_space = UNKNOWN, ""
                _read_function(reader, each, None)
        else:
            reader.visit(each)


def _read_members(reader: Reader, node: Node, definition: Definition) -> Expression:
    """An object that has a name, and so offers its functions as a class does."""
    with reader.members(definition):
        reader.scope.this, reader.scope.this_space = definition.itself, definition.space
        for each in node.named_children:
            value = reader.visit(each)
            if each.type == "shorthand_property_identifier":
                reader.alias(reader.text(each), value)
    return reader.space(definition.space)


@_RULES.on("lexical_declaration variable_declaration")
def _variables(reader: Reader, node: Node) -> None:
    declarators = [each for each in node.named_children if each.type == "variable_declarator"]
    for each in declarators:
        name, value = each.child_by_field_name("name"), each.child_by_field_name("value")
        if name is None or modules.binds_import(reader, name, value):
            continue
        if name.type == "identifier" and (
            not reader.scope.is_block or (value and value.type in _FUNCTIONS)
        ):
            whole = node if len(declarators) == 1 else each
            _define_value(reader, name, whole, value, each.child_by_field_name("type"))
        else:
            declared, given = reader.field(each, "type"), reader.visit(value)
            _bind(reader, name, declared or given)


def _define_value(
    reader: Reader,
    name: Node,
    whole: Node,
    value: Node | None,
    annotation: Node | None = None,
    called: str = "",
) -> Expression:
    """Define `name` as the function, class, object or other value that it is given."""
    kind = value.type if value else ""
    if value and kind == "class" and not called:
        return _class(reader, value, name)
    if value and kind in _FUNCTIONS:
        definition = _define(reader, "method", name, whole, value, called=called)
        with reader.within(definition):
            declared = reader.visit(annotation)
        _read_function(reader, value, definition, types.passed_by(reader, declared))
    else:
        definition = _define(
            reader, "term", name, whole, called=called, has_members=kind == "object"
        )
        with reader.within(definition):
            declared = reader.visit(annotation)
            if definition and value and kind == "object":
                given = _read_members(reader, value, definition)
            else:
                given = reader.visit(value)
        if definition:
            definition.value = declared or given
    return definition.itself if definition else UNKNOWN


@_RULES.on("export_statement")
def _export(reader: Reader, node: Node) -> None:
    first = len(reader.declared)
    value = node.child_by_field_name("value")
    is_default = any(each.type == "default" for each in node.children)
    if value and is_default and value.type != "identifier":
        keyword = next(each for each in node.children if each.type == "default")
        modules.export(
            reader, "default", _define_value(reader, keyword, node, value, called="default")
        )
    elif declaration := node.child_by_field_name("declaration"):
        reader.visit(declaration)
        space = reader.scope.space
        names = dict.fromkeys(each.name for each in reader.declared[first:] if each.space == space)
        for name in names:
            own = reader.select(reader.space(space), name)
            modules.export(reader, "default" if is_default else name, own)
        with reader.within(next((each.definition for each in reader.declared[first:]), None)):
            for each in node.children_by_field_name("decorator"):
                reader.children(each)
    else:
        modules.export_names(reader, node)


@_RULES.on("assignment_expression")
def _assignment(reader: Reader, node: Node) -> Expression:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if left is None or right is None:
        return rules.last_child(reader, node)
    is_short = left.type == "member_expression" and left.end_byte - left.start_byte < 200
    name = left.child_by_field_name("property") if is_short else None
    owner = reader.text(left).rpartition(".")[0] if name else ""
    if name and (owner, reader.text(name)) == ("module", "exports"):
        return _export_whole(reader, name, node, right)
    if name and owner in ("exports", "module.exports"):
        is_known = right.type in ("identifier", "member_expression", "assignment_expression")
        with reader.namespace(reader.path, reader.scope.visible):
            reader.scope.is_local = False
            value = reader.visit(right) if is_known else _define_value(reader, name, node, right)
        modules.export(reader, reader.text(name), value)
        return value
    if name and owner.endswith(".prototype") and right.type in _FUNCTIONS:
        return _add_method(reader, owner.removesuffix(".prototype"), name, node, right)
    value = reader.visit(right)
    local = reader.local(reader.text(left)) if left.type == "identifier" else None
    if local and not local.is_use:
        local.value = local.value or value
    elif not left.type.endswith("pattern"):
        reader.visit(left)
    is_untyped = language_of(reader.path).name != "typescript"
    if name and value and owner == "this" and is_untyped and reader.scope.this_space:
        reader.declare(reader.text(name), value, space=reader.scope.this_space)
    return value


def _export_whole(reader: Reader, name: Node, node: Node, right: Node) -> Expression:
    if right.type == "object":
        for each in right.named_children:
            key = each.child_by_field_name("key") or each.child_by_field_name("name") or each
            inner = each.child_by_field_name("value")
            if each.type == "method_definition":
                reader.visit(each)
                value = reader.lookup(reader.text(key))
            elif inner and inner.type in _FUNCTIONS:
                value = _define_value(reader, key, each, inner)
            elif each.type == "spread_element":
                modules.export_all(reader, rules.last_child(reader, each))
                continue
            else:
                value = reader.visit(inner or each)
            modules.export(reader, reader.text(key), value)
        return UNKNOWN
    own_name = right.child_by_field_name("name")
    if right.type in (*_FUNCTIONS, "class"):
        value = _define_value(
            reader, own_name or name, node, right, called="" if own_name else "default"
        )
    else:
        value = reader.visit(right)
    modules.export_whole(reader, value)
    return value


def _add_method(reader: Reader, owner: str, name: Node, node: Node, function: Node) -> Expression:
    with reader.namespace(f"{reader.scope.space}::{owner}", reader.scope.visible):
        scope = reader.scope
        scope.prefix += f"{owner}."
        scope.this, scope.this_space = reader.lookup(owner), scope.space
        return _define_value(reader, name, node, function)


@_RULES.on("call_expression new_expression")
def _call(reader: Reader, node: Node) -> Expression:
    if module := modules.required(reader, node):
        return module
    function = node.child_by_field_name("function") or node.child_by_field_name("constructor")
    listed = node.child_by_field_name("arguments")
    is_list = listed is not None and listed.type == "arguments"
    given = [each for each in listed.named_children if not each.is_extra] if listed else []
    count = len(given) if is_list and all(each.type != "spread_element" for each in given) else None
    receiver, word = UNKNOWN, ""
    if function and function.type == "member_expression":
        receiver, name = reader.field(function, "object"), function.child_by_field_name("property")
        callee, word = reader.member(receiver, name), reader.text(name) if name else ""
    else:
        callee = reader.visit(function)
    reader.call(callee, count)
    callee = reader.apply(callee, *reader.children(node.child_by_field_name("type_arguments")))
    item = (
        reader.element(receiver)
        if word in _ABOUT_ITEMS
        else receiver
        if word == "then"
        else UNKNOWN
    )
    for position, each in enumerate(given):
        if each.type == "arrow_function":
            passed = types.passed_to(reader, callee, position)
            _read_function(
                reader, each, None, reader.first(passed, item and reader.container("", item))
            )
        else:
            reader.visit(each)
    return callee if node.type == "new_expression" else reader.result(callee)


@_RULES.on("jsx_opening_element jsx_self_closing_element")
def _element(reader: Reader, node: Node) -> None:
    name = node.child_by_field_name("name")
    for each in node.named_children:
        if each != name:
            reader.visit(each)
        elif each.type != "identifier" or not reader.text(each)[:1].islower():
            reader.call(reader.visit(each))


@_RULES.on("statement_block")
def _block(reader: Reader, node: Node) -> None:
    with reader.block():
        for each in sorted(node.named_children, key=lambda each: each.type not in _HOISTED):
            reader.visit(each)


@_RULES.on("return_statement")
def _return(reader: Reader, node: Node) -> None:
    value = rules.last_child(reader, node)
    if value and (returns := reader.local(_RETURNS)):
        returns.value = reader.first(returns.value, value)


@_RULES.on("for_in_statement")
def _for(reader: Reader, node: Node) -> None:
    items = reader.field(node, "right")
    is_of = any(each.type == "of" for each in node.children)
    with reader.block():
        _bind(reader, node.child_by_field_name("left"), reader.element(items) if is_of else UNKNOWN)
        reader.field(node, "body")


@_RULES.on("catch_clause")
def _catch(reader: Reader, node: Node) -> None:
    with reader.block():
        _bind(reader, node.child_by_field_name("parameter"), reader.field(node, "type"))
        reader.field(node, "body")


@_RULES.on("if_statement ternary_expression")
def _if(reader: Reader, node: Node) -> Expression:
    condition, then = node.child_by_field_name("condition"), node.child_by_field_name("consequence")
    reader.visit(condition)
    otherwise = types.narrowed(reader, condition, holds=False)
    value = reader.union(
        _knowing(reader, types.narrowed(reader, condition, holds=True), then),
        _knowing(reader, otherwise, node.child_by_field_name("alternative")),
    )
    last = then.named_children[-1:] if then and then.type == "statement_block" else [then]
    if otherwise and last and last[0] and last[0].type in _LEAVING:
        for name, known in otherwise:
            reader.bind(name, known)
    return value


@_RULES.on("binary_expression")
def _binary(reader: Reader, node: Node) -> Expression:
    left, operator = node.child_by_field_name("left"), node.child_by_field_name("operator")
    word, first = operator.type if operator else "", reader.visit(left)
    known = types.narrowed(reader, left, holds=word == "&&") if word in ("&&", "||") else ()
    second = _knowing(reader, known, node.child_by_field_name("right"))
    return (
        reader.union(first, second) if word in ("||", "??") else second if word == "&&" else UNKNOWN
    )


def _knowing(
    reader: Reader, known: Sequence[tuple[str, Expression]], node: Node | None
) -> Expression:
    if not known:
        return reader.visit(node)
    with reader.block():
        for name, value in known:
            reader.bind(name, value)
        return reader.visit(node)


@_RULES.on("as_expression satisfies_expression type_assertion")
def _cast(reader: Reader, node: Node) -> Expression:
    values = reader.children(node) or [UNKNOWN]
    return values[-1] if node.type == "as_expression" else values[0]


@_RULES.on("subscript_expression")
def _subscript(reader: Reader, node: Node) -> Expression:
    owner = reader.field(node, "object")
    reader.field(node, "index")
    return reader.element(owner)


@_RULES.on("array")
def _array(reader: Reader, node: Node) -> Expression:
    item = next(filter(None, reader.children(node)), UNKNOWN)
    return item and reader.container("Array", item)


def _parse(text: str, path: str) -> Node:
    is_component = language_of(path).module_name == "component"
    return typescript.parse(component.split(text)[0] if is_component else text, path)[1]


LANGUAGE = SymbolRules(
    family="js",
    parse=_parse,
    rules=_RULES,
    modules=modules.spaces,
    links_files=False,
    constructors=frozenset({"constructor"}),
    library={
        **dict.fromkeys(("get", "pop", "shift", "at", "find", "findLast"), "last"),
        **dict.fromkeys(("filter", "slice", "concat", "sort", "reverse", "splice"), "same"),
        "keys": "firsts",
        "values": "lasts",
        "entries": "pairs",
    },
)
