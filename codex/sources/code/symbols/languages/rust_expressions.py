"""Rust's paths, types, patterns and expressions."""

from tree_sitter import Node

from codex.sources.code.symbols import rules
from codex.sources.code.symbols.facts import UNKNOWN, Expression, Want
from codex.sources.code.symbols.languages.rust_modules import CRATE, CRATES, OUTSIDE, SUPER
from codex.sources.code.symbols.reader import Reader

MODULE = "<module>"
"""Among a scope's names, the inline module that it lies in."""
WRAPPERS = rules.words(
    "Box Rc Arc Pin Cow Mutex RwLock RefCell Ref RefMut MutexGuard RwLockReadGuard "
    "RwLockWriteGuard ManuallyDrop LazyLock LazyCell Lazy"
)
_LIKE_THE_RECEIVER = rules.words(
    "clone to_owned borrow borrow_mut as_ref as_mut by_ref deref deref_mut into_owned"
)
_CONSTRUCTORS = rules.words("default from new from_iter clone")
_FALLIBLE_CONSTRUCTORS = frozenset(("try_from", "from_str"))
_ABOUT_ITEMS = rules.words(
    "map and_then filter filter_map flat_map for_each try_for_each find find_map any all position "
    "map_or map_or_else is_some_and is_ok_and is_none_or inspect retain take_while skip_while "
    "sort_by sort_by_key sort_unstable_by sort_unstable_by_key min_by_key max_by_key min_by max_by "
    "binary_search_by binary_search_by_key partition dedup_by_key map_while"
)
_FUTURES = ("Future", "BoxFuture", "LocalBoxFuture")
_PATHS = ("identifier", "scoped_identifier", "scoped_type_identifier")
_TRANSPARENT = ("ref_pattern", "mut_pattern", "reference_pattern", "or_pattern", "captured_pattern")
_MAX_PATTERN = 30

RULES = rules.Rules()
RULES.add("line_comment block_comment string_literal raw_string_literal lifetime", rules.skip)
RULES.add("attribute_item inner_attribute_item visibility_modifier label", rules.skip)
RULES.add("reference_type pointer_type bracketed_type parenthesized_expression", rules.last_child)
RULES.add("reference_expression unary_expression", rules.last_child)
RULES.add("unsafe_block async_block const_block else_clause type_cast_expression", rules.last_child)
RULES.add("abstract_type dynamic_type higher_ranked_trait_bound", rules.last_child)
RULES.add("bounded_type trait_bounds", rules.any_child)
RULES.add("type_binding", rules.only("type"))
RULES.add("field_expression", rules.member("value", "field", Want.TERM))
RULES.add("primitive_type", lambda reader, node: reader.container(reader.text(node)))
RULES.add("self", lambda reader, node: reader.lookup("self"))
RULES.add("crate", lambda reader, node: reader.module(CRATE))


def present(node: Node | None) -> list[Node]:
    return [
        each
        for each in (node.named_children if node else ())
        if not each.is_extra and each.type not in ("attribute_item", "lifetime")
    ]


def own_module(reader: Reader) -> Expression:
    found = reader.local(MODULE)
    return found.value if found else reader.space(reader.path)


def prefix(reader: Reader, node: Node | None, is_import: bool = False) -> Expression:
    """What stands before a `::`."""
    if node is None:
        return reader.module(CRATES)
    if node.type == "self":
        return own_module(reader)
    if node.type == "super":
        return reader.select(own_module(reader), SUPER, Want.TYPE)
    if node.type == "metavariable":
        return reader.module(CRATE) if node.text == b"$crate" else UNKNOWN
    if node.type not in _PATHS:
        return reader.visit(node)
    value = path(reader, node, Want.TYPE, is_import)
    if is_import and reader.uses:
        reader.uses[-1].role = "import"
    if node.type != "identifier" or not reader.text(node).islower():
        return value
    # In the edition of 2015 an import starts at the crate's root.
    rooted = is_import and reader.select(reader.module(CRATE), reader.text(node), Want.TYPE)
    return reader.first(value, rooted, reader.module(OUTSIDE))


