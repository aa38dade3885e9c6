"""The manual's page on labels, relationships and properties."""

from collections.abc import Iterator

from linkml_runtime import SchemaView

from tools.generate.vocabulary import annotation, ends, entity_classes, labels, private_slots


def schema_page(view: SchemaView) -> str:
    return "\n".join(_lines(view)) + "\n"


def _lines(view: SchemaView) -> Iterator[str]:
    shared = view.class_slots("Entity")
    yield "# Schema\n"
    yield "The labels, relationships and properties of the graph. `ontology/generated/` has the"
    yield "same as a JSON-LD context, JSON Schema and SHACL shapes. Times are ISO 8601 text in UTC."
    yield "`export-graph --public` leaves out whatever is marked private.\n"
    yield "## Every entity\n"
    yield from _properties(view, "Entity", [slot for slot in shared if slot != "type"])
    free = [f"`{each.name}`" for each in entity_classes(view) if annotation(each, "fits_any_end")]
    yield "\n## Relationships\n"
    yield "The meaning gives a relationship's usual use. Its ends are all that it may join: a link"
    yield "with other ends is left out, with a warning that names its file and line. A label covers"
    yield f"every class that carries it, and {' or '.join(free)} may stand at either end."
    yield "\n| Type | Meaning | Ends |\n|---|---|---|"
    allowed = ends(view)
    for name, value in view.get_enum("Relation").permissible_values.items():
        pairs = "<br>".join(" → ".join(map(", ".join, pair)) for pair in allowed[name])
        yield f"| `{name}` | {value.description} | {pairs} |"
    yield ""
    structural = {"type", "iri", "source", "relation", "target"}
    slots = [slot for slot in view.class_slots("Relationship") if slot not in structural]
    yield from _properties(view, "Relationship", slots)
    for kind in entity_classes(view):
        private = " The whole class is private." if annotation(kind, "private") else ""
        yield f"\n## {kind.name}\n\n{kind.description}{private}"
        example = annotation(kind, "example")
        yield f"Labels `:{':'.join(labels(view, kind.name))}`; id like `{example}`."
        if own := [slot for slot in view.class_slots(kind.name) if slot not in shared]:
            yield ""
            yield from _properties(view, kind.name, own)
    yield "\n## Bookkeeping\n\nThese are no entities, and may change between releases.\n"
    for kind in view.all_classes().values():
        if annotation(kind, "bookkeeping"):
            yield f"- `{kind.name}`: {kind.description}"


def _properties(view: SchemaView, owner: str, names: list[str]) -> Iterator[str]:
    private = private_slots(view, owner)
    yield "| Property | Type | Meaning |\n|---|---|---|"
    for slot in (view.induced_slot(name, owner) for name in names):
        kind = slot.range or "string"
        if kind in view.all_enums():
            kind = ", ".join(view.get_enum(kind).permissible_values)
        many = "list of " if slot.multivalued else ""
        mark = " Private." if slot.name in private else ""
        yield f"| `{slot.name}` | {many}{kind} | {slot.description}{mark} |"
