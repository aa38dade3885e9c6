id: https://w3id.org/codex-graph/code
name: code
description: Code and documents.
prefixes:
  linkml: https://w3id.org/linkml/
  codex: https://w3id.org/codex-graph/
default_prefix: codex
default_range: string
imports:
  - linkml:types
  - core

classes:
  Artifact:
    is_a: Entity
    description: A piece of code or documentation, named by a URI when it is no file.
    annotations: {id_prefix: artifact, example: "artifact:https://example.org/spec"}
    slots: [uri, layer, language, owner, hash, last_synchronized_at, provider_id]

  File:
    is_a: Artifact
    description: A file, whoever names it. A plan may also name a folder or a glob.
    annotations: {id_prefix: file, example: "file:src/foo.ts"}
    slots: [path, repo, pattern, broken_links, unbound]

  Symbol:
    is_a: Entity
    description: A function, type, constant or other definition in code.
    annotations: {id_prefix: symbol, example: "symbol:src/app.py::Flask"}
    slots: [path, line, end_line, kind, unbound]

slots:
  uri:
    description: The URI that its feed gave it.
  layer:
    description: Where it stands between vision and code.
    range: Layer
  language:
    description: Its programming or prose language.
  owner:
    description: Its author or team.
  hash:
    description: A fingerprint of its content.
  last_synchronized_at:
    description: When its feed last saw it.
    range: datetime
  repo:
    description: The repository that holds it, when that is not this one.
  pattern:
    description: For a glob, a regular expression that matches the ids of the files it covers.
  broken_links:
    description: The links in it that lead nowhere.
    multivalued: true
  end_line:
    description: The last line of its definition.
    range: integer
  unbound:
    description: The names of members that its own code uses on values of unknown type.
    multivalued: true

enums:
  Layer:
    description: The layers from vision to code, highest first.
    permissible_values:
      vision: {meaning: "codex:VisionLayer"}
      requirements: {meaning: "codex:RequirementsLayer"}
      architecture: {meaning: "codex:ArchitectureLayer"}
      implementation: {meaning: "codex:ImplementationLayer"}
      code: {meaning: "codex:CodeLayer"}
