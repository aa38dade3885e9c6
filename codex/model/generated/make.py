"""Generated from ontology/ by `make generate`. Do not edit."""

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


def facility(entity_id: str, /, **slots: Unpack[of.FacilitySlots]) -> Record:
    return {"type": "Facility", "id": entity_id, **given(slots)}


def environment(entity_id: str, /, **slots: Unpack[of.EnvironmentSlots]) -> Record:
    return {"type": "Environment", "id": entity_id, **given(slots)}


def tool(entity_id: str, /, **slots: Unpack[of.ToolAvailabilitySlots]) -> Record:
    return {"type": "ToolAvailability", "id": entity_id, **given(slots)}


def package(entity_id: str, /, **slots: Unpack[of.PackageSlots]) -> Record:
    return {"type": "Package", "id": entity_id, **given(slots)}


def path(entity_id: str, /, **slots: Unpack[of.DirectoryEntrySlots]) -> Record:
    return {"type": "DirectoryEntry", "id": entity_id, **given(slots)}


def tree(entity_id: str, /, **slots: Unpack[of.MDSplusTreeSlots]) -> Record:
    return {"type": "MDSplusTree", "id": entity_id, **given(slots)}


def signal(entity_id: str, /, **slots: Unpack[of.SignalSlots]) -> Record:
    return {"type": "Signal", "id": entity_id, **given(slots)}


def mapping(entity_id: str, /, **slots: Unpack[of.SignalMappingSlots]) -> Record:
    return {"type": "SignalMapping", "id": entity_id, **given(slots)}


def imas(entity_id: str, /, **slots: Unpack[of.ImasPathSlots]) -> Record:
    return {"type": "ImasPath", "id": entity_id, **given(slots)}


def exploration(entity_id: str, /, **slots: Unpack[of.ExplorationSlots]) -> Record:
    return {"type": "Exploration", "id": entity_id, **given(slots)}


def plan(entity_id: str, /, **slots: Unpack[of.PlanSlots]) -> Record:
    return {"type": "Plan", "id": entity_id, **given(slots)}


def agent(entity_id: str, /, **slots: Unpack[of.AgentSlots]) -> Record:
    return {"type": "Agent", "id": entity_id, **given(slots)}


def stage(entity_id: str, /, **slots: Unpack[of.StageSlots]) -> Record:
    return {"type": "Stage", "id": entity_id, **given(slots)}


def feature(entity_id: str, /, **slots: Unpack[of.FeatureSlots]) -> Record:
    return {"type": "Feature", "id": entity_id, **given(slots)}


def tag(entity_id: str, /, **slots: Unpack[of.TagSlots]) -> Record:
    return {"type": "Tag", "id": entity_id, **given(slots)}


def concept(entity_id: str, /, **slots: Unpack[of.ConceptSlots]) -> Record:
    return {"type": "Concept", "id": entity_id, **given(slots)}


def artifact(entity_id: str, /, **slots: Unpack[of.ArtifactSlots]) -> Record:
    return {"type": "Artifact", "id": entity_id, **given(slots)}


def file(entity_id: str, /, **slots: Unpack[of.FileSlots]) -> Record:
    return {"type": "File", "id": entity_id, **given(slots)}


def symbol(entity_id: str, /, **slots: Unpack[of.SymbolSlots]) -> Record:
    return {"type": "Symbol", "id": entity_id, **given(slots)}


def branch(entity_id: str, /, **slots: Unpack[of.BranchSlots]) -> Record:
    return {"type": "Branch", "id": entity_id, **given(slots)}


def graph(entity_id: str, /, **slots: Unpack[of.NamedGraphSlots]) -> Record:
    return {"type": "NamedGraph", "id": entity_id, **given(slots)}


def node(entity_id: str, /, **slots: Unpack[of.GraphNodeSlots]) -> Record:
    return {"type": "GraphNode", "id": entity_id, **given(slots)}
