"""A function for each class that makes its records, whose slots a type checker holds to it."""

from typing import Any

from linkml_runtime import SchemaView

from tools.generate.vocabulary import annotation, entity_classes

_NOT_CLAIMED = {"type", "iri", "id", "source", "relation", "target"}
_TYPES = {
    "integer": "int",
    "float": "float",
    "double": "float",
    "boolean": "bool",
    "Json": "object",
}
_MAKERS = """
from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from codex.model.records import Record, given

if TYPE_CHECKING:  # So that the types cost a command nothing.
    from codex.model.generated import slots as of
    from codex.model.generated.vocabulary import Relation

def relationship(
    source: str, relation: Relation, target: str, /, **slots: Unpack[of.RelationshipSlots]
) -> Record:
    ends = {"source": source, "relation": relation, "target": target}
    return {"type": "Relationship", **ends, **given(slots)}
"""


def makers(view: SchemaView) -> str:
    """Each is named after the prefix of its ids."""
    return _MAKERS + "".join(
        f"\ndef {annotation(kind, 'id_prefix')}"
        f"(entity_id: str, /, **slots: Unpack[of.{kind.name}Slots]) -> Record:\n"
        f"    return {{'type': '{kind.name}', 'id': entity_id, **given(slots)}}\n"
        for kind in entity_classes(view)
    )


def slots(view: SchemaView) -> str:
    """What a source may claim of each class. None stands for no claim."""
    lines = ["from typing import TypedDict"]
    lines.append(f"from codex.model.generated.vocabulary import {', '.join(view.all_enums())}")
    for name in ["Relationship", *(kind.name for kind in entity_classes(view))]:
        lines.append(f"class {name}Slots(TypedDict, total=False):")
        lines += (
            f"    {slot.name}: {_type(view, slot)}"
            for slot in sorted(view.class_induced_slots(name), key=lambda slot: slot.name)
            if _is_claimed(view.get_slot(slot.name))
        )
    return "\n".join(lines) + "\n"


def _is_claimed(slot: Any) -> bool:
    worked_out = annotation(slot, "computed") or annotation(slot, "derived")
    return slot.name not in _NOT_CLAIMED and not worked_out


def _type(view: SchemaView, slot: Any) -> str:
    single = slot.range if slot.range in view.all_enums() else _TYPES.get(slot.range, "str")
    if slot.multivalued:
        return f"list[{single}] | None"
    return single if single == "object" else f"{single} | None"
