"""Generated from ontology/ by `make generate`. Do not edit."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

_NO_JSON = Raw()


class _Closed(Struct, forbid_unknown_fields=True, gc=False):
    pass


class Relationship(_Closed, kw_only=True):
    action: str | None = None
    base_lines: (
        list[Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)]] | None
    ) = None
    changed_at: str | None = None
    changed_by: str | None = None
    confidence: Annotated[float, Meta(ge=0, le=1)] | None = None
    conflicts_with: list[str] | None = None
    created_at: datetime | None = None
    created_by: str | None = None
    derived: bool | None = None
    evidence: list[str] | None = None
    holder: str | None = None
    implied: bool | None = None
    iri: str | None = None
    kind: str | None = None
    label: str | None = None
    lines: list[Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)]] | None = None
    metadata: Raw = _NO_JSON
    private: bool | None = None
    progress: str | None = None
    provider_id: str | None = None
    rationale: str | None = None
    relation: Literal[
        "CONTAINS",
        "DEPENDS_ON",
        "FOLLOWS",
        "MODIFIES",
        "IMPLEMENTS",
        "SIMILAR_TO",
        "BLOCKS",
        "TAGGED_WITH",
        "DOCUMENTS",
        "REFERENCES",
        "DEFINES",
        "USES",
        "CALLS",
        "REQUIRES",
        "PRODUCED",
        "EDITS",
        "BREAKS",
        "WORKS_ON",
        "MAPS_TO",
        "LINKED",
    ]
    renamed_from: str | None = None
    renamed_to: str | None = None
    scored_on: list[str] | None = None
    shared_symbols: list[str] | None = None
    shared_with: list[str] | None = None
    source: str
    symbols: list[str] | None = None
    target: str
    task_file: bool | None = None
    triple: Raw = _NO_JSON
    type: str
    type_only: bool | None = None
    used_by: str | None = None


class Facility(_Closed, kw_only=True):
    blind_spots: list[str] | None = None
    description: str | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    excluded_directories: list[str] | None = None
    facility: str | None = None
    hostnames: list[str] | None = None
    id: str
    iri: str | None = None
    location: str | None = None
    machine: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    notes: list[str] | None = None
    placeholder: bool | None = None
    private: bool | None = None
    project: str | None = None
    server: str | None = None
    ssh_host: str | None = None
    text: str | None = None
    type: str
    words: str | None = None


class Environment(_Closed, kw_only=True):
    discovered_at: datetime | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    facility: str | None = None
    id: str
    iri: str | None = None
    kernel: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    notes: list[str] | None = None
    os_name: str | None = None
    os_version: str | None = None
    placeholder: bool | None = None
    private: bool | None = None
    project: str | None = None
    python_path: str | None = None
    python_version: str | None = None
    text: str | None = None
    type: str
    words: str | None = None


class ToolAvailability(_Closed, kw_only=True):
    available: bool | None = None
    discovered_at: datetime | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    facility: str | None = None
    id: str
    iri: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    notes: list[str] | None = None
    path: str | None = None
    placeholder: bool | None = None
    private: bool | None = None
    project: str | None = None
    text: str | None = None
    tool_name: str | None = None
    type: str
    version: str | None = None
    words: str | None = None


class Package(_Closed, kw_only=True):
    available: bool | None = None
    discovered_at: datetime | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    facility: str | None = None
    id: str
    iri: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    notes: list[str] | None = None
    placeholder: bool | None = None
    private: bool | None = None
    project: str | None = None
    text: str | None = None
    type: str
    version: str | None = None
    words: str | None = None


class DirectoryEntry(_Closed, kw_only=True):
    embedding: list[float] | None = None
    embedding_model: str | None = None
    entry_type: Literal["file", "directory", "symlink"] | None = None
    evidence: list[str] | None = None
    explored: bool | None = None
    explored_at: datetime | None = None
    facility: str | None = None
    id: str
    iri: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    notes: list[str] | None = None
    path: str | None = None
    placeholder: bool | None = None
    private: bool | None = None
    project: str | None = None
    purpose: str | None = None
    size_bytes: Annotated[int, Meta(ge=0, le=9223372036854775807)] | None = None
    state: Literal["unknown", "exploring", "explored", "partial", "skipped"] | None = None
    state_reason: str | None = None
    symlink_target: str | None = None
    text: str | None = None
    type: str
    words: str | None = None


class MDSplusTree(_Closed, kw_only=True):
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    explored: bool | None = None
    explored_at: datetime | None = None
    facility: str | None = None
    first_shot: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    id: str
    iri: str | None = None
    last_shot: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    notes: list[str] | None = None
    placeholder: bool | None = None
    private: bool | None = None
    project: str | None = None
    server: str | None = None
    shot_count: Annotated[int, Meta(ge=0, le=9223372036854775807)] | None = None
    shots: list[Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)]] | None = None
    signal_count: Annotated[int, Meta(ge=0, le=9223372036854775807)] | None = None
    state: Literal["unknown", "exploring", "explored", "partial", "skipped"] | None = None
    state_reason: str | None = None
    tags: list[str] | None = None
    text: str | None = None
    tree_name: str | None = None
    type: str
    words: str | None = None


class Signal(_Closed, kw_only=True):
    confirmed: bool | None = None
    data_system: str | None = None
    description: str | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    facility: str | None = None
    has_data: bool | None = None
    id: str
    iri: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    notes: list[str] | None = None
    path: str | None = None
    placeholder: bool | None = None
    private: bool | None = None
    project: str | None = None
    shots: list[Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)]] | None = None
    tags: list[str] | None = None
    text: str | None = None
    tree_name: str | None = None
    type: str
    units: str | None = None
    usage: str | None = None
    words: str | None = None


class SignalMapping(_Closed, kw_only=True):
    dictionary_version: str | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    facility: str | None = None
    first_shot: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    id: str
    imas_target: str | None = None
    iri: str | None = None
    last_shot: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    notes: list[str] | None = None
    placeholder: bool | None = None
    private: bool | None = None
    project: str | None = None
    text: str | None = None
    type: str
    units: str | None = None
    words: str | None = None


class ImasPath(_Closed, kw_only=True):
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    facility: str | None = None
    id: str
    iri: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    notes: list[str] | None = None
    path: str | None = None
    placeholder: bool | None = None
    private: bool | None = None
    project: str | None = None
    text: str | None = None
    type: str
    words: str | None = None


class Exploration(_Closed, kw_only=True):
    command_count: Annotated[int, Meta(ge=0, le=9223372036854775807)] | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    explorer: str | None = None
    facility: str | None = None
    finished_at: datetime | None = None
    id: str
    iri: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    notes: list[str] | None = None
    outcome: (
        Literal["finished", "discarded", "abandoned", "expired", "imported", "amended"] | None
    ) = None
    path: str | None = None
    placeholder: bool | None = None
    private: bool | None = None
    project: str | None = None
    started_at: datetime | None = None
    state_reason: str | None = None
    text: str | None = None
    type: str
    words: str | None = None


class Plan(_Closed, kw_only=True):
    aliases: list[str] | None = None
    archived: bool | None = None
    created: datetime | None = None
    duplicate_of: str | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    folder: str | None = None
    id: str
    iri: str | None = None
    line: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    number: str | None = None
    path: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    state: Literal["todo", "active", "blocked", "done"] | None = None
    status: str | None = None
    status_line: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    superseded: bool | None = None
    text: str | None = None
    tracker: str | None = None
    type: str
    updated: datetime | None = None
    words: str | None = None


class Agent(_Closed, kw_only=True):
    aliases: list[str] | None = None
    archived: bool | None = None
    assignee: str | None = None
    claimed_by: str | None = None
    created: datetime | None = None
    dated_by_tracker: bool | None = None
    duplicate_of: str | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    grouping: bool | None = None
    id: str
    iri: str | None = None
    key: str | None = None
    line: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    not_before: datetime | None = None
    number: str | None = None
    optional: bool | None = None
    parallel_group: str | None = None
    path: str | None = None
    persona: str | None = None
    placeholder: bool | None = None
    priority: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    project: str | None = None
    state: Literal["todo", "active", "blocked", "done"] | None = None
    status: str | None = None
    status_line: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    text: str | None = None
    tracker: str | None = None
    type: str
    updated: datetime | None = None
    withheld: str | None = None
    words: str | None = None


class Stage(_Closed, kw_only=True):
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    id: str
    iri: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    text: str | None = None
    tracker: str | None = None
    type: str
    words: str | None = None


class Feature(_Closed, kw_only=True):
    archived: bool | None = None
    duplicate_of: str | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    id: str
    iri: str | None = None
    line: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    number: str | None = None
    path: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    state: Literal["todo", "active", "blocked", "done"] | None = None
    status: str | None = None
    text: str | None = None
    title_key: str | None = None
    type: str
    words: str | None = None


class Tag(_Closed, kw_only=True):
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    id: str
    iri: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    text: str | None = None
    type: str
    words: str | None = None


class Concept(_Closed, kw_only=True):
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    id: str
    iri: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    text: str | None = None
    type: str
    words: str | None = None


class Artifact(_Closed, kw_only=True):
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    hash: str | None = None
    id: str
    iri: str | None = None
    language: str | None = None
    last_synchronized_at: datetime | None = None
    layer: Literal["vision", "requirements", "architecture", "implementation", "code"] | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    owner: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    provider_id: str | None = None
    text: str | None = None
    type: str
    uri: str | None = None
    words: str | None = None


class File(_Closed, kw_only=True):
    broken_links: list[str] | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    hash: str | None = None
    id: str
    iri: str | None = None
    language: str | None = None
    last_synchronized_at: datetime | None = None
    layer: Literal["vision", "requirements", "architecture", "implementation", "code"] | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    owner: str | None = None
    path: str | None = None
    pattern: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    provider_id: str | None = None
    repo: str | None = None
    text: str | None = None
    type: str
    unbound: list[str] | None = None
    uri: str | None = None
    words: str | None = None


class Symbol(_Closed, kw_only=True):
    embedding: list[float] | None = None
    embedding_model: str | None = None
    end_line: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    evidence: list[str] | None = None
    id: str
    iri: str | None = None
    kind: str | None = None
    line: Annotated[int, Meta(ge=-9223372036854775808, le=9223372036854775807)] | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    path: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    text: str | None = None
    type: str
    unbound: list[str] | None = None
    words: str | None = None


class Branch(_Closed, kw_only=True):
    base: str | None = None
    current: bool | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    head: str | None = None
    id: str
    iri: str | None = None
    merge_base: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    stacked_on: list[str] | None = None
    text: str | None = None
    type: str
    unjudged: list[str] | None = None
    words: str | None = None
    worktree: str | None = None


class NamedGraph(_Closed, kw_only=True):
    description: str | None = None
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    id: str
    iri: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    text: str | None = None
    type: str
    words: str | None = None


class GraphNode(_Closed, kw_only=True):
    embedding: list[float] | None = None
    embedding_model: str | None = None
    evidence: list[str] | None = None
    id: str
    iri: str | None = None
    kind: str | None = None
    metadata: Raw = _NO_JSON
    name: str | None = None
    placeholder: bool | None = None
    project: str | None = None
    text: str | None = None
    type: str
    words: str | None = None


STRUCTS: dict[str, type[Struct]] = {
    "Relationship": Relationship,
    "Facility": Facility,
    "Environment": Environment,
    "ToolAvailability": ToolAvailability,
    "Package": Package,
    "DirectoryEntry": DirectoryEntry,
    "MDSplusTree": MDSplusTree,
    "Signal": Signal,
    "SignalMapping": SignalMapping,
    "ImasPath": ImasPath,
    "Exploration": Exploration,
    "Plan": Plan,
    "Agent": Agent,
    "Stage": Stage,
    "Feature": Feature,
    "Tag": Tag,
    "Concept": Concept,
    "Artifact": Artifact,
    "File": File,
    "Symbol": Symbol,
    "Branch": Branch,
    "NamedGraph": NamedGraph,
    "GraphNode": GraphNode,
}
