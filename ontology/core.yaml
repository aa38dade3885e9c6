id: https://w3id.org/codex-graph/core
name: core
description: What all entities and relationships share.
prefixes:
  linkml: https://w3id.org/linkml/
  codex: https://w3id.org/codex-graph/
default_prefix: codex
default_range: string
imports:
  - linkml:types

classes:
  Record:
    abstract: true
    description: One statement by a source.
    slots: [type, iri, evidence, metadata]

  Entity:
    is_a: Record
    abstract: true
    description: A node. The part of its id before the colon decides its class.
    slots: [id, name, project, placeholder, text, words, embedding, embedding_model]

  Relationship:
    is_a: Record
    description: An arrow. There is one for each source, relation, target and label.
    slots: [source, relation, target, label, confidence, created_by, created_at, derived, kind,
            action, type_only, implied, provider_id, rationale, private, triple, scored_on,
            lines, base_lines, renamed_from, renamed_to, conflicts_with, shared_with, task_file,
            symbols, shared_symbols, changed_by, changed_at, used_by, progress, holder]

  Json:
    class_uri: linkml:Any
    description: Any JSON value.

  Project:
    description: One for each project, with its owner and the state of its last sync.
    annotations: {bookkeeping: true}

  Schema:
    description: The version of the database's constraints and indexes.
    annotations: {bookkeeping: true}

  Scratch:
    description: Marks nodes during an analysis, in a transaction that is rolled back.
    annotations: {bookkeeping: true}

slots:
  type:
    description: The class.
    designates_type: true
    required: true
  iri:
    description: The unique name across projects, `urn:codex:{project}:{id}` with both quoted.
  id:
    description: The unique name within a project.
    required: true
  name:
    description: What people call it.
  project:
    description: The project that it belongs to.
    annotations: {computed: true}
  placeholder:
    description: True when something refers to it and nothing defines it.
    range: boolean
  text:
    description: A summary, for search.
  words:
    description: The id and name split into words, for the full-text index.
    annotations: {computed: true}
  embedding:
    description: The meaning of the name and text. It is dropped when the entity changes.
    range: double
    multivalued: true
    annotations: {derived: true}
  embedding_model:
    description: The model that made the embedding.
    annotations: {derived: true}
  evidence:
    description: Each place that says so, as `file` or `file:line`.
    multivalued: true
  metadata:
    description: Whatever else the source says. Neo4j holds it as JSON text.
    range: Json
  path:
    description: A path, from the workspace root or on a facility.
  line:
    description: The line where it is defined, from 1.
    range: integer
  description:
    description: What it is.
  source:
    description: Where the arrow starts.
    range: uriorcurie
    required: true
  relation:
    description: The relationship's type.
    range: Relation
    required: true
  target:
    description: Where the arrow ends.
    range: uriorcurie
    required: true
  label:
    description: Tells apart the links of a named graph.
  confidence:
    description: The highest claimed. Below 0.5 a link is only for information.
    range: double
    minimum_value: 0
    maximum_value: 1
  created_by:
    description: Who made the most confident claim.
  created_at:
    description: When its source says that it was made.
    range: datetime
  derived:
    description: True when an analysis made it, and no source claims it.
    range: boolean
    annotations: {derived: true}
  kind:
    description: The source's own word for it, such as `includes`.
  action:
    description: What an agent does to a file, such as `create`.
  type_only:
    description: True when every claim is an import for type checking alone.
    range: boolean
  implied:
    description: True when a tracker's order implies the link.
    range: boolean
  provider_id:
    description: The id that its feed gave it.
  rationale:
    description: Why the link was made.
  private:
    description: True when only a facility's own scripts name it, so that `--public` leaves it out.
    range: boolean
  triple:
    description: Only in an export, the arrow again as a plain RDF statement.
    range: Json
    annotations: {computed: true}
  scored_on:
    description: The names and texts of both ends when an analysis scored it.
    multivalued: true
    annotations: {derived: true}
  lines:
    description: The first and last line of each change, in turn, as the branch has the file.
    range: integer
    multivalued: true
  base_lines:
    description: The same changes, in the lines of the file at the merge base.
    range: integer
    multivalued: true
  symbols:
    description: The definitions whose own code an edit changes, or the name that a merge breaks.
    multivalued: true
  shared_symbols:
    description: Each definition that only commits shared with a branch changed, as `BRANCH NAME`.
    multivalued: true
  changed_by:
    description: The branch, or the base, that changes what another starts to use.
  changed_at:
    description: The file and line of that change.
  used_by:
    description: The branch, or the base, whose new use would break.
  renamed_from:
    description: The path that the file had before the branch renamed it.
  renamed_to:
    description: The path that the branch gave the file.
  conflicts_with:
    description: The branches, the base among them, whose merge git would stop at this file.
    multivalued: true
  shared_with:
    description: The branches that have this very edit too, from commits that both hold.
    multivalued: true
  task_file:
    description: True when the edited file belongs to a tracker.
    range: boolean
  progress:
    description: The state that a branch's own copy gives the task, `active` or `done`.
  holder:
    description: Who has claimed the task.

