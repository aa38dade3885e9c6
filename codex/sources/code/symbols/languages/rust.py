"""Rust's items, imports and macros."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal
from weakref import WeakKeyDictionary

import tree_sitter_rust
from tree_sitter import Language, Node, Parser, Range

from codex.sources.code.mentions import Referrer
from codex.sources.code.symbols import rules
from codex.sources.code.symbols.facts import (
    UNKNOWN,
    Definition,
    Entry,
    Expression,
    Kind,
    Parameter,
    Want,
)
from codex.sources.code.symbols.language import SymbolRules
from codex.sources.code.symbols.languages import rust_modules as modules
from codex.sources.code.symbols.languages.rust_expressions import (
    MODULE,
    RULES,
    WRAPPERS,
    field_of,
    own_module,
    prefix,
    present,
    takes,
)
from codex.sources.code.symbols.reader import Reader
from codex.sources.code.syntax import enclosing

_RULES = rules.Rules(RULES)
_PATH_ATTRIBUTE = re.compile(r'#\[\s*path\s*=\s*r?#*"([^"]*)"')
_QUOTING = rules.words("quote quote_spanned parse_quote parse_quote_spanned stringify cfg")
_MAX_NESTING = 20
_MAX_REREADS = 6


@_RULES.on("source_file ERROR")
def _file(reader: Reader, node: Node) -> None:
    if not reader.local(MODULE):
        _enter_module(reader, reader.module(modules.SUPER))
    reader.children(node)


def _enter_module(reader: Reader, above: Expression) -> None:
    """It sees nothing of the modules around it."""
    scope = reader.scope
    scope.visible = reader.first(reader.space(scope.space), reader.module(modules.CRATES))
    reader.bind(MODULE, reader.space(scope.space))
    reader.alias(modules.SUPER, above, is_private=True)


def _attributes(reader: Reader, node: Node) -> str:
    found, earlier = [], node.prev_sibling
    while earlier and earlier.type.endswith(("attribute_item", "comment")):
        found += [] if earlier.is_extra else [reader.text(earlier)]
        earlier = earlier.prev_sibling
    return " ".join(found)


def _define(
    reader: Reader, kind: Kind, node: Node, parameters: list[Parameter] | None = None
) -> Definition | None:
    return reader.define(
        kind,
        node.child_by_field_name("name"),
        node,
        doc=rules.comment_above(node, ("attribute_item",)),
        parameters=parameters,
        type_parameters=list(_bounds(reader, node, with_clause=False)),
    )


@_RULES.on("mod_item")
def _module(reader: Reader, node: Node) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if reader.scope.space.count("::") > _MAX_NESTING:
        return
    if name and body:
        above = own_module(reader)
        with reader.members(_define(reader, "namespace", node), named=False):
            _enter_module(reader, above)
            reader.children(body)
    elif name:
        written = _PATH_ATTRIBUTE.search(_attributes(reader, node))
        space, word = reader.scope.space, reader.text(name).removeprefix("r#")
        candidates = modules.child(space, reader.path, word, written[1] if written else None)
        reader.offers += modules.offers(space, reader.path, candidates)
        reader.depend(json.dumps(candidates), node)
        reader.alias(reader.text(name), reader.module(json.dumps(candidates)))


@_RULES.on("extern_crate_declaration")
def _extern_crate(reader: Reader, node: Node) -> None:
    if name := node.child_by_field_name("name"):
        crate = reader.select(reader.module(modules.CRATES), reader.text(name), Want.TYPE)
        value = reader.module(modules.CRATE) if name.text == b"self" else crate
        reader.alias(reader.text(node.child_by_field_name("alias") or name), value)


@_RULES.on("use_declaration")
def _use(reader: Reader, node: Node) -> None:
    _import(reader, node.child_by_field_name("argument"), [], 0)


def _segments(node: Node | None) -> list[Node | None]:
    """A leading `::` is None."""
    found: list[Node | None] = []
    while node and node.type == "scoped_identifier":
        found.append(node.child_by_field_name("name"))
        node = node.child_by_field_name("path")
    return [node, *reversed(found)]


def _import(reader: Reader, tree: Node | None, before: list[Node | None], depth: int) -> None:
    if tree is None or depth > _MAX_NESTING:
        return
    head = tree.child_by_field_name("path")
    if tree.type == "use_list":
        for each in present(tree):
            _import(reader, each, before, depth + 1)
    elif tree.type == "scoped_use_list":
        _import(reader, tree.child_by_field_name("list"), before + _segments(head), depth + 1)
    elif tree.type == "use_wildcard":
        segments = before + (_segments(present(tree)[0]) if present(tree) else [])
        reader.wildcard(_imported(reader, segments, Want.TYPE))
    else:
        alias = tree.child_by_field_name("alias")
        segments, want = before + _segments(head if alias else tree), Want.ANY
        if len(segments) > 1 and segments[-1] and segments[-1].type == "self":
            segments, want = segments[:-1], Want.TYPE
        value = _imported(reader, segments, want)
        if name := alias or segments[-1]:
            reader.alias(reader.text(name), value)


def _imported(reader: Reader, segments: list[Node | None], want: Want) -> Expression:
    first, *rest = segments or [None]
    if first and first.type == "identifier" and not rest and want == Want.ANY:
        word = reader.text(first)
        return reader.union(reader.lookup(word), reader.select(reader.space(modules.MACROS), word))
    value = prefix(reader, first, is_import=True)
    for at, each in enumerate(filter(None, rest), 1):
        value = reader.imported(value, each, want if at == len(rest) else Want.TYPE)
    return value


@_RULES.on("block")
def _block(reader: Reader, node: Node) -> Expression:
    """Its imports and functions are visible from its start."""
    inner = present(node)
    early = [each for each in inner if each.type == "use_declaration"]
    with reader.block():
        scope = reader.scope
        if any(each.type.endswith("_item") for each in inner):
            scope.visible = reader.first(reader.space(scope.space), scope.visible)
        value = UNKNOWN
        for each in early + [each for each in inner if each.type != "use_declaration"]:
            is_value = each.type == "expression_statement" and each.child_count == 1
            value = reader.visit(each.children[0] if is_value else each)
        return value


def _bounds(reader: Reader, node: Node, with_clause: bool = True) -> dict[str, list[Node]]:
    """Of each type parameter, and of whatever else the `where` clause names."""
    found: dict[str, list[Node]] = {}
    listed = present(node.child_by_field_name("type_parameters"))
    for clause in node.children if with_clause else ():
        listed += present(clause) if clause.type == "where_clause" else []
    for each in listed:
        name = each.child_by_field_name("name") or each.child_by_field_name("left")
        if name and name.type != "lifetime":
            bounds = present(each.child_by_field_name("bounds"))
            found.setdefault(reader.text(name), []).extend(bounds)
    return found


def _bind_generics(reader: Reader, node: Node) -> None:
    bounds, own = _bounds(reader, node), _bounds(reader, node, with_clause=False)
    for name in own:
        reader.bind(name, reader.parameter(name), "type")
    for name, listed in bounds.items():
        earlier = reader.local(name) if name not in own else None
        bound = reader.union(*map(reader.visit, listed))
        if name in own or earlier:
            bound = reader.union(bound, earlier.value if earlier else UNKNOWN)
            reader.bind(name, reader.parameter(name, bound), "type")
    for each in present(node.child_by_field_name("type_parameters")):
        reader.field(each, "default_type")


@_RULES.on("struct_item union_item enum_item trait_item")
def _type(reader: Reader, node: Node) -> None:
    with reader.members(_define(reader, "type", node)):
        _bind_generics(reader, node)
        for each in present(node.child_by_field_name("bounds")):
            reader.inherit(reader.visit(each))
        body = node.child_by_field_name("body")
        if node.type in ("enum_item", "trait_item"):
            reader.children(body)
        else:
            for name, value in _fields(reader, body):
                reader.declare(name, value)


def _fields(reader: Reader, body: Node | None) -> Iterator[tuple[str, Expression]]:
    listed = [each for each in present(body) if each.type != "visibility_modifier"]
    for position, each in enumerate(listed):
        if each.type == "field_declaration" and (name := each.child_by_field_name("name")):
            yield reader.text(name), reader.field(each, "type")
        else:
            yield str(position), reader.visit(each)


@_RULES.on("enum_variant")
def _variant(reader: Reader, node: Node) -> None:
    if definition := _define(reader, "term", node):
        definition.value = reader.scope.this
        for name, value in _fields(reader, node.child_by_field_name("body")):
            reader.declare(field_of(definition.name, name), value)
    reader.field(node, "value")


@_RULES.on("type_item associated_type const_item static_item")
def _alias_or_constant(reader: Reader, node: Node) -> None:
    definition = _define(reader, "type" if "type" in node.type else "term", node)
    with reader.block(definition):
        _bind_generics(reader, node)
        value = reader.field(node, "type") or reader.field(node, "bounds")
        reader.field(node, "value")
    if definition:
        definition.value = value


def _name_of(node: Node | None) -> str:
    """The last word of a type, without its arguments."""
    while node and node.child_count:
        inner = ("type", "name", "trait", "element")
        node = next(filter(None, map(node.child_by_field_name, inner)), None)
    return Reader.text(node) if node else "_"


@_RULES.on("impl_item")
def _impl(reader: Reader, node: Node) -> None:
    kind, trait = node.child_by_field_name("type"), node.child_by_field_name("trait")
    name, outer = _name_of(kind), reader.scope
    with reader.namespace(outer.space, outer.visible):
        _bind_generics(reader, node)
        owner, base = reader.visit(kind), reader.visit(trait)
        for bound in _bounds(reader, node).get(name, ()):
            if _name_of(bound) != _name_of(trait):  # Whatever has the bound has the trait too.
                with reader.extending(owner, _name_of(bound)):
                    reader.inherit(base)
        with reader.extending(owner, name):
            reader.inherit(base)
            first = len(reader.definitions)
            reader.children(node.child_by_field_name("body"))
            for each in reader.definitions[first:] if _name_of(trait) == "Deref" else ():
                if each.name == "Target":
                    reader.inherit(each.value)


@_RULES.on("function_item function_signature_item")
def _function(reader: Reader, node: Node) -> None:
    listed = present(node.child_by_field_name("parameters"))
    named = [(each.child_by_field_name("pattern"), each) for each in listed]
    passed = [
        (name, each)
        for name, each in named
        if each.type != "self_parameter" and not (name and name.type == "self")
    ]
    parameters = [
        Parameter(reader.text(name) if name else "_", not is_open, is_open)
        for name, each in passed
        for is_open in [each.type == "variadic_parameter"]
    ]
    definition, closures = _define(reader, "method", node, parameters), {}
    with reader.block(definition):
        _bind_generics(reader, node)
        for _, each in passed:
            reader.visit(each)
        reader.bind("self", reader.this)
        for position, (_, each) in enumerate(passed):
            closures[position] = _closure_arguments(reader, node, each.child_by_field_name("type"))
        returns = reader.field(node, "return_type")
        reader.field(node, "body")
    if definition:
        definition.value = returns
        for position, arguments in closures.items():
            if arguments:
                reader.declare(takes(definition.name, position), arguments)


def _closure_arguments(reader: Reader, function: Node, kind: Node | None) -> Expression:
    while kind and kind.type in ("reference_type", "abstract_type", "dynamic_type"):
        kind = kind.named_children[-1]
    is_name = kind and kind.type == "type_identifier"
    for each in (
        _bounds(reader, function).get(reader.text(kind), []) if kind and is_name else [kind]
    ):
        if each and each.type == "function_type":
            first_use = len(reader.uses)
            values = reader.children(each.child_by_field_name("parameters"))
            del reader.uses[first_use:]  # The signature has counted them.
            return reader.container("", *values) if any(values) else UNKNOWN
    return UNKNOWN


@_RULES.on("macro_definition")
def _macro(reader: Reader, node: Node) -> None:
    definition = reader.define(
        "macro",
        node.child_by_field_name("name"),
        node,
        doc=rules.comment_above(node, ("attribute_item",)),
        space=modules.MACROS,
        is_private="macro_export" not in _attributes(reader, node),
    )
    with reader.within(definition):
        for rule in present(node):
            _read_template(reader, rule.child_by_field_name("right"))


def _read_template(reader: Reader, template: Node | None) -> None:
    """It is no code until it is expanded, so only its paths, calls and macros are read."""
    pending = [template] if template else []
    while pending:
        tokens, owner = pending.pop().children, UNKNOWN
        words = ["", *(reader.text(each) if not each.child_count else "(" for each in tokens), ""]
        for at, each in enumerate(tokens):
            before, after = words[at], words[at + 2]
            if each.type in ("token_tree", "token_repetition"):
                pending.append(each)
            elif words[at + 1] in ("$crate", "crate"):
                owner = reader.module(modules.CRATE)
            elif each.type != "identifier" or before in (".", "fn"):
                owner = owner if each.type == "::" else UNKNOWN
            elif after == "!":
                reader.call(_macro_named(reader, each))
            elif before == "::" or after in ("::", "("):
                want = Want.TYPE if after == "::" else Want.VALUE
                is_member = before == "::"
                owner = reader.member(owner, each, want) if is_member else reader.name(each, want)
                if after == "(":
                    reader.call(owner)


def _macro_named(reader: Reader, name: Node) -> Expression:
    return reader.use(
        reader.select(reader.space(modules.MACROS), reader.text(name), Want.MACRO),
        name,
        reader.text(name),
    )


@dataclass
class _Text:
    """That of a file, and a `;` to end a macro's arguments with."""

    source: bytes
    end: Range
    budget: int
    """Each macro in another is parsed once more."""


