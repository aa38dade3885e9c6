"""Python's definitions, scopes and annotations."""

import re
import sys
from collections.abc import Iterator
from functools import cache, reduce
from typing import Any

import tree_sitter_python
from tree_sitter import Node

from codex.sources.code.languages.python_modules import module_file
from codex.sources.code.mentions import Referrer, ancestors, join, parent
from codex.sources.code.symbols import rules
from codex.sources.code.symbols.facts import UNKNOWN, WILDCARD, Definition, Expression, Parameter
from codex.sources.code.symbols.language import SymbolRules
from codex.sources.code.symbols.reader import Reader
from codex.sources.code.syntax import Grammar, leaves

_RULES = rules.Rules()
_RULES.add("identifier", rules.name())
_RULES.add("attribute", rules.member("object", "attribute"))
_RULES.add("keyword_argument", rules.only("value"))
_RULES.add("parenthesized_expression await", rules.last_child)
_RULES.add("boolean_operator", rules.any_child)
_RULES.add("comment integer float true false none future_import_statement", rules.skip)

_PROPERTIES = ("property", "cached_property", "classproperty", "setter", "deleter")
_UNPACKING = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list")
_SPLATS = ("list_splat_pattern", "dictionary_splat_pattern", "list_splat", "dictionary_splat")
_SAME_AS_ARGUMENT = {"Optional", "Union", "Type", "type", "ClassVar", "Final", "Awaitable"}
_KEEPS_ITEMS = {
    "list",
    "sorted",
    "reversed",
    "set",
    "tuple",
    "iter",
    "frozenset",
    "copy",
    "deepcopy",
}
_MAX_ANNOTATION = 300
_OUTSIDE_CLASS = "<outside>"
_RETURNS = "<returns>"
_FOLDER = "/folder "
_ALL = re.compile(rb"^__all__[^=\n]*=\s*[\[(]([^\[\]()*]*)[\])][ \t]*$", re.MULTILINE)
_HEADER = re.compile(rb"[ \t]*(?:async +)?(?:def|class) +\w")
_CLOSERS = {"(": b")", "[": b"]", "{": b"}"}
_DOTTED = re.compile(r"\w+(?:\.\w+)*")


@_RULES.on("module")
def _module(reader: Reader, node: Node) -> None:
    """A wildcard import brings what `__all__` lists, if that is one plain list."""
    reader.children(node)
    source = node.text or b""
    if source.count(b"__all__") == 1 and (listed := _ALL.search(source)):
        public = set(re.findall(r"\w+", listed[1].decode(errors="replace")))
        for each in reader.declared:
            if each.space == reader.path and each.name != WILDCARD:
                each.entry.is_private = each.name not in public


@_RULES.on("import_statement")
def _import(reader: Reader, node: Node) -> None:
    for each in node.children_by_field_name("name"):
        module, alias = _aliased(reader, each)
        if alias:
            reader.alias(alias, reader.module(reader.text(module)))
        else:
            top = reader.text(module).partition(".")[0]
            reader.alias(top, reader.module(top))


@_RULES.on("import_from_statement")
def _import_from(reader: Reader, node: Node) -> None:
    if not (source := node.child_by_field_name("module_name")):
        return
    written = "".join(reader.text(source).split())
    module = reader.module(written)
    for each in node.children_by_field_name("name"):
        name, alias = _aliased(reader, each)
        text = reader.text(name)
        value = reader.imported(module, name)
        reader.alias(alias or text, value, is_private=(alias or text).startswith("_"))
    if any(each.type == "wildcard_import" for each in node.named_children):
        reader.wildcard(module)


def _aliased(reader: Reader, node: Node) -> tuple[Node, str]:
    alias = node.child_by_field_name("alias")
    return node.child_by_field_name("name") or node, reader.text(alias) if alias else ""


@_RULES.on("decorated_definition")
def _decorated(reader: Reader, node: Node) -> None:
    inner = node.child_by_field_name("definition")
    decorators = [each for each in node.named_children if each.type == "decorator"]
    names = {
        reader.text(each).partition("(")[0].rpartition(".")[2].strip("@ ") for each in decorators
    }
    definition = None
    if inner and inner.type == "class_definition":
        definition = _define_class(reader, inner, node)
    elif inner:
        definition = _define_function(reader, inner, node, names)
    with reader.within(definition):
        for each in decorators:
            for value in reader.children(each):
                reader.call(value)


@_RULES.on("class_definition")
def _class(reader: Reader, node: Node) -> None:
    _define_class(reader, node, node)


