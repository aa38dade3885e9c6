id: https://w3id.org/codex-graph/context
name: context
description: Named graphs, which can be pinned for a model.
prefixes:
  linkml: https://w3id.org/linkml/
  codex: https://w3id.org/codex-graph/
default_prefix: codex
default_range: string
imports:
  - linkml:types
  - core

classes:
  NamedGraph:
    is_a: Entity
    description: A saved graph.
    annotations: {id_prefix: graph, example: "graph:kinases"}
    slots: [description]

  GraphNode:
    is_a: Entity
    description: A node of a named graph that is none of the other entities.
    annotations: {id_prefix: node, example: "node:NCBIGene:5594", can_dangle: true,
                  fits_any_end: true}
    slots: [kind]
