// Who else has edited each of $files, or runs a task that declares it. A file is {id, path}, and
// need not be in the graph. $holder asks, and has claimed $own_tasks in $own_worktrees.
WITH COLLECT {
  MATCH (branch:Branch {project: $project})
  WHERE branch.current OR branch.worktree IN $own_worktrees
  RETURN branch
} AS own_branches
WITH own_branches, COLLECT {
  UNWIND $own_tasks AS id
  MATCH (task:Entity {project: $project, id: id}) USING INDEX task:Entity(project, id)
  RETURN task
  UNION
  MATCH (task:Agent {project: $project}) USING INDEX task:Agent(project)
  WHERE task.claimed_by = $holder AND NOT task.id IN $claimed
  RETURN task
  UNION
  UNWIND own_branches AS branch
  MATCH (branch)-[:WORKS_ON]->(task:Agent) WHERE NOT task.id IN $claimed
  RETURN task
} AS own_tasks
WITH own_branches, own_tasks, COLLECT {
  MATCH (glob:File {project: $project}) WHERE glob.pattern IS NOT NULL RETURN glob
} AS globs, COLLECT {
  UNWIND own_tasks AS task
  MATCH (task)-[link:MODIFIES]->(claim:File) WHERE @sure(link)
  RETURN claim
} AS own_claims

UNWIND $files AS file
WITH *, file.id AS id WHERE NOT @shared(file)
CALL (file, id, globs, own_tasks, own_branches) {
  CALL (file, id, globs) {
    UNWIND [id] + @covering(id, globs) AS covering
    MATCH (claim:Entity {project: $project, id: covering}) USING INDEX claim:Entity(project, id)
    WHERE covering = id OR @declares(claim, file)
    RETURN claim
    UNION
    MATCH (claim:Entity {project: $project}) USING INDEX SEEK claim:Entity(project, id)
    WHERE claim.id STARTS WITH id + '/'
    RETURN claim
  }
  MATCH (claim)<-[link:MODIFIES]-(task:Agent)
  WHERE @sure(link) AND @running(task) AND @is_work(task) AND NOT task IN own_tasks
    AND NOT coalesce(task.archived, false)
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
