// Who else has edited each of $files, or runs a task that declares it. A file is {id, path}, and
// need not be in the graph. $holder asks, and has claimed $own_tasks in $own_worktrees.
WITH COLLECT {
  MATCH (branch:Branch {project: $project})
  WHERE branch.current OR branch.worktree IN $own_worktrees
  RETURN branch
} AS own_branches
WITH own_branches, COLLECT {
  MATCH (task:Agent {project: $project})
  WHERE task.id IN $own_tasks OR (NOT task.id IN $claimed AND (
    task.claimed_by = $holder OR EXISTS { (task)<-[:WORKS_ON]-(b) WHERE b IN own_branches }
  ))
  RETURN task
} AS own_tasks
WITH own_branches, own_tasks, COLLECT {
  MATCH (task:Agent {project: $project}) WHERE @running(task) AND NOT coalesce(task.archived, false)
  WITH task WHERE NOT task IN own_tasks AND @is_work(task)
  MATCH (task)-[link:MODIFIES]->(claim:File) WHERE @sure(link)
  RETURN {task: task, claim: claim}
} AS held, COLLECT {
  UNWIND own_tasks AS task
  MATCH (task)-[link:MODIFIES]->(claim:File) WHERE @sure(link)
  RETURN claim
} AS own_claims

UNWIND $files AS file
WITH * WHERE NOT @shared(file)
CALL (file, held, own_branches) {
  UNWIND held AS each
  WITH file, each.task AS task, each.claim AS claim
  WHERE claim.id = file.id OR @declares(claim, file) OR claim.id STARTS WITH file.id + '/'
  OPTIONAL MATCH (branch:Branch)-[:WORKS_ON]->(task)
  RETURN branch, task, false AS edited, true AS declared, [] AS symbols
  UNION
  MATCH (changed:Entity {project: $project}) USING INDEX SEEK changed:Entity(project, id)
  WHERE changed.id STARTS WITH file.id
  MATCH (branch:Branch)-[edit:EDITS]->(changed)
  WHERE (changed.id = file.id OR changed.id STARTS WITH file.id + '/')
    AND NOT branch IN own_branches AND edit.task_file IS NULL
    AND none(own IN own_branches WHERE own.id IN coalesce(edit.shared_with, []))
  RETURN branch, head(COLLECT {
    MATCH (branch)-[:WORKS_ON]->(task:Agent)
    RETURN task ORDER BY NOT EXISTS {
      (task)-[:MODIFIES]->(claim:File) WHERE @declares(claim, changed)
    }, task.id
  }) AS task, true AS edited, false AS declared,
    CASE changed.id WHEN file.id THEN coalesce(edit.symbols, []) ELSE [] END AS symbols
}
WITH file, branch, task, max(edited) AS edited, max(declared) AS declared, max(symbols) AS symbols,
  own_tasks <> [] AS busy,
  any(claim IN own_claims WHERE claim.id = file.id OR @declares(claim, file)) AS yours
WITH *, coalesce(head([(branch)-[work:WORKS_ON]->(task) | work.holder]), task.claimed_by) AS holder
RETURN file.path AS path, branch.id AS branch, task.id AS task, holder, edited, declared, symbols,
  // A task that is only marked as begun may be the asker's, unless that has another.
  NOT yours AND (busy OR branch IS NOT NULL OR holder IS NOT NULL) AS stops
ORDER BY path, branch, task
