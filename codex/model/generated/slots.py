"""Generated from ontology/ by `make generate`. Do not edit."""

from typing import TypedDict

from codex.model.generated.vocabulary import (
    EntryType,
    ExplorationOutcome,
    ExplorationState,
    Layer,
    WorkState,
)


class RelationshipSlots(TypedDict, total=False):
    action: str | None
    base_lines: list[int] | None
    changed_at: str | None
    changed_by: str | None
    confidence: float | None
    conflicts_with: list[str] | None
    created_at: str | None
    created_by: str | None
    evidence: list[str] | None
    holder: str | None
    implied: bool | None
    kind: str | None
    label: str | None
    lines: list[int] | None
    metadata: object
    private: bool | None
    progress: str | None
    provider_id: str | None
    rationale: str | None
    renamed_from: str | None
    renamed_to: str | None
    shared_symbols: list[str] | None
    shared_with: list[str] | None
    symbols: list[str] | None
    task_file: bool | None
    type_only: bool | None
    used_by: str | None


class FacilitySlots(TypedDict, total=False):
    blind_spots: list[str] | None
    description: str | None
    evidence: list[str] | None
    excluded_directories: list[str] | None
    facility: str | None
    hostnames: list[str] | None
    location: str | None
    machine: str | None
    metadata: object
    name: str | None
    notes: list[str] | None
    placeholder: bool | None
    private: bool | None
    server: str | None
    ssh_host: str | None
    text: str | None


class EnvironmentSlots(TypedDict, total=False):
    discovered_at: str | None
    evidence: list[str] | None
    facility: str | None
    kernel: str | None
    metadata: object
    name: str | None
    notes: list[str] | None
    os_name: str | None
    os_version: str | None
    placeholder: bool | None
    private: bool | None
    python_path: str | None
    python_version: str | None
    text: str | None


class ToolAvailabilitySlots(TypedDict, total=False):
    available: bool | None
    discovered_at: str | None
    evidence: list[str] | None
    facility: str | None
    metadata: object
    name: str | None
    notes: list[str] | None
    path: str | None
    placeholder: bool | None
    private: bool | None
    text: str | None
    tool_name: str | None
    version: str | None


class PackageSlots(TypedDict, total=False):
    available: bool | None
    discovered_at: str | None
    evidence: list[str] | None
    facility: str | None
    metadata: object
    name: str | None
    notes: list[str] | None
    placeholder: bool | None
    private: bool | None
    text: str | None
    version: str | None


class DirectoryEntrySlots(TypedDict, total=False):
    entry_type: EntryType | None
    evidence: list[str] | None
    explored: bool | None
    explored_at: str | None
    facility: str | None
    metadata: object
    name: str | None
    notes: list[str] | None
    path: str | None
    placeholder: bool | None
    private: bool | None
    purpose: str | None
    size_bytes: int | None
    state: ExplorationState | None
    state_reason: str | None
    symlink_target: str | None
    text: str | None


class MDSplusTreeSlots(TypedDict, total=False):
    evidence: list[str] | None
    explored: bool | None
    explored_at: str | None
    facility: str | None
    first_shot: int | None
    last_shot: int | None
    metadata: object
    name: str | None
    notes: list[str] | None
    placeholder: bool | None
    private: bool | None
    server: str | None
    shot_count: int | None
    shots: list[int] | None
    signal_count: int | None
    state: ExplorationState | None
    state_reason: str | None
    tags: list[str] | None
    text: str | None
    tree_name: str | None


class SignalSlots(TypedDict, total=False):
    confirmed: bool | None
    data_system: str | None
    description: str | None
    evidence: list[str] | None
    facility: str | None
    has_data: bool | None
    metadata: object
    name: str | None
    notes: list[str] | None
    path: str | None
    placeholder: bool | None
    private: bool | None
    shots: list[int] | None
    tags: list[str] | None
    text: str | None
    tree_name: str | None
    units: str | None
    usage: str | None


class SignalMappingSlots(TypedDict, total=False):
    dictionary_version: str | None
    evidence: list[str] | None
    facility: str | None
    first_shot: int | None
    imas_target: str | None
    last_shot: int | None
    metadata: object
    name: str | None
    notes: list[str] | None
    placeholder: bool | None
    private: bool | None
    text: str | None
    units: str | None


