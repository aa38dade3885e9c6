// Who holds each of the running tasks in $ids, and on which branches.
UNWIND $ids AS id
MATCH (task:Entity {project: $project, id: id}) USING INDEX task:Entity(project, id)
OPTIONAL MATCH (branch)-[work:WORKS_ON]->(task)
WITH task, branch, work ORDER BY branch.id
WITH task, collect(DISTINCT work.holder) AS holders, collect(branch.id) AS branches,
  collect(work.progress) AS progress
RETURN task.id AS id, branches, 'done' IN progress AS done_on_branch,
  holders + [name IN [task.claimed_by] WHERE name <> '' AND NOT name IN holders] AS holders
