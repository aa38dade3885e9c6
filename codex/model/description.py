"""The ontology, as briefly as a model needs it."""

from typing import Any

import msgspec

from codex.model.generated.vocabulary import (
    CLASS_OF_PREFIX,
    CLASSES_AT_ANY_END,
    DERIVED_SLOTS,
    ENDS_OF_RELATION,
    LABELS_OF_CLASS,
)
from codex.model.records import RELATIONSHIP
from codex.support.disk import shipped
from codex.support.text import read_text
from codex.support.yaml import parse_yaml, plain

_NOT_WORTH_ASKING_FOR = DERIVED_SLOTS | {"type", "words", "source", "relation", "target"}


def describe_schema() -> dict[str, Any]:
    ontology = shipped("ontology")
    classes = msgspec.json.decode((ontology / "generated" / "schema.json").read_bytes())["$defs"]
    core = plain(parse_yaml(read_text(ontology / "core.yaml")))
    relations = core["enums"]["Relation"]["permissible_values"]

    def properties(name: str) -> set[str]:
        return set(classes[name]["properties"]) - _NOT_WORTH_ASKING_FOR

    shared = set.intersection(*map(properties, LABELS_OF_CLASS))
    return {
        "every_entity": sorted(shared),
        "entities": [
            {
                "labels": LABELS_OF_CLASS[name],
                "id_prefix": f"{prefix}:",
                "description": classes[name]["description"],
                "properties": sorted(properties(name) - shared),
            }
            for prefix, name in CLASS_OF_PREFIX.items()
        ],
        "relationships": {name: value["description"] for name, value in relations.items()},
        "relationship_ends": {
            name: [f"(:{'|'.join(starts)})->(:{'|'.join(ends)})" for starts, ends in pairs]
            for name, pairs in ENDS_OF_RELATION.items()
        },
        "at_any_end": sorted(CLASSES_AT_ANY_END),
        "every_relationship": sorted(properties(RELATIONSHIP) - {"iri"}),
        "example": "MATCH (a:Agent {project: $project, state: 'active'})-[:MODIFIES]->(f:File) "
        "RETURN a.id, f.path",
    }