@_RULES.on("function_definition")
def _function(reader: Reader, node: Node) -> None:
    _define_function(reader, node, node, set())


def _define_class(reader: Reader, node: Node, whole: Node) -> Definition | None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    definition = _define(reader, "type", name, whole, doc=_docstring(reader, body))
    listed = node.child_by_field_name("superclasses")
    with reader.within(definition):
        bases = [_annotation(reader, each) for each in (listed.named_children if listed else ())]
    outer = reader.scope.visible
    with reader.members(definition):
        for base in bases:
            reader.inherit(base)
        if definition:  # Its body sees its names, but the bodies of its methods do not.
            reader.scope.visible = reader.first(reader.space(definition.space), outer)
            reader.bind(_OUTSIDE_CLASS, _outside_class(reader, outer))
        reader.visit(body)
    return definition


def _outside_class(reader: Reader, otherwise: Expression) -> Expression:
    found = reader.local(_OUTSIDE_CLASS)
    return found.value if found else otherwise


def _define_function(
    reader: Reader, node: Node, whole: Node, decorators: set[str]
) -> Definition | None:
    body, listed = node.child_by_field_name("body"), node.child_by_field_name("parameters")
    parameters = list(_parameters(reader, listed))
    has_receiver = bool(
        reader.scope.this
        and not reader.scope.is_block
        and "staticmethod" not in decorators
        and parameters
        and not parameters[0][0].variadic
    )
    definition = _define(
        reader,
        "method",
        node.child_by_field_name("name"),
        whole,
        doc=_docstring(reader, body),
        parameters=[each for each, _ in parameters[has_receiver:]],
        is_property=not decorators.isdisjoint(_PROPERTIES),
    )
    with reader.within(definition):
        values = [_parameter_value(reader, *each) for each in parameters]
        returns = _annotation(reader, declared := node.child_by_field_name("return_type"))
    if definition:
        is_manager = not decorators.isdisjoint(("contextmanager", "asynccontextmanager"))
        definition.value = reader.element(returns, 0) if is_manager else returns
    with reader.block(definition):
        reader.scope.visible = _outside_class(reader, reader.scope.visible)
        for (parameter, _), value in zip(parameters, values, strict=True):
            reader.bind(parameter.name, value)
        if has_receiver:
            reader.bind(parameters[0][0].name, reader.this)
        reader.bind(_RETURNS)

        def read_body() -> None:
            reader.visit(body)
            if definition and not declared:
                definition.value = reader.scope.names[_RETURNS].value

        reader.later(read_body)
    return definition


def _define(
    reader: Reader, kind: Any, name: Node | None, whole: Node, **more: Any
) -> Definition | None:
    is_private = bool(name and (name.text or b"").startswith(b"_"))
    return reader.define(kind, name, whole, is_private=is_private, **more)


def _parameters(reader: Reader, listed: Node | None) -> Iterator[tuple[Parameter, Node]]:
    keyword_only = False
    for node in listed.named_children if listed else ():
        name = node.child_by_field_name("name") or node
        if name.type == "typed_parameter":
            name = name.named_children[0]
        if name.type == "identifier":
            required = node.child_by_field_name("value") is None
            yield Parameter(reader.text(name), required, False, keyword_only), node
        elif name.type in _SPLATS:
            by_keyword = name.type == "dictionary_splat_pattern"
            yield Parameter(reader.text(name).lstrip("* "), False, True, by_keyword), node
        keyword_only |= name.type in ("keyword_separator", "list_splat_pattern")


def _parameter_value(reader: Reader, parameter: Parameter, node: Node) -> Expression:
    value = _annotation(reader, node.child_by_field_name("type"))
    reader.field(node, "value")
    return value and reader.container("", value) if parameter.variadic else value


def _docstring(reader: Reader, body: Node | None) -> str:
    first = body.named_child(0) if body and body.named_child_count else None
    string = first.child(0) if first and first.type == "expression_statement" else None
    if string is None or string.type != "string":
        return ""
    return "".join(reader.text(each) for each in string.children[1:-1]).strip()


