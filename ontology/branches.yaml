id: https://w3id.org/codex-graph/branches
name: branches
description: Work that is under way in git.
prefixes:
  linkml: https://w3id.org/linkml/
  codex: https://w3id.org/codex-graph/
default_prefix: codex
default_range: string
imports:
  - linkml:types
  - core

classes:
  Branch:
    is_a: Entity
    description: A git worktree, or a named ref without one. A detached worktree is `branch:@FOLDER`.
    annotations: {id_prefix: branch, example: "branch:fix-login"}
    slots: [worktree, base, head, merge_base, current, stacked_on, unjudged]

slots:
  worktree:
    description: The folder where it is checked out, or `.` when there is no other branch.
  base:
    description: The branch that it is to be merged into.
  head:
    description: Its last commit.
  merge_base:
    description: The commit that its edits are counted from.
  current:
    description: True for the checkout that the graph was made in.
    range: boolean
  stacked_on:
    description: The branches whose unmerged commits it builds on.
    multivalued: true
  unjudged:
    description: What git could not tell about it, and why.
    multivalued: true
