"""Imports and exports, as ES modules and as CommonJS spell them."""

from collections.abc import Iterator

from tree_sitter import Node

from codex.sources.code.languages.node_modules import module_file
from codex.sources.code.mentions import Referrer
from codex.sources.code.symbols import rules
from codex.sources.code.symbols.facts import UNKNOWN, Expression
from codex.sources.code.symbols.reader import Reader

RULES = rules.Rules()

_WHOLE = "<module>"


def spaces(specifier: str, site: Referrer) -> Iterator[str]:
    if path := module_file(site, specifier):
        yield _exports(path)


def _exports(path: str) -> str:
    return f"{path}::<exports>"


def export(reader: Reader, name: str, value: Expression) -> None:
    """What a namespace exports is already among its members."""
    if value and (reader.scope.space == reader.path or reader.scope.is_block):
        is_private = name in ("default", _WHOLE)
        reader.alias(name, value, space=_exports(reader.path), is_private=is_private)


def export_all(reader: Reader, value: Expression) -> None:
    reader.wildcard(value, space=_exports(reader.path))


def export_whole(reader: Reader, value: Expression) -> None:
    export(reader, _WHOLE, value)
    export(reader, "default", value)
    export_all(reader, value)


def _module(reader: Reader, source: Node | None) -> Expression:
    is_text = source is not None and source.type == "string"
    return reader.module(reader.text(source)[1:-1]) if source and is_text else UNKNOWN


def _whole(reader: Reader, module: Expression) -> Expression:
    return module and reader.select(module, _WHOLE)


def _specifiers(reader: Reader, listed: Node) -> Iterator[tuple[Node, str]]:
    for each in listed.named_children:
        if name := each.child_by_field_name("name"):
            yield name, reader.text(each.child_by_field_name("alias") or name)


@RULES.on("import_statement")
def _import(reader: Reader, node: Node) -> None:
    module = _module(reader, node.child_by_field_name("source"))
    for clause in node.named_children:
        if clause.type == "import_require_clause":
            module = _module(reader, clause.child_by_field_name("source"))
            _alias_whole(reader, reader.text(clause.named_children[0]), module)
        for each in clause.named_children if clause.type == "import_clause" else ():
            if each.type == "identifier":
                value = reader.use(reader.select(module, "default"), each, "default")
                reader.uses[-1].role = "import"
                reader.alias(reader.text(each), value)
                reader.alias(reader.text(each), module)  # CommonJS has no default.
            elif each.type == "namespace_import" and each.named_child_count:
                reader.alias(reader.text(each.named_children[-1]), module)
            elif each.type == "named_imports":
                for name, alias in _specifiers(reader, each):
                    reader.alias(alias, reader.imported(module, name))


def _alias_whole(reader: Reader, name: str, module: Expression) -> None:
    if reader.scope.is_block:
        reader.alias(name, reader.first(_whole(reader, module), module))
    else:
        reader.alias(name, _whole(reader, module))
        reader.alias(name, module)


def export_names(reader: Reader, node: Node) -> None:
    """An `export` that declares nothing."""
    module = _module(reader, node.child_by_field_name("source"))
    for each in node.children:
        if each.type == "*":
            export_all(reader, module)
        elif each.type == "namespace_export" and each.named_child_count:
            export(reader, reader.text(each.named_children[-1]), module)
        elif each.type == "export_clause":
            for name, alias in _specifiers(reader, each):
                value = reader.imported(module, name) if module else _exported(reader, name)
                export(reader, alias, value)
        elif each.type == "=" and (whole := each.next_named_sibling):
            export_whole(reader, reader.visit(whole))
    if default := node.child_by_field_name("value"):
        export(reader, "default", _exported(reader, default))


def _exported(reader: Reader, name: Node) -> Expression:
    text = reader.text(name)
    value = reader.use(reader.lookup(text), name, text)
    reader.uses[-1].role = "import"
    return value


def _loaded(reader: Reader, node: Node | None) -> Expression:
    """The module of `require("a")` or `await import("a")`."""
    if node and node.type == "await_expression" and node.named_child_count:
        node = node.named_child(0)
    function = node.child_by_field_name("function") if node else None
    if not node or not function or function.type not in ("import", "identifier"):
        return UNKNOWN
    listed = node.child_by_field_name("arguments")
    if reader.text(function) in ("require", "import") and listed and listed.named_child_count:
        return _module(reader, listed.named_child(0))
    return UNKNOWN


def required(reader: Reader, call: Node) -> Expression:
    module = _loaded(reader, call)
    return reader.first(_whole(reader, module), module)


def binds_import(reader: Reader, pattern: Node, value: Node | None) -> bool:
    """Read `const a = require("a")` and its like as the imports that they are."""
    if value and value.type == "member_expression" and pattern.type == "identifier":
        module, name = _loaded(reader, value.child(0)), value.child_by_field_name("property")
        if module and name:
            reader.alias(reader.text(pattern), reader.imported(module, name))
        return bool(module and name)
    if not (module := _loaded(reader, value)):
        return False
    if pattern.type == "identifier":
        _alias_whole(reader, reader.text(pattern), module)
    for each in pattern.named_children:
        key, alias = each.child_by_field_name("key"), each.child_by_field_name("value")
        reader.alias(reader.text(alias or each), reader.imported(module, key or each))
    return True