def path(reader: Reader, node: Node, want: Want, is_import: bool = False) -> Expression:
    if node.child_count == 0:
        return reader.this if node.text == b"Self" else reader.name(node, want)
    owner = node.child_by_field_name("path")
    if owner and owner.child_count and node.end_byte - node.start_byte > 1000:
        return UNKNOWN  # No real path is this long, and each part takes a level of the stack.
    return reader.member(prefix(reader, owner, is_import), node.child_by_field_name("name"), want)


RULES.add("identifier scoped_identifier", lambda reader, node: path(reader, node, Want.VALUE))
RULES.add("type_identifier scoped_type_identifier", lambda r, node: path(r, node, Want.TYPE))


@RULES.on("generic_type generic_type_with_turbofish generic_function")
def _generic(reader: Reader, node: Node) -> Expression:
    generic = node.children[0]
    value = prefix(reader, generic) if "type" in node.type else reader.visit(generic)
    arguments = _type_arguments(reader, node)
    if arguments and reader.text(generic.child_by_field_name("name") or generic) in _FUTURES:
        return arguments[-1]
    return reader.apply(value, *arguments)


@RULES.on("await_expression")
def _await(reader: Reader, node: Node) -> Expression:
    """A future stands for what it gives."""
    value = rules.last_child(reader, node)
    return reader.first(value, value and reader.select(value, "Output", Want.TYPE))


def _type_arguments(reader: Reader, node: Node) -> list[Expression]:
    return [reader.visit(each) for each in present(node.child_by_field_name("type_arguments"))]


@RULES.on("qualified_type")
def _as_trait(reader: Reader, node: Node) -> Expression:
    return reader.first(*reader.children(node))


@RULES.on("tuple_type tuple_expression")
def _tuple(reader: Reader, node: Node) -> Expression:
    values = reader.children(node)
    return reader.container("", *values) if any(values) else UNKNOWN


@RULES.on("array_type array_expression")
def _array(reader: Reader, node: Node) -> Expression:
    return _holding(reader, (reader.children(node) or [UNKNOWN])[0])


def _holding(reader: Reader, item: Expression, name: str = "") -> Expression:
    return item and reader.container(name, item)


@RULES.on("function_type")
def _function_type(reader: Reader, node: Node) -> Expression:
    """A value of a function's type stands for what it returns."""
    reader.field(node, "parameters")
    return reader.field(node, "return_type")


def takes(name: str, position: int) -> str:
    """The name of the entry with the arguments of a function's closure."""
    return f"{name}/{position}"


def field_of(variant: str, name: str | int) -> str:
    return f"{variant}.{name}"


def bind(reader: Reader, pattern: Node | None, value: Expression, depth: int = 0) -> None:
    if pattern is None or depth > _MAX_PATTERN:
        return
    parts = present(pattern)
    match pattern.type:
        case "identifier" if reader.text(pattern)[:1].isupper():
            reader.visit(pattern)
        case "identifier" | "shorthand_field_identifier" | "self":
            reader.bind(reader.text(pattern), value)
        case "tuple_pattern":
            for position, each in enumerate(_positions(pattern)):
                bind(reader, each, reader.element(value, position), depth + 1)
        case "slice_pattern":
            for each in parts:
                bind(reader, each, reader.element(value), depth + 1)
        case "tuple_struct_pattern" | "struct_pattern":
            _bind_fields(reader, pattern, value, depth + 1)
        case kind if kind in _TRANSPARENT:
            for each in parts:
                bind(reader, each, value, depth + 1)
        case _:
            reader.visit(pattern)


def _positions(pattern: Node) -> list[Node]:
    return [each for each in pattern.children if each.type == "_" or each.is_named]


