id: https://w3id.org/codex-graph/ontology
name: codex
description: Everything that codex can say.
prefixes:
  linkml: https://w3id.org/linkml/
  codex: https://w3id.org/codex-graph/
default_prefix: codex
default_range: string
imports:
  - linkml:types
  - core
  - planning
  - code
  - branches
  - discovery
  - context
