"""Generated from ontology/ by `make generate`. Do not edit."""

from __future__ import annotations

from datetime import datetime
from enum import Enum
from typing import Any, Literal, Optional

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    RootModel,
)

metamodel_version = "1.12.0"
version = "None"


class ConfiguredBaseModel(BaseModel):
    model_config = ConfigDict(
        serialize_by_alias=True,
        validate_by_name=True,
        validate_assignment=True,
        validate_default=True,
        extra="forbid",
        arbitrary_types_allowed=True,
        use_enum_values=True,
        strict=False,
    )


class LinkMLMeta(RootModel):
    root: dict[str, Any] = {}
    model_config = ConfigDict(frozen=True)

    def __getattr__(self, key: str):
        return getattr(self.root, key)

    def __getitem__(self, key: str):
        return self.root[key]

    def __setitem__(self, key: str, value):
        self.root[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self.root


linkml_meta = None


class Relation(str, Enum):
    """
    The types of relationship.
    """

    CONTAINS = "CONTAINS"
    """
    A plan holds an agent or feature; a facility, folder or tree holds its parts.
    """
    DEPENDS_ON = "DEPENDS_ON"
    """
    An agent or plan waits for another; a file imports another.
    """
    FOLLOWS = "FOLLOWS"
    """
    A task comes after another by its tracker's order, though no file states it.
    """
    MODIFIES = "MODIFIES"
    """
    An agent changes a file, folder or glob.
    """
    IMPLEMENTS = "IMPLEMENTS"
    """
    An agent builds a feature; architecture and its implementation name each other; a symbol extends or overrides another.
    """
    SIMILAR_TO = "SIMILAR_TO"
    """
    Two entities may be the same thing.
    """
    BLOCKS = "BLOCKS"
    """
    An agent holds up another.
    """
    TAGGED_WITH = "TAGGED_WITH"
    """
    A plan or agent has a tag.
    """
    DOCUMENTS = "DOCUMENTS"
    """
    A document describes something in a lower layer.
    """
    REFERENCES = "REFERENCES"
    """
    A file uses or mentions another; a plan or agent names a concept or document.
    """
    DEFINES = "DEFINES"
    """
    A file defines a symbol.
    """
    USES = "USES"
    """
    A file uses a symbol, package or tree; an agent uses a facility or tree.
    """
    CALLS = "CALLS"
    """
    A symbol, or a file's code outside any symbol, calls or constructs a symbol.
    """
    REQUIRES = "REQUIRES"
    """
    An agent needs a tool at its facility.
    """
    PRODUCED = "PRODUCED"
    """
    An exploration observed something.
    """
    EDITS = "EDITS"
    """
    A branch has changed a file, and its base does not hold the change yet.
    """
    BREAKS = "BREAKS"
    """
    Merging a branch with another, or with the base, breaks new code in a file.
    """
    WORKS_ON = "WORKS_ON"
    """
    A task was claimed in a branch, or made active or done there.
    """
    MAPS_TO = "MAPS_TO"
    """
    A signal fills an IMAS path, as a mapping says.
    """
    LINKED = "LINKED"
    """
    A link of a named graph.
    """


class ExplorationOutcome(str, Enum):
    """
    The ways in which an exploration ends.
    """

    finished = "finished"
    discarded = "discarded"
    abandoned = "abandoned"
    expired = "expired"
    imported = "imported"
    amended = "amended"


class EntryType(str, Enum):
    """
    The kinds of path.
    """

    file = "file"
    directory = "directory"
    symlink = "symlink"


class ExplorationState(str, Enum):
    """
    The states of a path or tree.
    """

    unknown = "unknown"
    exploring = "exploring"
    explored = "explored"
    partial = "partial"
    skipped = "skipped"


class WorkState(str, Enum):
    """
    How far a task, plan or feature is. A status that is not understood gives none.
    """

    todo = "todo"
    active = "active"
    blocked = "blocked"
    done = "done"


class Layer(str, Enum):
    """
    The layers from vision to code, highest first.
    """

    vision = "vision"
    requirements = "requirements"
    architecture = "architecture"
    implementation = "implementation"
    code = "code"


class Record(ConfiguredBaseModel):
    """
    One statement by a source.
    """

    type: Literal["Record"] = Field(default="Record", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Entity(Record):
    """
    A node. The part of its id before the colon decides its class.
    """

    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Entity"] = Field(default="Entity", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Relationship(Record):
    """
    An arrow. There is one for each source, relation, target and label.
    """

    source: str = Field(default=..., description="""Where the arrow starts.""")
    relation: Relation = Field(default=..., description="""The relationship's type.""")
    target: str = Field(default=..., description="""Where the arrow ends.""")
    label: Optional[str] = Field(
        default=None, description="""Tells apart the links of a named graph."""
    )
    confidence: Optional[float] = Field(
        default=None,
        description="""The highest claimed. Below 0.5 a link is only for information.""",
        ge=0,
        le=1,
    )
    created_by: Optional[str] = Field(
        default=None, description="""Who made the most confident claim."""
    )
    created_at: Optional[datetime] = Field(
        default=None, description="""When its source says that it was made."""
    )
    derived: Optional[bool] = Field(
        default=None, description="""True when an analysis made it, and no source claims it."""
    )
    kind: Optional[str] = Field(
        default=None, description="""The source's own word for it, such as `includes`."""
    )
    action: Optional[str] = Field(
        default=None, description="""What an agent does to a file, such as `create`."""
    )
    type_only: Optional[bool] = Field(
        default=None, description="""True when every claim is an import for type checking alone."""
    )
    implied: Optional[bool] = Field(
        default=None, description="""True when a tracker's order implies the link."""
    )
    provider_id: Optional[str] = Field(
        default=None, description="""The id that its feed gave it."""
    )
    rationale: Optional[str] = Field(default=None, description="""Why the link was made.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    triple: Optional[Any] = Field(
        default=None, description="""Only in an export, the arrow again as a plain RDF statement."""
    )
    scored_on: Optional[list[str]] = Field(
        default=None, description="""The names and texts of both ends when an analysis scored it."""
    )
    lines: Optional[list[int]] = Field(
        default=None,
        description="""The first and last line of each change, in turn, as the branch has the file.""",
    )
    base_lines: Optional[list[int]] = Field(
        default=None,
        description="""The same changes, in the lines of the file at the merge base.""",
    )
    renamed_from: Optional[str] = Field(
        default=None, description="""The path that the file had before the branch renamed it."""
    )
    renamed_to: Optional[str] = Field(
        default=None, description="""The path that the branch gave the file."""
    )
    conflicts_with: Optional[list[str]] = Field(
        default=None,
        description="""The branches, the base among them, whose merge git would stop at this file.""",
    )
    shared_with: Optional[list[str]] = Field(
        default=None,
        description="""The branches that have this very edit too, from commits that both hold.""",
    )
    task_file: Optional[bool] = Field(
        default=None, description="""True when the edited file belongs to a tracker."""
    )
    symbols: Optional[list[str]] = Field(
        default=None,
        description="""The definitions whose own code an edit changes, or the name that a merge breaks.""",
    )
    shared_symbols: Optional[list[str]] = Field(
        default=None,
        description="""Each definition that only commits shared with a branch changed, as `BRANCH NAME`.""",
    )
    changed_by: Optional[str] = Field(
        default=None,
        description="""The branch, or the base, that changes what another starts to use.""",
    )
    changed_at: Optional[str] = Field(
        default=None, description="""The file and line of that change."""
    )
    used_by: Optional[str] = Field(
        default=None, description="""The branch, or the base, whose new use would break."""
    )
    progress: Optional[str] = Field(
        default=None,
        description="""The state that a branch's own copy gives the task, `active` or `done`.""",
    )
    holder: Optional[str] = Field(default=None, description="""Who has claimed the task.""")
    type: Literal["Relationship"] = Field(default="Relationship", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Project(ConfiguredBaseModel):
    """
    One for each project, with its owner and the state of its last sync.
    """


class Schema(ConfiguredBaseModel):
    """
    The version of the database's constraints and indexes.
    """


class Scratch(ConfiguredBaseModel):
    """
    Marks nodes during an analysis, in a transaction that is rolled back.
    """


class Discovery(Entity):
    """
    Anything about a facility. Its metadata and text are private.
    """

    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Discovery"] = Field(default="Discovery", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Facility(Discovery):
    """
    A site that is reached over SSH.
    """

    description: Optional[str] = Field(default=None, description="""What it is.""")
    machine: Optional[str] = Field(default=None, description="""The experiment.""")
    location: Optional[str] = Field(default=None, description="""Where the site is.""")
    ssh_host: Optional[str] = Field(default=None, description="""The name that SSH knows it by.""")
    hostnames: Optional[list[str]] = Field(default=None, description="""Its machines' own names.""")
    server: Optional[str] = Field(default=None, description="""The MDSplus server.""")
    excluded_directories: Optional[list[str]] = Field(
        default=None, description="""The folders that scans leave out."""
    )
    blind_spots: Optional[list[str]] = Field(
        default=None, description="""Why some readers of its signals may be unknown."""
    )
    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Facility"] = Field(default="Facility", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Environment(Discovery):
    """
    A facility's operating system and Python.
    """

    python_version: Optional[str] = Field(
        default=None, description="""The version of its Python."""
    )
    python_path: Optional[str] = Field(default=None, description="""Where its Python is.""")
    os_name: Optional[str] = Field(default=None, description="""Its operating system.""")
    os_version: Optional[str] = Field(
        default=None, description="""The version of its operating system."""
    )
    kernel: Optional[str] = Field(default=None, description="""The version of its kernel.""")
    discovered_at: Optional[datetime] = Field(default=None, description="""When it was observed.""")
    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Environment"] = Field(default="Environment", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class ToolAvailability(Discovery):
    """
    Whether a facility has a program.
    """

    tool_name: Optional[str] = Field(default=None, description="""The program's name.""")
    available: Optional[bool] = Field(
        default=None, description="""Whether the program is there. Absent when nobody has looked."""
    )
    path: Optional[str] = Field(
        default=None, description="""A path, from the workspace root or on a facility."""
    )
    version: Optional[str] = Field(default=None, description="""Its version, as text.""")
    discovered_at: Optional[datetime] = Field(default=None, description="""When it was observed.""")
    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["ToolAvailability"] = Field(
        default="ToolAvailability", description="""The class."""
    )
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Package(Discovery):
    """
    A Python package that a facility has, or that one of its scripts imports.
    """

    available: Optional[bool] = Field(
        default=None, description="""Whether the program is there. Absent when nobody has looked."""
    )
    version: Optional[str] = Field(default=None, description="""Its version, as text.""")
    discovered_at: Optional[datetime] = Field(default=None, description="""When it was observed.""")
    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Package"] = Field(default="Package", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class DirectoryEntry(Discovery):
    """
    A file, folder or link on a facility.
    """

    path: Optional[str] = Field(
        default=None, description="""A path, from the workspace root or on a facility."""
    )
    entry_type: Optional[EntryType] = Field(default=None, description="""What the path is.""")
    size_bytes: Optional[int] = Field(default=None, description="""Its size.""", ge=0)
    symlink_target: Optional[str] = Field(default=None, description="""Where the link leads.""")
    purpose: Optional[str] = Field(
        default=None, description="""What it is for, such as data, code or documentation."""
    )
    state: Optional[ExplorationState] = Field(
        default=None, description="""How far it has been explored."""
    )
    state_reason: Optional[str] = Field(
        default=None, description="""Why it is partial or skipped."""
    )
    explored: Optional[bool] = Field(
        default=None, description="""True once it has been surveyed."""
    )
    explored_at: Optional[datetime] = Field(default=None, description="""When it was surveyed.""")
    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["DirectoryEntry"] = Field(default="DirectoryEntry", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class MDSplusTree(Discovery):
    """
    A tree of experimental data.
    """

    server: Optional[str] = Field(default=None, description="""The MDSplus server.""")
    tree_name: Optional[str] = Field(
        default=None, description="""The tree's name, in lower case."""
    )
    state: Optional[ExplorationState] = Field(
        default=None, description="""How far it has been explored."""
    )
    state_reason: Optional[str] = Field(
        default=None, description="""Why it is partial or skipped."""
    )
    explored: Optional[bool] = Field(
        default=None, description="""True once it has been surveyed."""
    )
    explored_at: Optional[datetime] = Field(default=None, description="""When it was surveyed.""")
    signal_count: Optional[int] = Field(
        default=None, description="""Its number of signals. Absent when unknown.""", ge=0
    )
    shots: Optional[list[int]] = Field(
        default=None, description="""The shots in which a listing saw it. The model is -1."""
    )
    shot_count: Optional[int] = Field(
        default=None, description="""The number of shots whose files scans have met.""", ge=0
    )
    first_shot: Optional[int] = Field(default=None, description="""The lowest shot.""")
    last_shot: Optional[int] = Field(default=None, description="""The highest shot.""")
    tags: Optional[list[str]] = Field(
        default=None, description="""The MDSplus tags that lead to it."""
    )
    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["MDSplusTree"] = Field(default="MDSplusTree", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Signal(Discovery):
    """
    A node of a tree, or a named quantity of another data system.
    """

    path: Optional[str] = Field(
        default=None, description="""A path, from the workspace root or on a facility."""
    )
    tree_name: Optional[str] = Field(
        default=None, description="""The tree's name, in lower case."""
    )
    data_system: Optional[str] = Field(
        default=None, description="""The system that holds it, such as `mdsplus` or `ppf`."""
    )
    confirmed: Optional[bool] = Field(
        default=None,
        description="""True when a listing or an explorer has seen it, and false when it is only named.""",
    )
    usage: Optional[str] = Field(
        default=None, description="""The kind of node, such as `signal` or `structure`."""
    )
    tags: Optional[list[str]] = Field(
        default=None, description="""The MDSplus tags that lead to it."""
    )
    has_data: Optional[bool] = Field(
        default=None,
        description="""Whether a listed shot stores anything in it. Absent when unknown.""",
    )
    shots: Optional[list[int]] = Field(
        default=None, description="""The shots in which a listing saw it. The model is -1."""
    )
    units: Optional[str] = Field(default=None, description="""Its units, as they were written.""")
    description: Optional[str] = Field(default=None, description="""What it is.""")
    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Signal"] = Field(default="Signal", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class SignalMapping(Discovery):
    """
    One entry of a mapping file. It USES its signal, and MAPS_TO leads to its target.
    """

    imas_target: Optional[str] = Field(
        default=None, description="""The IMAS path that it fills, with any array indices."""
    )
    dictionary_version: Optional[str] = Field(
        default=None,
        description="""The version of the IMAS data dictionary that it was written for.""",
    )
    units: Optional[str] = Field(default=None, description="""Its units, as they were written.""")
    first_shot: Optional[int] = Field(default=None, description="""The lowest shot.""")
    last_shot: Optional[int] = Field(default=None, description="""The highest shot.""")
    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["SignalMapping"] = Field(default="SignalMapping", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class ImasPath(Discovery):
    """
    A field of the IMAS data dictionary, without array indices.
    """

    path: Optional[str] = Field(
        default=None, description="""A path, from the workspace root or on a facility."""
    )
    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["ImasPath"] = Field(default="ImasPath", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Exploration(Discovery):
    """
    One visit to a facility. PRODUCED leads to what it observed.
    """

    explorer: Optional[str] = Field(
        default=None, description="""The person or model that explored."""
    )
    path: Optional[str] = Field(
        default=None, description="""A path, from the workspace root or on a facility."""
    )
    outcome: Optional[ExplorationOutcome] = Field(
        default=None, description="""How the exploration ended."""
    )
    state_reason: Optional[str] = Field(
        default=None, description="""Why it is partial or skipped."""
    )
    started_at: Optional[datetime] = Field(default=None, description="""When it began.""")
    finished_at: Optional[datetime] = Field(default=None, description="""When it ended.""")
    command_count: Optional[int] = Field(
        default=None, description="""The number of commands in its log.""", ge=0
    )
    facility: Optional[str] = Field(default=None, description="""The facility's short name.""")
    notes: Optional[list[str]] = Field(default=None, description="""Remarks by explorers.""")
    private: Optional[bool] = Field(
        default=None,
        description="""True when only a facility's own scripts name it, so that `--public` leaves it out.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Exploration"] = Field(default="Exploration", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Plan(Entity):
    """
    A folder or tag of planned work.
    """

    number: Optional[str] = Field(default=None, description="""Its number, as text.""")
    folder: Optional[str] = Field(
        default=None, description="""The plan's folder, from the workspace root."""
    )
    path: Optional[str] = Field(
        default=None, description="""A path, from the workspace root or on a facility."""
    )
    line: Optional[int] = Field(
        default=None, description="""The line where it is defined, from 1."""
    )
    status: Optional[str] = Field(
        default=None,
        description="""The tracker's own word for how far it is. Queries use `state`.""",
    )
    status_line: Optional[int] = Field(
        default=None, description="""The line that gives the status."""
    )
    archived: Optional[bool] = Field(
        default=None, description="""True under a sub-folder of the plans, such as `Completed/`."""
    )
    duplicate_of: Optional[str] = Field(
        default=None, description="""The id that it would have, had another not taken it."""
    )
    created: Optional[datetime] = Field(
        default=None, description="""When its file says that it was written."""
    )
    updated: Optional[datetime] = Field(
        default=None, description="""When its file says that it last changed."""
    )
    aliases: Optional[list[str]] = Field(default=None, description="""Its other names.""")
    state: Optional[WorkState] = Field(
        default=None, description="""How far it is, whatever its tracker."""
    )
    superseded: Optional[bool] = Field(
        default=None,
        description="""True when another plan replaced it, so that its tasks must not start.""",
    )
    tracker: Optional[str] = Field(
        default=None,
        description="""The tracker that holds the task; `plans` for numbered plan folders.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Plan"] = Field(default="Plan", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Agent(Entity):
    """
    A task, from a plan or from any other tracker.
    """

    number: Optional[str] = Field(default=None, description="""Its number, as text.""")
    path: Optional[str] = Field(
        default=None, description="""A path, from the workspace root or on a facility."""
    )
    line: Optional[int] = Field(
        default=None, description="""The line where it is defined, from 1."""
    )
    status: Optional[str] = Field(
        default=None,
        description="""The tracker's own word for how far it is. Queries use `state`.""",
    )
    status_line: Optional[int] = Field(
        default=None, description="""The line that gives the status."""
    )
    archived: Optional[bool] = Field(
        default=None, description="""True under a sub-folder of the plans, such as `Completed/`."""
    )
    duplicate_of: Optional[str] = Field(
        default=None, description="""The id that it would have, had another not taken it."""
    )
    created: Optional[datetime] = Field(
        default=None, description="""When its file says that it was written."""
    )
    updated: Optional[datetime] = Field(
        default=None, description="""When its file says that it last changed."""
    )
    aliases: Optional[list[str]] = Field(default=None, description="""Its other names.""")
    persona: Optional[str] = Field(default=None, description="""The role that its agent plays.""")
    claimed_by: Optional[str] = Field(default=None, description="""Who works on it.""")
    state: Optional[WorkState] = Field(
        default=None, description="""How far it is, whatever its tracker."""
    )
    tracker: Optional[str] = Field(
        default=None,
        description="""The tracker that holds the task; `plans` for numbered plan folders.""",
    )
    key: Optional[str] = Field(
        default=None, description="""What its tracker calls the task, such as `0042#003`."""
    )
    assignee: Optional[str] = Field(
        default=None,
        description="""Whom its tracker gives it to, begun or not. Several are joined by commas.""",
    )
    priority: Optional[int] = Field(
        default=None,
        description="""Its tracker's priority, from 0, the most urgent, to 4. A task without one has 2.""",
    )
    optional: Optional[bool] = Field(
        default=None, description="""True when its tracker lets it be skipped."""
    )
    grouping: Optional[bool] = Field(
        default=None,
        description="""True when it only groups other tasks, and is no work of its own.""",
    )
    withheld: Optional[str] = Field(
        default=None,
        description="""Why its tracker does not offer it, whatever else is finished.""",
    )
    not_before: Optional[datetime] = Field(
        default=None, description="""When it may start, if it is deferred."""
    )
    parallel_group: Optional[str] = Field(
        default=None, description="""The phase or wave whose tasks are marked to run beside it."""
    )
    dated_by_tracker: Optional[bool] = Field(
        default=None,
        description="""True when `updated` is its only clock, since other tasks share its file.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Agent"] = Field(default="Agent", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Stage(Entity):
    """
    A point in a tracker's order. It stands between many tasks and many others.
    """

    tracker: Optional[str] = Field(
        default=None,
        description="""The tracker that holds the task; `plans` for numbered plan folders.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Stage"] = Field(default="Stage", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Feature(Entity):
    """
    A heading of a plan.
    """

    number: Optional[str] = Field(default=None, description="""Its number, as text.""")
    path: Optional[str] = Field(
        default=None, description="""A path, from the workspace root or on a facility."""
    )
    line: Optional[int] = Field(
        default=None, description="""The line where it is defined, from 1."""
    )
    status: Optional[str] = Field(
        default=None,
        description="""The tracker's own word for how far it is. Queries use `state`.""",
    )
    archived: Optional[bool] = Field(
        default=None, description="""True under a sub-folder of the plans, such as `Completed/`."""
    )
    duplicate_of: Optional[str] = Field(
        default=None, description="""The id that it would have, had another not taken it."""
    )
    title_key: Optional[str] = Field(
        default=None,
        description="""The title without case, spacing or markup; equal keys overlap.""",
    )
    state: Optional[WorkState] = Field(
        default=None, description="""How far it is, whatever its tracker."""
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Feature"] = Field(default="Feature", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Tag(Entity):
    """
    A label on plans and tasks.
    """

    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Tag"] = Field(default="Tag", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Concept(Entity):
    """
    An idea that plans name.
    """

    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Concept"] = Field(default="Concept", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Artifact(Entity):
    """
    A piece of code or documentation, named by a URI when it is no file.
    """

    uri: Optional[str] = Field(default=None, description="""The URI that its feed gave it.""")
    layer: Optional[Layer] = Field(
        default=None, description="""Where it stands between vision and code."""
    )
    language: Optional[str] = Field(
        default=None, description="""Its programming or prose language."""
    )
    owner: Optional[str] = Field(default=None, description="""Its author or team.""")
    hash: Optional[str] = Field(default=None, description="""A fingerprint of its content.""")
    last_synchronized_at: Optional[datetime] = Field(
        default=None, description="""When its feed last saw it."""
    )
    provider_id: Optional[str] = Field(
        default=None, description="""The id that its feed gave it."""
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Artifact"] = Field(default="Artifact", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class File(Artifact):
    """
    A file, whoever names it. A plan may also name a folder or a glob.
    """

    path: Optional[str] = Field(
        default=None, description="""A path, from the workspace root or on a facility."""
    )
    repo: Optional[str] = Field(
        default=None, description="""The repository that holds it, when that is not this one."""
    )
    pattern: Optional[str] = Field(
        default=None,
        description="""For a glob, a regular expression that matches the ids of the files it covers.""",
    )
    broken_links: Optional[list[str]] = Field(
        default=None, description="""The links in it that lead nowhere."""
    )
    unbound: Optional[list[str]] = Field(
        default=None,
        description="""The names of members that its own code uses on values of unknown type.""",
    )
    uri: Optional[str] = Field(default=None, description="""The URI that its feed gave it.""")
    layer: Optional[Layer] = Field(
        default=None, description="""Where it stands between vision and code."""
    )
    language: Optional[str] = Field(
        default=None, description="""Its programming or prose language."""
    )
    owner: Optional[str] = Field(default=None, description="""Its author or team.""")
    hash: Optional[str] = Field(default=None, description="""A fingerprint of its content.""")
    last_synchronized_at: Optional[datetime] = Field(
        default=None, description="""When its feed last saw it."""
    )
    provider_id: Optional[str] = Field(
        default=None, description="""The id that its feed gave it."""
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["File"] = Field(default="File", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Symbol(Entity):
    """
    A function, type, constant or other definition in code.
    """

    path: Optional[str] = Field(
        default=None, description="""A path, from the workspace root or on a facility."""
    )
    line: Optional[int] = Field(
        default=None, description="""The line where it is defined, from 1."""
    )
    end_line: Optional[int] = Field(
        default=None, description="""The last line of its definition."""
    )
    kind: Optional[str] = Field(
        default=None, description="""The source's own word for it, such as `includes`."""
    )
    unbound: Optional[list[str]] = Field(
        default=None,
        description="""The names of members that its own code uses on values of unknown type.""",
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Symbol"] = Field(default="Symbol", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class Branch(Entity):
    """
    A git worktree, or a named ref without one. A detached worktree is `branch:@FOLDER`.
    """

    worktree: Optional[str] = Field(
        default=None,
        description="""The folder where it is checked out, or `.` when there is no other branch.""",
    )
    base: Optional[str] = Field(
        default=None, description="""The branch that it is to be merged into."""
    )
    head: Optional[str] = Field(default=None, description="""Its last commit.""")
    merge_base: Optional[str] = Field(
        default=None, description="""The commit that its edits are counted from."""
    )
    current: Optional[bool] = Field(
        default=None, description="""True for the checkout that the graph was made in."""
    )
    stacked_on: Optional[list[str]] = Field(
        default=None, description="""The branches whose unmerged commits it builds on."""
    )
    unjudged: Optional[list[str]] = Field(
        default=None, description="""What git could not tell about it, and why."""
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["Branch"] = Field(default="Branch", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class NamedGraph(Entity):
    """
    A saved graph.
    """

    description: Optional[str] = Field(default=None, description="""What it is.""")
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["NamedGraph"] = Field(default="NamedGraph", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


class GraphNode(Entity):
    """
    A node of a named graph that is none of the other entities.
    """

    kind: Optional[str] = Field(
        default=None, description="""The source's own word for it, such as `includes`."""
    )
    id: str = Field(default=..., description="""The unique name within a project.""")
    name: Optional[str] = Field(default=None, description="""What people call it.""")
    project: Optional[str] = Field(default=None, description="""The project that it belongs to.""")
    placeholder: Optional[bool] = Field(
        default=None, description="""True when something refers to it and nothing defines it."""
    )
    text: Optional[str] = Field(default=None, description="""A summary, for search.""")
    words: Optional[str] = Field(
        default=None, description="""The id and name split into words, for the full-text index."""
    )
    embedding: Optional[list[float]] = Field(
        default=None,
        description="""The meaning of the name and text. It is dropped when the entity changes.""",
    )
    embedding_model: Optional[str] = Field(
        default=None, description="""The model that made the embedding."""
    )
    type: Literal["GraphNode"] = Field(default="GraphNode", description="""The class.""")
    iri: Optional[str] = Field(
        default=None,
        description="""The unique name across projects, `urn:codex:{project}:{id}` with both quoted.""",
    )
    evidence: Optional[list[str]] = Field(
        default=None, description="""Each place that says so, as `file` or `file:line`."""
    )
    metadata: Optional[Any] = Field(
        default=None, description="""Whatever else the source says. Neo4j holds it as JSON text."""
    )


# Model rebuild
# see https://pydantic-docs.helpmanual.io/usage/models/#rebuilding-a-model
Record.model_rebuild()
Entity.model_rebuild()
Relationship.model_rebuild()
Project.model_rebuild()
Schema.model_rebuild()
Scratch.model_rebuild()
Discovery.model_rebuild()
Facility.model_rebuild()
Environment.model_rebuild()
ToolAvailability.model_rebuild()
Package.model_rebuild()
DirectoryEntry.model_rebuild()
MDSplusTree.model_rebuild()
Signal.model_rebuild()
SignalMapping.model_rebuild()
ImasPath.model_rebuild()
Exploration.model_rebuild()
Plan.model_rebuild()
Agent.model_rebuild()
Stage.model_rebuild()
Feature.model_rebuild()
Tag.model_rebuild()
Concept.model_rebuild()
Artifact.model_rebuild()
File.model_rebuild()
Symbol.model_rebuild()
Branch.model_rebuild()
NamedGraph.model_rebuild()
GraphNode.model_rebuild()
