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
    description: A folder or tag of planned work.
    annotations: {id_prefix: plan, example: "plan:0042", can_dangle: true}
    slots: [number, folder, path, line, status, status_line, archived, duplicate_of, created,
            updated, aliases, state, superseded, tracker]
    slot_usage: {state: {range: WorkState, description: "How far it is, whatever its tracker."}}

  Agent:
    is_a: Entity
    description: A task, from a plan or from any other tracker.
    annotations: {id_prefix: agent, example: "agent:0042#003", can_dangle: true}
    slots: [number, path, line, status, status_line, archived, duplicate_of, created, updated,
            aliases, persona, claimed_by, state, tracker, key, assignee, priority, optional, grouping,
            withheld, not_before, parallel_group, dated_by_tracker]
    slot_usage: {state: {range: WorkState, description: "How far it is, whatever its tracker."}}

  Stage:
    is_a: Entity
    description: A point in a tracker's order. It stands between many tasks and many others.
    annotations: {id_prefix: stage, example: "stage:speckit:001-cart/T004"}
    slots: [tracker]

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
  assignee:
    description: Whom its tracker gives it to, begun or not. Several are joined by commas.
  priority:
    description: Its tracker's priority, from 0, the most urgent, to 4. A task without one has 2.
    range: integer
  optional:
    description: True when its tracker lets it be skipped.
    range: boolean
  grouping:
    description: True when it only groups other tasks, and is no work of its own.
    range: boolean
  withheld:
    description: Why its tracker does not offer it, whatever else is finished.
  not_before:
    description: When it may start, if it is deferred.
    range: datetime
  parallel_group:
    description: The phase or wave whose tasks are marked to run beside it.
  dated_by_tracker:
    description: True when `updated` is its only clock, since other tasks share its file.
    range: boolean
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
    description: The role that its agent plays.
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
