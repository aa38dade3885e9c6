"""The ontology's names as plain constants, which cost nothing to import."""

from typing import Any

from linkml_runtime import SchemaView


def annotation(element: Any, name: str) -> Any:
    return element.annotations[name].value if name in element.annotations else None


def entity_classes(view: SchemaView) -> list[Any]:
    return [kind for kind in view.all_classes().values() if annotation(kind, "id_prefix")]


def labels(view: SchemaView, name: str) -> tuple[str, ...]:
    """Abstract classes only share slots; the one that is a label is Entity."""
    ancestors = map(str, view.class_ancestors(name))
    return tuple(
        each for each in ancestors if each == "Entity" or not view.get_class(each).abstract
    )


def private_slots(view: SchemaView, name: str) -> list[str]:
    inherited = " ".join(
        annotation(view.get_class(ancestor), "private_slots") or ""
        for ancestor in view.class_ancestors(name)
    ).split()
    marked = [slot for slot in view.class_slots(name) if annotation(view.get_slot(slot), "private")]
    return sorted({*inherited, *map(str, marked)})


def vocabulary(view: SchemaView) -> str:
    entities = {str(kind.name): kind for kind in entity_classes(view)}

    def marked(elements: dict[str, Any], mark: str) -> frozenset[str]:
        return frozenset(str(name) for name, each in elements.items() if annotation(each, mark))

    constants = {
        "CLASS_OF_PREFIX": {annotation(kind, "id_prefix"): name for name, kind in entities.items()},
        "LABELS_OF_CLASS": {name: labels(view, name) for name in entities},
        "BOOKKEEPING_LABELS": marked(view.all_classes(), "bookkeeping"),
        "RELATIONS": frozenset(map(str, view.get_enum("Relation").permissible_values)),
        "DANGLING_CLASSES": marked(entities, "can_dangle"),
        "PRIVATE_CLASSES": marked(entities, "private"),
        "PRIVATE_SLOTS": {
            name: tuple(slots) for name in entities if (slots := private_slots(view, name))
        },
        "COMPUTED_SLOTS": marked(view.all_slots(), "computed"),
        "DERIVED_SLOTS": marked(view.all_slots(), "derived"),
        "JSON_SLOTS": frozenset(
            str(name) for name, slot in view.all_slots().items() if slot.range == "Json"
        ),
    }
    return "\n".join(_declaration(name, value) for name, value in constants.items())


def _declaration(name: str, value: Any) -> str:
    if isinstance(value, frozenset):
        return f"{name}: frozenset[str] = frozenset({sorted(value)})"
    item = "str" if all(isinstance(each, str) for each in value.values()) else "tuple[str, ...]"
    return f"{name}: dict[str, {item}] = {value}"