def _bind_fields(reader: Reader, pattern: Node, value: Expression, depth: int) -> None:
    kind, *fields = [each for each in _positions(pattern) if not each.is_extra]
    variant = reader.text(kind).rpartition("::")[2]
    made = _constructor(reader, kind)
    for position, each in enumerate(fields):
        named = each.child_by_field_name("name") if each.type == "field_pattern" else None
        name = reader.text(named) if named else str(position)
        inner = reader.first(
            reader.select(reader.first(value, made), field_of(variant, name)),
            reader.select(made, name, Want.TERM),
        )
        if kind.type == "identifier" and variant in ("Some", "Ok", "Err"):
            inner = reader.element(value, int(variant == "Err"))
        bind(reader, each.child_by_field_name("pattern") or named or each, inner, depth)


def _constructor(reader: Reader, node: Node) -> Expression:
    """A struct, or a variant of an enum."""
    is_path = node.type in (*_PATHS, "type_identifier")
    return path(reader, node, Want.VALUE) if is_path else reader.visit(node)


@RULES.on("struct_expression")
def _struct(reader: Reader, node: Node) -> Expression:
    value = reader.call(_constructor(reader, node.children[0]))
    reader.field(node, "body")
    return value


@RULES.on("let_declaration let_condition parameter")
def _let(reader: Reader, node: Node) -> None:
    declared, given = reader.field(node, "type"), reader.field(node, "value")
    reader.field(node, "alternative")
    bind(reader, node.child_by_field_name("pattern"), reader.first(declared, given))


@RULES.on("if_expression while_expression")
def _if(reader: Reader, node: Node) -> Expression:
    with reader.block():
        reader.field(node, "condition")
        value = reader.field(node, "consequence") or reader.field(node, "body")
    return reader.first(value, reader.field(node, "alternative"))


@RULES.on("match_expression")
def _match(reader: Reader, node: Node) -> Expression:
    value, results = reader.field(node, "value"), []
    for arm in present(node.child_by_field_name("body")):
        pattern = arm.child_by_field_name("pattern")
        if pattern is None or not pattern.child_count:
            reader.visit(arm)
            continue
        with reader.block():
            bind(reader, pattern.children[0], value)
            reader.field(pattern, "condition")
            results.append(reader.field(arm, "value"))
    return reader.first(*[each for each in results if each][:3])


def _item(reader: Reader, collection: Expression) -> Expression:
    given = collection and reader.result(reader.select(collection, "next", Want.CALLABLE))
    return reader.first(reader.element(given, 0), reader.element(collection))


def _bind_item(reader: Reader, pattern: Node | None, item: Expression, of: Expression) -> None:
    """The items of a map are pairs of its type arguments."""
    if pattern and pattern.type == "tuple_pattern" and of:
        count = len(_positions(pattern))
        parts = [
            reader.first(reader.element(item, at), reader.element(of, at)) for at in range(count)
        ]
        item = reader.container("", *parts)
    bind(reader, pattern, item)


@RULES.on("for_expression")
def _for(reader: Reader, node: Node) -> None:
    collection = reader.field(node, "value")
    with reader.block():
        item = _item(reader, collection)
        _bind_item(reader, node.child_by_field_name("pattern"), item, collection)
        reader.field(node, "body")


@RULES.on("closure_expression")
def _closure(
    reader: Reader, node: Node, arguments: Expression = UNKNOWN, item: Expression = UNKNOWN
) -> Expression:
    listed = node.child_by_field_name("parameters")
    with reader.block():
        for position, each in enumerate(_positions(listed) if listed else ()):
            if each.type == "parameter":
                reader.visit(each)
            else:
                bind(reader, each, reader.first(reader.element(arguments, position), item))
        return reader.first(reader.field(node, "return_type"), reader.field(node, "body"))


@RULES.on("try_expression")
def _try(reader: Reader, node: Node) -> Expression:
    return reader.element(rules.last_child(reader, node), 0)


