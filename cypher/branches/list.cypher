// Every branch, with its files and tasks.
MATCH (branch:Branch {project: $project})
RETURN branch.id AS id, branch.worktree AS worktree, branch.base AS base, branch.current AS current,
  coalesce(branch.stacked_on, []) AS stacked_on,
  COLLECT { MATCH (branch)-[:EDITS]->(file:File) RETURN file.path ORDER BY file.path } AS files,
  COLLECT { MATCH (branch)-[:WORKS_ON]->(task:Agent) RETURN task.id ORDER BY task.id } AS tasks,
  COLLECT {
    MATCH (branch)-[edit:EDITS]->() UNWIND edit.conflicts_with AS other RETURN other
    UNION
    MATCH (other:Branch {project: $project})-[edit:EDITS]->() WHERE branch.id IN edit.conflicts_with
    RETURN other.id AS other
  } AS conflicts_with
ORDER BY id