_TEXTS: WeakKeyDictionary[Reader, _Text] = WeakKeyDictionary()


def _reparsed(reader: Reader, tokens: Node, as_items: bool) -> Node | None:
    if reader not in _TEXTS:
        *_, root = enclosing(tokens)
        source, row = b" " * root.start_byte + (root.text or b""), root.end_point[0] + 1
        end = Range((row, 0), (row, 1), len(source), len(source) + 1)
        _TEXTS[reader] = _Text(source + b";", end, _MAX_REREADS * len(source))
    text, (first, *_, last) = _TEXTS[reader], tokens.children
    text.budget -= tokens.end_byte - tokens.start_byte
    if text.budget < 0 or tokens.child_count == 2:
        return None
    inside = Range(first.end_point, last.start_point, first.end_byte, last.start_byte)
    ranges = [inside] if as_items else [tokens.range, text.end]
    return Parser(_language(), included_ranges=ranges).parse(text.source).root_node


@_RULES.on("macro_invocation")
def _invocation(reader: Reader, node: Node) -> Expression:
    """The grammar leaves the arguments as tokens, so they are parsed again as code."""
    name, tokens = node.children[0], node.children[-1]
    name = name.child_by_field_name("name") or name
    word = reader.text(name)
    reader.call(_macro_named(reader, name))
    if word in _QUOTING or tokens.type != "token_tree" or tokens.child_count < 2:
        return UNKNOWN
    if word == "cfg_if":
        for each in tokens.children:
            if each.type == "token_tree" and each.children[0].type == "{":
                reader.children(_reparsed(reader, each, as_items=True))
        return UNKNOWN
    if not reader.scope.is_block:
        items = _reparsed(reader, tokens, as_items=True)
        if items and (not items.has_error or tokens.children[0].type == "{"):
            reader.children(items)
            return UNKNOWN
    value = UNKNOWN
    with reader.block():
        for each in present(_reparsed(reader, tokens, as_items=False)):
            is_statement = each.type == "expression_statement"
            value = reader.visit(each.children[0] if is_statement else each) or value
    return value if word in ("vec", "dbg", "pin") else UNKNOWN