@RULES.on("index_expression")
def _index(reader: Reader, node: Node) -> Expression:
    value = (reader.children(node) or [UNKNOWN])[0]
    if node.named_children[-1].type == "range_expression":
        return value
    indexed = value and reader.result(reader.select(value, "index", Want.CALLABLE))
    return reader.first(indexed, reader.element(value))


@RULES.on("binary_expression")
def _binary(reader: Reader, node: Node) -> Expression:
    return (reader.children(node) or [UNKNOWN])[0]


@RULES.on("call_expression")
def _call(reader: Reader, node: Node) -> Expression:
    whole, given = node.children[0], present(node.child_by_field_name("arguments"))
    function = whole.children[0] if whole.type == "generic_function" else whole
    is_method = function.type == "field_expression"
    name = function.child_by_field_name("field" if is_method else "name") or function
    word = "" if name.child_count else reader.text(name)
    if is_method:
        owner = reader.field(function, "value")
        callee = reader.member(owner, name, Want.CALLABLE)
    elif function.type == "scoped_identifier":
        owner = prefix(reader, function.child_by_field_name("path"))
        callee = reader.member(owner, name, Want.VALUE)
    else:
        owner, callee = reader.scope.visible, reader.visit(function)
    # `Type::method(receiver)` passes one more than the method's parameters.
    is_counted = function.type != "scoped_identifier" or not _is_type(function)
    result = reader.call(callee, len(given) if is_counted or not given else None)
    if types := _type_arguments(reader, whole):
        result = reader.result(reader.apply(callee, *types))
    item = reader.element(owner, 0) if is_method and word in _ABOUT_ITEMS else UNKNOWN
    if is_method and word in ("map_err", "unwrap_or_else", "or_else"):
        item = reader.element(owner, 1)
    values = [
        _closure(reader, each, owner and reader.select(owner, takes(word, position)), item)
        if each.type == "closure_expression" and node.end_byte - node.start_byte < 20_000
        else reader.visit(each)
        for position, each in enumerate(given)
    ]
    last = values[-1] if values else UNKNOWN
    if is_method:
        return reader.first(result, _of_library_method(reader, word, owner, last, types))
    return reader.first(result, _of_library_function(reader, function, word, owner, last))


def _is_type(function: Node) -> bool:
    owner = function.child_by_field_name("path")
    return not (owner and Reader.text(owner).rpartition("::")[2].islower())


def _of_library_method(
    reader: Reader, word: str, owner: Expression, last: Expression, types: list[Expression]
) -> Expression:
    """What the standard library's or a derived method gives, where its arguments decide that."""
    if word in _LIKE_THE_RECEIVER:
        return owner
    if word in ("map", "then", "then_some"):
        return _holding(reader, reader.result(last))
    if word in ("and_then", "filter_map", "flat_map", "find_map", "map_or", "unwrap_or_else"):
        return reader.result(last)
    if word == "enumerate":
        return owner and _holding(reader, reader.container("", UNKNOWN, _item(reader, owner)))
    if word == "zip":
        return _holding(reader, reader.container("", _item(reader, owner), _item(reader, last)))
    if word in ("parse", "downcast_ref", "downcast") and types:
        return _holding(reader, types[0])
    return types[0] if word == "collect" and types else UNKNOWN


def _of_library_function(
    reader: Reader, function: Node, word: str, owner: Expression, last: Expression
) -> Expression:
    if word in ("Some", "Ok"):
        return _holding(reader, last)
    holder = function.child_by_field_name("path")
    if holder is None:
        return UNKNOWN
    if (name := reader.text(holder).rpartition("::")[2]) in WRAPPERS:
        return last if word == "clone" else _holding(reader, last, name)
    if word in _FALLIBLE_CONSTRUCTORS:
        return _holding(reader, owner)
    return owner if word in _CONSTRUCTORS else UNKNOWN
