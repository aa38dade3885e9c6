"""The shapes of C and C++ declarations."""

from typing import NamedTuple

from tree_sitter import Node

from codex.sources.code.symbols.facts import Parameter
from codex.sources.code.syntax import text_of

_MAX_PARTS = 32
_INDIRECT = ("pointer_declarator", "reference_declarator")


class Declarator(NamedTuple):
    name: Node | None
    function: Node | None
    """Its parameter list's holder, if it declares a function and no pointer to one."""
    dimensions: int
    parts: list[Node]
    """The other lists of parameters, and the sizes of arrays."""
    value: Node | None


def declarator(node: Node | None) -> Declarator:
    function = value = None
    dimensions, parts = 0, []
    while node and node.type.endswith("declarator") and "binding" not in node.type:
        if node.type == "init_declarator":
            value = node.child_by_field_name("value")
        elif node.type.endswith("array_declarator"):
            dimensions += 1
            parts += node.children_by_field_name("size")
        elif node.type.endswith(("function_declarator", *_INDIRECT)):
            parts += [function] if function else []
            function = node if node.type.endswith("function_declarator") else None
        inner = node.child_by_field_name("declarator")
        if inner is None and not node.type.startswith("abstract"):
            named = [each for each in node.named_children if not each.is_extra]
            inner = named[0 if node.type == "attributed_declarator" else -1] if named else None
        node = inner
    if node and (cast := qualified(node)[1]).type == "operator_cast":
        function = declarator(cast.child_by_field_name("declarator")).function
    return Declarator(node, function, min(dimensions, _MAX_PARTS), parts, value)


def qualified(node: Node) -> tuple[list[Node | None], Node]:
    """The scopes of `a::b::c`, and its last name. A leading `::` is None."""
    scopes = []
    while node.type == "qualified_identifier" and (name := node.child_by_field_name("name")):
        scopes.append(node.child_by_field_name("scope"))
        node = name
    return scopes, node


def bare(node: Node) -> Node:
    """A name without `template` before it or arguments after it."""
    if node.type in ("dependent_name", "dependent_type") and node.named_child_count:
        node = node.named_children[0]
    return (node.type.startswith("template_") and node.child_by_field_name("name")) or node


def spelled(name: Node) -> str:
    text = text_of(bare(name))
    if name.type == "operator_cast":
        return " ".join(text.partition("(")[0].split())
    return "".join(text.split())


def parameter_nodes(function: Node | None) -> list[Node]:
    listed = function.child_by_field_name("parameters") if function else None
    return [
        each
        for each in (listed.children if listed else ())
        if (each.is_named or each.type == "...") and not each.is_extra and each.text != b"void"
    ]


def parameters(function: Node) -> list[Parameter]:
    found = []
    for each in parameter_nodes(function):
        is_variadic = each.type == "..." or each.type.startswith("variadic")
        name = declarator(each.child_by_field_name("declarator")).name
        name = each if each.type == "identifier" else name
        is_required = not is_variadic and not each.type.startswith("optional")
        found.append(Parameter(text_of(name) if name else "_", is_required, is_variadic))
    return found


def template_parameters(template: Node | None) -> list[tuple[str, Node]]:
    is_template = template and template.type == "template_declaration"
    found = []
    for each in parameter_nodes(template if is_template else None):
        inner = each.named_children[-1] if each.type.startswith("template_template") else each
        name = declarator(inner.child_by_field_name("declarator")).name
        if "type_parameter" in inner.type:
            name = next((n for n in inner.children if n.type == "type_identifier"), None)
        found.append((text_of(name) if name else "", inner))
    return found
