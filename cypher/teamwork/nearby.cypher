// The other running tasks and branches, nearest to the task $id first: those that have its files,
// then those whose files import them or are imported by them, then the rest.
// The rest are listed only among the first $most; `total` counts them all.
MATCH (own:Entity {project: $project, id: $id}) USING INDEX own:Entity(project, id)
WITH own, [(own)-[link:MODIFIES]->(claim:File) WHERE @sure(link) | claim] AS own_claims, COLLECT {
  MATCH (glob:File {project: $project}) WHERE glob.pattern IS NOT NULL RETURN glob
} AS globs
WITH own, COLLECT {
  UNWIND own_claims AS claim
  CALL (claim) { @claimed(claim, file) }
  RETURN DISTINCT file
} AS own_files, COLLECT {
  UNWIND own_claims AS claim
  WITH claim, claim.id AS id, globs
  UNWIND @covering(id, globs) AS covering
  MATCH (cover:Entity {project: $project, id: covering}) USING INDEX cover:Entity(project, id)
  WHERE @declares(cover, claim)
  RETURN DISTINCT cover
} AS covers
WITH own, own_files + covers AS own_files, COLLECT {
  UNWIND own_files AS file
  MATCH (file)-[use:DEPENDS_ON]-(other:File) WHERE @sure(use)
  RETURN DISTINCT other
} AS linked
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
WITH task, branch, holder, own_files, linked,
  [(task)-[link:MODIFIES]->(file:File) WHERE @sure(link) | file] + CASE
    WHEN branch IS NULL OR branch.current THEN []
    ELSE [(branch)-[edit:EDITS]->(file:File) WHERE edit.task_file IS NULL | file]
  END AS files
ORDER BY none(file IN files WHERE file IN own_files OR file IN linked), task.id, branch.name
WITH own_files, linked, collect([task, branch, holder, files]) AS others
UNWIND range(0, size(others) - 1) AS place
WITH own_files, linked, others[place] AS other, size(others) AS total
WHERE place < $most OR any(file IN other[3] WHERE file IN own_files OR file IN linked)
WITH other[0] AS task, other[1] AS branch, other[2] AS holder, total, COLLECT {
  UNWIND other[3] AS file
  WITH DISTINCT file WHERE NOT @shared(file)
  WITH file, CASE WHEN file IN own_files THEN 0 WHEN file IN linked THEN 1 ELSE 2 END AS distance
  RETURN [distance, substring(file.id, size('file:'))] ORDER BY distance, file.id
} AS files
RETURN task.id AS task, task.name AS name, branch.name AS branch,
  CASE
    WHEN branch.worktree = '.' AND holder STARTS WITH '/' THEN null
    WHEN holder <> coalesce(branch.worktree, '') THEN holder
  END AS holder,
  coalesce(files[0][0], 2) AS distance, files, total
ORDER BY distance, task, branch