@_RULES.on("type")
def _annotation(reader: Reader, node: Node | None, depth: int = 0) -> Expression:
    if node is None or depth > 12:
        return reader.visit(node) if node is None or node.type != "type" else UNKNOWN
    kind = node.type
    if kind in ("type", "union_type", "binary_operator", "parenthesized_expression"):
        return reader.union(*(_annotation(reader, each, depth + 1) for each in node.named_children))
    if kind == "string":
        return _quoted(reader, node)
    if kind == "member_type":
        owner, name = node.named_children[0], node.named_children[-1]
        return reader.member(_annotation(reader, owner, depth + 1), name)
    if kind not in ("subscript", "generic_type"):
        is_self = kind in ("identifier", "attribute") and reader.text(node).endswith("Self")
        return (is_self and reader.this) or reader.visit(node)
    head, *rest = node.named_children
    generic, word = reader.visit(head), reader.text(head).rpartition(".")[2]
    if word == "Literal":
        return UNKNOWN
    if kind == "generic_type" and rest:
        rest = rest[0].named_children
    arguments = [
        _annotation(reader, each, depth + 1) for each in rest if reader.text(each) != "..."
    ]
    if word in _SAME_AS_ARGUMENT:
        return reader.union(*arguments)
    if arguments and word in ("Annotated", "Callable", "Coroutine"):
        return arguments[0 if word == "Annotated" else -1]
    return reader.apply(generic, *(arguments[:1] if word.endswith("Generator") else arguments))


def _quoted(reader: Reader, node: Node) -> Expression:
    """A forward reference. Each name in it is used, and a lone or optional one is its value."""
    text, values = reader.text(node)[:_MAX_ANNOTATION], []
    for found in _DOTTED.finditer("" if "Literal[" in text else text):
        first, *rest = found[0].split(".")
        local = reader.local(first)
        value = reader.lookup(first)
        if local is None or local.is_use:
            reader.use(value, node, first)
        for name in rest:
            value = reader.use(reader.select(value, name), node, name)
        if found[0].rpartition(".")[2] not in _SAME_AS_ARGUMENT:
            values.append(value)
    is_generic = "[" in re.sub(r"(Optional|Union|[tT]ype)\[", "", text)
    return reader.apply(*values) if is_generic and values else reader.union(*values)


@_RULES.on("assignment")
def _assignment(reader: Reader, node: Node) -> Expression:
    left, scope = node.child_by_field_name("left"), reader.scope
    definition = None
    if left and left.type == "identifier" and not scope.is_block and not scope.this:
        definition = _define(reader, "term", left, node)
    if definition is None:
        value = _assigned(reader, node)
        _assign(reader, left, value)
        return value
    with reader.within(definition):
        definition.value = _assigned(reader, node)
    return definition.value


def _assigned(reader: Reader, node: Node) -> Expression:
    declared, right = node.child_by_field_name("type"), node.child_by_field_name("right")
    if declared is None:
        is_alias = right and right.type == "subscript" and not reader.scope.is_block
        if (
            right
            and is_alias
            and re.match(r"(\w+\.)?(Union|Optional|List|Dict)\[", reader.text(right))
        ):
            return _annotation(reader, right)
        return reader.visit(right)
    if reader.text(declared).endswith("TypeAlias"):
        return _annotation(reader, right)
    return reader.first(_annotation(reader, declared), reader.visit(right))


def _assign(reader: Reader, target: Node | None, value: Expression, depth: int = 0) -> None:
    if target is None:
        return
    if target.type == "identifier":
        name = reader.text(target)
        earlier = reader.scope.names.get(name)
        if earlier and earlier.is_use and not value:
            return  # As in `except ImportError: name = None`.
        reader.declare(name, reader.first(value, earlier.value) if earlier else value)
    elif target.type in _UNPACKING and depth < 12:
        for position, each in enumerate(target.named_children):
            _assign(reader, each, reader.element(value, position), depth + 1)
    elif target.type in ("as_pattern_target", *_SPLATS) and target.named_child_count and depth < 12:
        _assign(reader, target.named_children[0], value, depth + 1)
    elif target.type == "attribute":
        owner, field = reader.field(target, "object"), target.child_by_field_name("attribute")
        reader.member(owner, field)
        if field and value and owner and owner == reader.this:
            reader.declare(reader.text(field), value, space=reader.scope.this_space)
    else:
        reader.visit(target)


@_RULES.on("named_expression")
def _walrus(reader: Reader, node: Node) -> Expression:
    value = reader.field(node, "value")
    _assign(reader, node.child_by_field_name("name"), value)
    return value


@_RULES.on("type_alias_statement")
def _type_alias(reader: Reader, node: Node) -> None:
    name = node.child_by_field_name("left")
    while name and name.named_child_count:
        name = name.named_child(0)
    definition = _define(reader, "type", name, node)
    with reader.within(definition):
        value = _annotation(reader, node.child_by_field_name("right"))
    if definition:
        definition.value = value


