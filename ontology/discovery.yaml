id: https://w3id.org/codex-graph/discovery
name: discovery
description: What is known about remote research facilities.
prefixes:
  linkml: https://w3id.org/linkml/
  codex: https://w3id.org/codex-graph/
default_prefix: codex
default_range: string
imports:
  - linkml:types
  - core

classes:
  Discovery:
    is_a: Entity
    abstract: true
    description: Anything about a facility. Its metadata and text are private.
    annotations: {private_slots: "metadata text"}
    slots: [facility, notes, private]

  Facility:
    is_a: Discovery
    description: A site that is reached over SSH.
    annotations: {id_prefix: facility, example: "facility:epfl", can_dangle: true}
    slots: [description, machine, location, ssh_host, hostnames, server, excluded_directories,
            blind_spots]

  Environment:
    is_a: Discovery
    description: A facility's operating system and Python.
    annotations: {id_prefix: environment, example: "environment:epfl"}
    slots: [python_version, python_path, os_name, os_version, kernel, discovered_at]

  ToolAvailability:
    is_a: Discovery
    description: Whether a facility has a program.
    annotations: {id_prefix: tool, example: "tool:epfl#rg", private_slots: path}
    slots: [tool_name, available, path, version, discovered_at]

  Package:
    is_a: Discovery
    description: A Python package that a facility has, or that one of its scripts imports.
    annotations: {id_prefix: package, example: "package:epfl#numpy"}
    slots: [available, version, discovered_at]

  DirectoryEntry:
    is_a: Discovery
    description: A file, folder or link on a facility.
    annotations: {id_prefix: path, example: "path:epfl#/common/codes", private: true}
    slots: [path, entry_type, size_bytes, symlink_target, purpose, state, state_reason, explored,
            explored_at]

  MDSplusTree:
    is_a: Discovery
    description: A tree of experimental data.
    annotations: {id_prefix: tree, example: "tree:epfl#tcv_shot", can_dangle: true}
    slots: [server, tree_name, state, state_reason, explored, explored_at, signal_count, shots,
            shot_count, first_shot, last_shot, tags]

  Signal:
    is_a: Discovery
    description: A node of a tree, or a named quantity of another data system.
    annotations: {id_prefix: signal, example: "signal:epfl#results::top:thomson:te"}
    slots: [path, tree_name, data_system, confirmed, usage, tags, has_data, shots, units,
            description]

  SignalMapping:
    is_a: Discovery
    description: One entry of a mapping file. It USES its signal, and MAPS_TO leads to its target.
    annotations: {id_prefix: mapping, example: "mapping:epfl#magnetics/ip/data=magnetics::ip"}
    slots: [imas_target, dictionary_version, units, first_shot, last_shot]

  ImasPath:
    is_a: Discovery
    description: A field of the IMAS data dictionary, without array indices.
    annotations: {id_prefix: imas, example: "imas:magnetics/ip/data"}
    slots: [path]

  Exploration:
    is_a: Discovery
    description: One visit to a facility. PRODUCED leads to what it observed.
    annotations: {id_prefix: exploration, example: "exploration:epfl#2025-01-15T10-30-00-5f3a9c01",
                  private_slots: path}
    slots: [explorer, path, outcome, state_reason, started_at, finished_at, command_count]

slots:
  facility:
    description: The facility's short name.
  notes:
    description: Remarks by explorers.
    multivalued: true
    annotations: {private: true}
  machine:
    description: The experiment.
  location:
    description: Where the site is.
  ssh_host:
    description: The name that SSH knows it by.
    annotations: {private: true}
  hostnames:
    description: Its machines' own names.
    multivalued: true
    annotations: {private: true}
  excluded_directories:
    description: The folders that scans leave out.
    multivalued: true
    annotations: {private: true}
  python_version:
    description: The version of its Python.
    annotations: {private: true}
  python_path:
    description: Where its Python is.
    annotations: {private: true}
  os_name:
    description: Its operating system.
    annotations: {private: true}
  os_version:
    description: The version of its operating system.
    annotations: {private: true}
  kernel:
    description: The version of its kernel.
    annotations: {private: true}
  discovered_at:
    description: When it was observed.
    range: datetime
  tool_name:
    description: The program's name.
  available:
    description: Whether the program is there. Absent when nobody has looked.
    range: boolean
  version:
    description: Its version, as text.
    annotations: {private: true}
  entry_type:
    description: What the path is.
    range: EntryType
  size_bytes:
    description: Its size.
    range: integer
    minimum_value: 0
  symlink_target:
    description: Where the link leads.
    annotations: {private: true}
  purpose:
    description: What it is for, such as data, code or documentation.
  state:
    description: How far it has been explored.
    range: ExplorationState
  state_reason:
    description: Why it is partial or skipped.
    annotations: {private: true}
  explored:
    description: True once it has been surveyed.
    range: boolean
  explored_at:
    description: When it was surveyed.
    range: datetime
  server:
    description: The MDSplus server.
    annotations: {private: true}
  tree_name:
    description: The tree's name, in lower case.
  signal_count:
    description: Its number of signals. Absent when unknown.
    range: integer
    minimum_value: 0
  blind_spots:
    description: Why some readers of its signals may be unknown.
    multivalued: true
  shots:
    description: The shots in which a listing saw it. The model is -1.
    range: integer
    multivalued: true
  shot_count:
    description: The number of shots whose files scans have met.
    range: integer
    minimum_value: 0
  first_shot:
    description: The lowest shot.
    range: integer
  last_shot:
    description: The highest shot.
    range: integer
  data_system:
    description: The system that holds it, such as `mdsplus` or `ppf`.
  confirmed:
    description: True when a listing or an explorer has seen it, and false when it is only named.
    range: boolean
  usage:
    description: The kind of node, such as `signal` or `structure`.
  tags:
    description: The MDSplus tags that lead to it.
    multivalued: true
  has_data:
    description: Whether a listed shot stores anything in it. Absent when unknown.
    range: boolean
  units:
    description: Its units, as they were written.
  imas_target:
    description: The IMAS path that it fills, with any array indices.
  dictionary_version:
    description: The version of the IMAS data dictionary that it was written for.
  explorer:
    description: The person or model that explored.
    annotations: {private: true}
  outcome:
    description: How the exploration ended.
    range: ExplorationOutcome
  started_at:
    description: When it began.
    range: datetime
  finished_at:
    description: When it ended.
    range: datetime
  command_count:
    description: The number of commands in its log.
    range: integer
    minimum_value: 0

enums:
  ExplorationOutcome:
    description: The ways in which an exploration ends.
    permissible_values:
      finished: {meaning: "codex:FinishedOutcome"}
      discarded: {meaning: "codex:DiscardedOutcome"}
      abandoned: {meaning: "codex:AbandonedOutcome"}
      expired: {meaning: "codex:ExpiredOutcome"}
      imported: {meaning: "codex:ImportedOutcome"}
      amended: {meaning: "codex:AmendedOutcome"}
  EntryType:
    description: The kinds of path.
    permissible_values:
      file: {meaning: "codex:FileEntry"}
      directory: {meaning: "codex:FolderEntry"}
      symlink: {meaning: "codex:SymlinkEntry"}
  ExplorationState:
    description: The states of a path or tree.
    permissible_values:
      unknown: {meaning: "codex:Unknown"}
      exploring: {meaning: "codex:Exploring"}
      explored: {meaning: "codex:Explored"}
      partial: {meaning: "codex:Partial"}
      skipped: {meaning: "codex:Skipped"}