def _nearest(entries: Sequence[Entry], site: Referrer) -> Sequence[Entry]:
    """Of macros. Methods of one name, as in several `impl From`, stay guesses."""
    if entries[0].kind != "macro":
        return entries
    path = rules.nearest([each.path for each in entries], site.path)
    return [each for each in entries if each.path == path]


@cache
def _language() -> Language:
    return Language(tree_sitter_rust.language())


_LIBRARY: dict[Literal["same", "first", "last", "firsts", "lasts"], str] = {
    "same": """
        iter iter_mut into_iter drain rev skip take filter chain peekable cloned copied skip_while
        take_while collect as_slice to_vec as_deref as_deref_mut or or_else ok_or ok_or_else
        map_err context with_context entry lock read write inspect
    """,
    "first": """
        0 unwrap expect unwrap_or unwrap_or_else unwrap_or_default into_inner get_or_init
        get_or_insert_with
    """,
    "last": "1 unwrap_err expect_err or_insert or_insert_with or_default remove",
    "firsts": "ok keys",
    "lasts": """
        get get_mut first last first_mut last_mut next next_back peek pop pop_front pop_back front
        back find nth min max min_by_key max_by_key values values_mut into_values err recv try_recv
        upgrade
    """,
}

LANGUAGE = SymbolRules(
    family="rust",
    parse=lambda text, path: Parser(_language()).parse(text.encode()).root_node,
    rules=_RULES,
    modules=modules.modules,
    submodules=modules.crates,
    same_package=modules.same_crate,
    visibility=modules.visibility,
    choose=_nearest,
    has_extensions=True,
    wrappers=WRAPPERS,
    library={name: gives for gives, names in _LIBRARY.items() for name in names.split()},
)