@_RULES.on("for_statement for_in_clause")
def _for(reader: Reader, node: Node) -> None:
    items = reader.field(node, "right")
    item = reader.first(
        reader.element(reader.result(reader.select(items, "__iter__")), 0), reader.element(items, 0)
    )
    _assign(reader, node.child_by_field_name("left"), item if items else UNKNOWN)
    reader.field(node, "body")
    reader.field(node, "alternative")


@_RULES.on("as_pattern")
def _as(reader: Reader, node: Node) -> None:
    if not node.named_child_count:
        return
    value = reader.visit(node.named_children[0])
    if value and node.parent and node.parent.type == "with_item":
        entered = (
            reader.result(reader.select(value, each)) for each in ("__enter__", "__aenter__")
        )
        value = reader.first(*entered, value)
    _assign(reader, node.child_by_field_name("alias"), value)


@_RULES.on("list_comprehension set_comprehension dictionary_comprehension generator_expression")
def _comprehension(reader: Reader, node: Node) -> Expression:
    with reader.block():
        for clause in node.named_children[1:]:
            reader.visit(clause)
        item = reader.visit(node.named_child(0)) if node.named_child_count else UNKNOWN
    return item and reader.container("", item)


@_RULES.on("lambda")
def _lambda(reader: Reader, node: Node) -> None:
    parameters = list(_parameters(reader, node.child_by_field_name("parameters")))
    for _, each in parameters:
        reader.field(each, "value")
    with reader.block():
        for parameter, _ in parameters:
            reader.bind(parameter.name)
        reader.field(node, "body")


@_RULES.on("return_statement")
def _return(reader: Reader, node: Node) -> None:
    value = rules.last_child(reader, node)
    if value and (returns := reader.scope.names.get(_RETURNS)):
        returns.value = reader.first(returns.value, value)


@_RULES.on("call")
def _call(reader: Reader, node: Node) -> Expression:
    function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    if function is None or listed is None:
        return rules.last_child(reader, node)
    last = function.child_by_field_name("attribute") or function
    word = reader.text(last) if last.type == "identifier" else ""
    given = [listed] if listed.type != "argument_list" else listed.named_children
    given = [each for each in given if each.type != "comment"]
    named = [name for each in given if each.type == "keyword_argument" and (name := each.child(0))]
    is_spread = any(each.type in _SPLATS for each in given)
    count = None if is_spread else len(given) - len(named)
    result = reader.call(reader.visit(function), count, map(reader.text, named))
    if word == "cast" and len(given) == 2:
        reader.visit(given[1])
        return _annotation(reader, given[0])
    values = [reader.visit(each) for each in given]
    if word == "super":
        return reader.bases(reader.scope.this)
    if word == "TypeVar":
        bounds = [each for each in given if reader.text(each).startswith("bound")]
        return _annotation(reader, bounds[0].child_by_field_name("value")) if bounds else UNKNOWN
    if not values or not values[0]:
        return result
    if word in _KEEPS_ITEMS or word == "type":
        return reader.first(result, values[0])
    if word == "enumerate":
        return reader.container("", reader.container("", UNKNOWN, reader.element(values[0], 0)))
    return reader.element(values[0], 0) if word == "next" and last is function else result


@_RULES.on("if_statement elif_clause")
def _if(reader: Reader, node: Node) -> None:
    condition = node.child_by_field_name("condition")
    reader.visit(condition)
    names, narrowed = reader.scope.names, _narrowed(reader, condition)
    before = {name: names.get(name) for name in narrowed}
    for name, value in narrowed.items():
        reader.bind(name, value)
    bound = {name: names[name] for name in narrowed}
    reader.field(node, "consequence")
    for name, earlier in before.items():
        if names[name] is bound[name]:
            del names[name]
            names.update({name: earlier} if earlier else {})
    for each in node.children_by_field_name("alternative"):
        reader.visit(each)


@_RULES.on("assert_statement")
def _assert(reader: Reader, node: Node) -> None:
    reader.children(node)
    for name, value in _narrowed(
        reader, node.named_child(0) if node.named_child_count else None
    ).items():
        reader.bind(name, value)


_IS_INSTANCE = re.compile(r"(?:\A|\band )isinstance\((\w+), ([\w.]+)\)(?=\Z| and\b)")


def _narrowed(reader: Reader, condition: Node | None) -> dict[str, Expression]:
    """The locals whose type an `isinstance` settles, if the condition holds."""
    if condition is None or condition.end_byte - condition.start_byte > _MAX_ANNOTATION:
        return {}
    narrowed = {}
    for variable, dotted in _IS_INSTANCE.findall(reader.text(condition)):
        if (local := reader.local(variable)) and not local.is_use:
            first, *rest = dotted.split(".")
            narrowed[variable] = reduce(reader.select, rest, reader.lookup(first))
    return narrowed


