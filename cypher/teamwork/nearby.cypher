// The other running tasks and branches, nearest to the task $id first: those that have its files,
// then those whose files import them or are imported by them, then the rest.
MATCH (own:Entity {project: $project, id: $id}) USING INDEX own:Entity(project, id)
WITH own, [(own)-[link:MODIFIES]->(claim:File) WHERE @sure(link) | claim] AS own_claims
CALL (own) {
  MATCH (task:Agent {project: $project})
  WHERE task <> own AND @running(task) AND @is_work(task) AND NOT coalesce(task.archived, false)
  OPTIONAL MATCH (branch:Branch)-[work:WORKS_ON]->(task)
  RETURN task, branch, coalesce(work.holder, task.claimed_by) AS holder
  UNION
  MATCH (branch:Branch {project: $project})
  WHERE NOT coalesce(branch.current, false) AND (branch)-[:EDITS]->() AND NOT (branch)-[:WORKS_ON]->()
  RETURN null AS task, branch, null AS holder
}
WITH task, branch, holder, COLLECT {
  CALL (task, branch) {
    MATCH (task)-[link:MODIFIES]->(file:File) WHERE @sure(link) RETURN file
    UNION
    MATCH (branch)-[edit:EDITS]->(file:File)
    WHERE edit.task_file IS NULL AND NOT coalesce(branch.current, false)
    RETURN file
  }
  WITH file WHERE NOT @shared(file)
  WITH file, CASE
    WHEN any(claim IN own_claims WHERE @declares(claim, file) OR @declares(file, claim)) THEN 0
    WHEN EXISTS {
      (file)-[use:DEPENDS_ON]-(other:File)
      WHERE @sure(use) AND any(claim IN own_claims WHERE @declares(claim, other))
    } THEN 1
    ELSE 2
  END AS distance
  RETURN [distance, substring(file.id, size('file:'))] ORDER BY distance, file.id
} AS files
RETURN task.id AS task, task.name AS name, branch.name AS branch,
  CASE
    WHEN branch.worktree = '.' AND holder STARTS WITH '/' THEN null
    WHEN holder <> coalesce(branch.worktree, '') THEN holder
  END AS holder,
  coalesce(files[0][0], 2) AS distance, files
ORDER BY distance, task, branch