enums:
  # Each line of `ends` allows any class before the arrow to point at any class after it.
  # A class stands for its subclasses too. Only ever widen them: stored links must still open.
  Relation:
    description: The types of relationship.
    permissible_values:
      CONTAINS:
        meaning: codex:CONTAINS
        description: A plan holds an agent or feature; a facility, folder or tree holds its parts.
        annotations:
          ends: |
            Plan Agent Feature -> Plan Agent Feature Artifact Concept
            Artifact Symbol -> Artifact Symbol Concept Plan Agent Feature
            Discovery -> Discovery Artifact
            NamedGraph Concept Tag -> Entity
      DEPENDS_ON:
        meaning: codex:DEPENDS_ON
        description: An agent or plan waits for another; a file imports another.
        annotations:
          ends: |
            Plan Agent Feature Artifact Symbol Concept Discovery -> Plan Agent Feature Artifact Symbol Concept Discovery
      FOLLOWS:
        meaning: codex:FOLLOWS
        description: A task comes after another by its tracker's order, though no file states it.
        annotations:
          ends: |
            Agent Stage -> Agent Stage
      MODIFIES:
        meaning: codex:MODIFIES
        description: An agent changes a file, folder or glob.
        annotations:
          ends: |
            Plan Agent Feature Artifact Symbol Exploration -> Artifact Symbol Discovery
            Plan Agent Feature -> Plan Agent Feature Concept NamedGraph
      IMPLEMENTS:
        meaning: codex:IMPLEMENTS
        description: An agent builds a feature; architecture and its implementation name each other; a symbol extends or overrides another.
        annotations:
          ends: |
            Plan Agent Feature Artifact Symbol Concept Discovery -> Plan Agent Feature Artifact Symbol Concept
      SIMILAR_TO:
        meaning: codex:SIMILAR_TO
        description: Two entities may be the same thing.
        annotations:
          ends: |
            Entity -> Entity
      BLOCKS:
        meaning: codex:BLOCKS
        description: An agent holds up another.
        annotations:
          ends: |
            Plan Agent Feature Artifact Concept Discovery -> Plan Agent Feature Artifact Concept
      TAGGED_WITH:
        meaning: codex:TAGGED_WITH
        description: A plan or agent has a tag.
        annotations:
          ends: |
            Entity -> Tag Concept
      DOCUMENTS:
        meaning: codex:DOCUMENTS
        description: A document describes something in a lower layer.
        annotations:
          ends: |
            Plan Agent Feature Artifact Symbol Concept NamedGraph DirectoryEntry Exploration -> Entity
      REFERENCES:
        meaning: codex:REFERENCES
        description: A file uses or mentions another; a plan or agent names a concept or document.
        annotations:
          ends: |
            Entity -> Entity
      DEFINES:
        meaning: codex:DEFINES
        description: A file defines a symbol.
        annotations:
          ends: |
            Plan Agent Feature Artifact Symbol DirectoryEntry Package -> Plan Agent Feature Artifact Symbol Concept Tag Discovery
      USES:
        meaning: codex:USES
        description: A file uses a symbol, package or tree; an agent uses a facility or tree.
        annotations:
          ends: |
            Plan Agent Feature Artifact Symbol Concept Discovery -> Feature Artifact Symbol Concept Discovery NamedGraph
      CALLS:
        meaning: codex:CALLS
        description: A symbol, or a file's code outside any symbol, calls or constructs a symbol.
        annotations:
          ends: |
            Symbol File -> Symbol
      REQUIRES:
        meaning: codex:REQUIRES
        description: An agent needs a tool at its facility.
        annotations:
          ends: |
            Plan Agent Feature Artifact Symbol Concept Discovery -> Plan Agent Feature Artifact Symbol Concept Discovery
      PRODUCED:
        meaning: codex:PRODUCED
        description: An exploration observed something.
        annotations:
          ends: |
            Plan Agent Feature Artifact Symbol Discovery -> Plan Agent Feature Artifact Symbol Concept Discovery NamedGraph
      EDITS:
        meaning: codex:EDITS
        description: A branch has changed a file, and its base does not hold the change yet.
        annotations:
          ends: |
            Branch -> Artifact
      BREAKS:
        meaning: codex:BREAKS
        description: Merging a branch with another, or with the base, breaks new code in a file.
        annotations:
          ends: |
            Branch -> Artifact
      WORKS_ON:
        meaning: codex:WORKS_ON
        description: A task was claimed in a branch, or made active or done there.
        annotations:
          ends: |
            Branch -> Agent
      MAPS_TO:
        meaning: codex:MAPS_TO
        description: A signal fills an IMAS path, as a mapping says.
        annotations:
          ends: |
            Signal SignalMapping -> ImasPath
      LINKED:
        meaning: codex:LINKED
        description: A link of a named graph.
        annotations:
          ends: |
            Entity -> Entity
