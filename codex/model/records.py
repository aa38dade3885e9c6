"""Records: the compact JSON-LD nodes that loaders give, with ids where a document has IRIs.

Built-in sources make them with `generated.make`, which a type checker holds to the ontology.
"""

from collections.abc import Mapping
from typing import Any

from codex.model.ids import class_of

Record = dict[str, Any]
RELATIONSHIP = "Relationship"


def entity(entity_id: str, /, **slots: Any) -> Record:
    """A claim about an entity. Slots that are None are left out."""
    return {"type": class_of(entity_id), "id": entity_id, **given(slots)}


def relationship(source: str, relation: str, target: str, /, **slots: Any) -> Record:
    """A claim about a relationship. Its ends exist for as long as it does, claimed or not."""
    ends = {"source": source, "relation": relation, "target": target}
    return {"type": RELATIONSHIP, **ends, **given(slots)}


def place(file: str, line: int | None = None) -> str:
    """One item of `evidence`."""
    return file if line is None else f"{file}:{line}"


def split_place(evidence: str) -> tuple[str, int | None]:
    file, _, line = evidence.rpartition(":")
    return (file, int(line)) if file and line.isascii() and line.isdigit() else (evidence, None)


def given(slots: Mapping[str, object]) -> Record:
    return {name: value for name, value in slots.items() if value is not None}
