id: https://w3id.org/codex-graph/planning
name: planning
description: Plans, and the tasks that carry them out.
prefixes:
  linkml: https://w3id.org/linkml/
  codex: https://w3id.org/codex-graph/
default_prefix: codex
default_range: string
imports:
  - linkml:types
  - core
  - discovery

classes:
  Plan:
    is_a: Entity
    description: A numbered folder of planned work.
    annotations: {id_prefix: plan, example: "plan:0042", can_dangle: true}
    slots: [number, folder, path, line, status, status_line, archived, duplicate_of, created,
            updated, aliases, state, superseded]
    slot_usage: {state: {range: WorkState, description: "How far it is, whatever its tracker."}}

  Agent:
    is_a: Entity
    description: A task, from a plan or from any other tracker.
    annotations: {id_prefix: agent, example: "agent:0042#003", can_dangle: true}
    slots: [number, path, line, status, status_line, archived, duplicate_of, created, updated,
            aliases, persona, claimed_by, state, tracker, key]
    slot_usage: {state: {range: WorkState, description: "How far it is, whatever its tracker."}}

  Feature:
    is_a: Entity
    description: A heading of a plan.
    annotations: {id_prefix: feature, example: "feature:0042#1", can_dangle: true}
    slots: [number, path, line, status, archived, duplicate_of, title_key, state]
    slot_usage: {state: {range: WorkState, description: "How far it is, whatever its tracker."}}

  Tag:
    is_a: Entity
    description: A label on plans and tasks.
    annotations: {id_prefix: tag, example: "tag:auth"}

  Concept:
    is_a: Entity
    description: An idea that plans name.
    annotations: {id_prefix: concept, example: "concept:caching"}

slots:
  number:
    description: Its number, as text.
  folder:
    description: The plan's folder, from the workspace root.
  status:
    description: The tracker's own word for how far it is. Queries use `state`.
  superseded:
    description: True when another plan replaced it, so that its tasks must not start.
    range: boolean
  tracker:
    description: The tracker that holds the task; `plans` for numbered plan folders.
  key:
    description: What its tracker calls the task, such as `0042#003`.
  status_line:
    description: The line that gives the status.
    range: integer
  archived:
    description: True under a sub-folder of the plans, such as `Completed/`.
    range: boolean
  duplicate_of:
    description: The id that it would have, had another not taken it.
  created:
    description: When its file says that it was written.
    range: datetime
  updated:
    description: When its file says that it last changed.
    range: datetime
  aliases:
    description: Its other names.
    multivalued: true
  persona:
    description: The role that the agent plays.
  claimed_by:
    description: Who works on it.
  title_key:
    description: The title without case, spacing or markup; equal keys overlap.

enums:
  WorkState:
    description: How far a task, plan or feature is. A status that is not understood gives none.
    permissible_values:
      todo: {meaning: "codex:TodoState"}
      active: {meaning: "codex:ActiveState"}
      blocked: {meaning: "codex:BlockedState"}
      done: {meaning: "codex:DoneState"}