class ImasPathSlots(TypedDict, total=False):
    evidence: list[str] | None
    facility: str | None
    metadata: object
    name: str | None
    notes: list[str] | None
    path: str | None
    placeholder: bool | None
    private: bool | None
    text: str | None


class ExplorationSlots(TypedDict, total=False):
    command_count: int | None
    evidence: list[str] | None
    explorer: str | None
    facility: str | None
    finished_at: str | None
    metadata: object
    name: str | None
    notes: list[str] | None
    outcome: ExplorationOutcome | None
    path: str | None
    placeholder: bool | None
    private: bool | None
    started_at: str | None
    state_reason: str | None
    text: str | None


class PlanSlots(TypedDict, total=False):
    aliases: list[str] | None
    archived: bool | None
    created: str | None
    duplicate_of: str | None
    evidence: list[str] | None
    folder: str | None
    line: int | None
    metadata: object
    name: str | None
    number: str | None
    path: str | None
    placeholder: bool | None
    state: WorkState | None
    status: str | None
    status_line: int | None
    superseded: bool | None
    text: str | None
    tracker: str | None
    updated: str | None


class AgentSlots(TypedDict, total=False):
    aliases: list[str] | None
    archived: bool | None
    assignee: str | None
    claimed_by: str | None
    created: str | None
    dated_by_tracker: bool | None
    duplicate_of: str | None
    evidence: list[str] | None
    grouping: bool | None
    key: str | None
    line: int | None
    metadata: object
    name: str | None
    not_before: str | None
    number: str | None
    optional: bool | None
    parallel_group: str | None
    path: str | None
    persona: str | None
    placeholder: bool | None
    priority: int | None
    state: WorkState | None
    status: str | None
    status_line: int | None
    text: str | None
    tracker: str | None
    updated: str | None
    withheld: str | None


class StageSlots(TypedDict, total=False):
    evidence: list[str] | None
    metadata: object
    name: str | None
    placeholder: bool | None
    text: str | None
    tracker: str | None


class FeatureSlots(TypedDict, total=False):
    archived: bool | None
    duplicate_of: str | None
    evidence: list[str] | None
    line: int | None
    metadata: object
    name: str | None
    number: str | None
    path: str | None
    placeholder: bool | None
    state: WorkState | None
    status: str | None
    text: str | None
    title_key: str | None


class TagSlots(TypedDict, total=False):
    evidence: list[str] | None
    metadata: object
    name: str | None
    placeholder: bool | None
    text: str | None


class ConceptSlots(TypedDict, total=False):
    evidence: list[str] | None
    metadata: object
    name: str | None
    placeholder: bool | None
    text: str | None


class ArtifactSlots(TypedDict, total=False):
    evidence: list[str] | None
    hash: str | None
    language: str | None
    last_synchronized_at: str | None
    layer: Layer | None
    metadata: object
    name: str | None
    owner: str | None
    placeholder: bool | None
    provider_id: str | None
    text: str | None
    uri: str | None


class FileSlots(TypedDict, total=False):
    broken_links: list[str] | None
    evidence: list[str] | None
    hash: str | None
    language: str | None
    last_synchronized_at: str | None
    layer: Layer | None
    metadata: object
    name: str | None
    owner: str | None
    path: str | None
    pattern: str | None
    placeholder: bool | None
    provider_id: str | None
    repo: str | None
    text: str | None
    unbound: list[str] | None
    uri: str | None


class SymbolSlots(TypedDict, total=False):
    end_line: int | None
    evidence: list[str] | None
    kind: str | None
    line: int | None
    metadata: object
    name: str | None
    path: str | None
    placeholder: bool | None
    text: str | None
    unbound: list[str] | None


class BranchSlots(TypedDict, total=False):
    base: str | None
    current: bool | None
    evidence: list[str] | None
    head: str | None
    merge_base: str | None
    metadata: object
    name: str | None
    placeholder: bool | None
    stacked_on: list[str] | None
    text: str | None
    unjudged: list[str] | None
    worktree: str | None


class NamedGraphSlots(TypedDict, total=False):
    description: str | None
    evidence: list[str] | None
    metadata: object
    name: str | None
    placeholder: bool | None
    text: str | None


class GraphNodeSlots(TypedDict, total=False):
    evidence: list[str] | None
    kind: str | None
    metadata: object
    name: str | None
    placeholder: bool | None
    text: str | None