@_RULES.on("subscript")
def _subscript(reader: Reader, node: Node) -> Expression:
    owner, *_ = reader.children(node) or [UNKNOWN]
    index = node.child_by_field_name("subscript")
    if not owner or (index and index.type == "slice"):
        return owner
    return reader.first(reader.result(reader.select(owner, "__getitem__")), reader.element(owner))


@_RULES.on("conditional_expression")
def _conditional(reader: Reader, node: Node) -> Expression:
    return reader.union(*reader.children(node)[::2])


@_RULES.on("list set")
def _list(reader: Reader, node: Node) -> Expression:
    item = next(filter(None, reader.children(node)), UNKNOWN)
    return item and reader.container("", item)


@_RULES.on("tuple expression_list")
def _tuple(reader: Reader, node: Node) -> Expression:
    items = reader.children(node)
    return reader.container("", *items) if any(items) else UNKNOWN


@_RULES.on("string")
def _string(reader: Reader, node: Node) -> None:
    if node.child_count > 2:
        for each in node.named_children:
            if each.type == "interpolation":
                reader.children(each)


@_RULES.on("dotted_name")
def _pattern_name(reader: Reader, node: Node) -> None:
    """In a `case`, where a lone name that is not called captures."""
    first, *rest = node.named_children
    if rest or (node.parent and node.parent.type == "class_pattern"):
        reduce(reader.member, rest, reader.name(first))
    else:
        reader.declare(reader.text(first))


def _modules(text: str, site: Referrer) -> Iterator[str]:
    """A folder with no `__init__.py` is known only by how it was written, and from where."""
    if path := module_file(site, text):
        yield path
    elif text[:1] == "." or (
        text.partition(".")[0] not in sys.stdlib_module_names
        and _is_folder_near(text.replace(".", "/"), site)
    ):
        yield f"{_FOLDER}{text} {site.path}"


def _is_folder_near(name: str, site: Referrer) -> bool:
    roots = (*site.options.python_roots, *ancestors(site.path), "src")
    return any(site.lookup.is_folder(join(root, name)) for root in roots)


def _submodules(space: str, name: str, site: Referrer) -> Iterator[str]:
    if space.startswith(_FOLDER):
        text, _, path = space.removeprefix(_FOLDER).partition(" ")
        dot = "" if text.endswith(".") else "."
        yield from _modules(text + dot + name, site._replace(path=path))
    elif space.endswith(("__init__.py", "__init__.pyi")):
        yield from (
            _modules(f".{name}", site._replace(path=space)) if _holds(space, name, site) else ()
        )


def _holds(package: str, name: str, site: Referrer) -> bool:
    stem = join(parent(package), name)
    return bool(site.first_file(f"{stem}.py", f"{stem}.pyi")) or site.lookup.is_folder(stem)


def _parse(text: str, path: str) -> Node:
    """An open bracket would swallow the definitions after it, so it is closed before the next."""
    root = _grammar().parse(text)
    if not root.has_error:
        return root
    source, parts, start, end = text.encode(), [], 0, 0
    closers: list[bytes] = []
    for token in leaves(root):
        word = b"" if token.is_missing or token.type == "comment" else token.text or b""
        if closers and word in (b"def", b"class", b"async") and token.type != "string_content":
            is_header = _HEADER.match(source, source.rfind(b"\n", 0, end) + 1)
            if _HEADER.match(source, token.start_byte):
                parts += [source[start:end], *reversed(closers), b":" if is_header else b""]
                start, closers = end, []
        if token.type in _CLOSERS and word:
            closers.append(_CLOSERS[token.type])
        elif closers and word == closers[-1]:
            closers.pop()
        end = token.end_byte if word else end
    return _grammar().parse(b"".join([*parts, source[start:]]).decode()) if parts else root


@cache
def _grammar() -> Grammar:
    return Grammar(tree_sitter_python.language())


LANGUAGE = SymbolRules(
    family="py",
    parse=_parse,
    rules=_RULES,
    modules=_modules,
    submodules=_submodules,
    links_files=False,
    constructors=frozenset({"__init__", "__new__"}),
    library={
        **dict.fromkeys(("get", "pop", "popleft", "setdefault", "result"), "last"),
        "copy": "same",
        "keys": "firsts",
        "values": "lasts",
        "items": "pairs",
    },
)
