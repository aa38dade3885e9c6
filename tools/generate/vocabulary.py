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


def ends(view: SchemaView) -> dict[str, tuple[tuple[tuple[str, ...], ...], ...]]:
    """For each relationship, pairs of the labels that it may start and end at."""
    kinds = [str(kind.name) for kind in entity_classes(view)]

    def as_labels(relation: str, names: str) -> tuple[str, ...]:
        found = []
        for name in names.split():
            below = [kind for kind in kinds if name in view.class_ancestors(kind)]
            if not below:
                raise ValueError(f"the ends of {relation} name `{name}`, which is no entity class")
            found += [name] if name in labels(view, below[0]) else below
        return tuple(dict.fromkeys(found))

    stated = {}
    for relation, value in view.get_enum("Relation").permissible_values.items():
        pairs = [line.split("->") for line in (annotation(value, "ends") or "").splitlines()]
        if not pairs or not all(len(pair) == 2 and all(map(str.strip, pair)) for pair in pairs):
            raise ValueError(f"{relation} needs `ends`, with lines such as `Plan Agent -> Tag`")
        stated[str(relation)] = tuple(
            tuple(as_labels(relation, names) for names in pair) for pair in pairs
        )
    return stated


def vocabulary(view: SchemaView) -> str:
    entities = {str(kind.name): kind for kind in entity_classes(view)}

    def marked(elements: dict[str, Any], mark: str) -> frozenset[str]:
        return frozenset(str(name) for name, each in elements.items() if annotation(each, mark))

    constants = {
        "CLASS_OF_PREFIX": {annotation(kind, "id_prefix"): name for name, kind in entities.items()},
        "LABELS_OF_CLASS": {name: labels(view, name) for name in entities},
        "BOOKKEEPING_LABELS": marked(view.all_classes(), "bookkeeping"),
        "RELATIONS": frozenset(map(str, view.get_enum("Relation").permissible_values)),
        "CLASSES_AT_ANY_END": marked(entities, "fits_any_end"),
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
    lines = ["from typing import Literal"]
    for name, enum in view.all_enums().items():
        lines.append(f"{name} = Literal{list(map(str, enum.permissible_values))}")
    lines += (_declaration(name, value) for name, value in constants.items())
    pairs = "tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]"
    return "\n".join([*lines, f"ENDS_OF_RELATION: dict[str, {pairs}] = {ends(view)}"])


def _declaration(name: str, value: Any) -> str:
    if isinstance(value, frozenset):
        return f"{name}: frozenset[str] = frozenset({sorted(value)})"
    item = "str" if all(isinstance(each, str) for each in value.values()) else "tuple[str, ...]"
    return f"{name}: dict[str, {item}] = {value}"
