"""msgspec structs that accept the usual records of each class, and never one that it refuses."""

from typing import Any

from linkml_runtime import SchemaView

from tools.generate.vocabulary import entity_classes

_HEAD = """
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

_NO_JSON = Raw()


class _Closed(Struct, forbid_unknown_fields=True, gc=False):
    pass
"""
_TYPES = {
    "integer": "int",
    "float": "float",
    "double": "float",
    "boolean": "bool",
    "datetime": "datetime",
    "Json": "Raw",
}


def structs(view: SchemaView) -> str:
    names = ["Relationship", *(str(kind.name) for kind in entity_classes(view))]
    table = ", ".join(f"{name!r}: {name}" for name in names)
    classes = "".join(_struct(view, name) for name in names)
    return f"{_HEAD}{classes}\nSTRUCTS: dict[str, type[Struct]] = {{{table}}}\n"


def _struct(view: SchemaView, name: str) -> str:
    fields = (
        f"    {slot.name}: {_type(view, slot)}{_default(slot)}\n"
        for slot in sorted(view.class_induced_slots(name), key=lambda slot: slot.name)
    )
    return f"\nclass {name}(_Closed, kw_only=True):\n{''.join(fields)}"


def _default(slot: Any) -> str:
    return "" if slot.required else " = _NO_JSON" if slot.range == "Json" else " | None = None"


def _type(view: SchemaView, slot: Any) -> str:
    if slot.range in view.all_enums():
        single = f"Literal{list(map(str, view.get_enum(slot.range).permissible_values))}"
    else:
        single = _TYPES.get(slot.range, "str")
    bounds = {"ge": slot.minimum_value, "le": slot.maximum_value, "pattern": slot.pattern}
    if single == "int":  # Neo4j's integers have 64 bits.
        bounds["ge"] = -(2**63) if slot.minimum_value is None else slot.minimum_value
        bounds["le"] = 2**63 - 1 if slot.maximum_value is None else slot.maximum_value
    if given := ", ".join(f"{key}={value!r}" for key, value in bounds.items() if value is not None):
        single = f"Annotated[{single}, Meta({given})]"
    return f"list[{single}]" if slot.multivalued else single
