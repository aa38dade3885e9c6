// What this checkout has edited outside the task $id and the other tasks of its branch.
// There is no row outside git. A task that declares nothing may change anything.
MATCH (branch:Branch {project: $project, current: true})
MATCH (task:Entity {project: $project, id: $id}) USING INDEX task:Entity(project, id)
WITH branch, task, COLLECT {
  UNWIND [task] + [(branch)-[:WORKS_ON]->(other) | other] AS each
  MATCH (each)-[link:MODIFIES]->(claim:File) WHERE @sure(link)
  RETURN claim
} AS claims
RETURN COLLECT {
  MATCH (branch)-[edit:EDITS]->(file:File)
  WHERE EXISTS { (task)-[link:MODIFIES]->(:File) WHERE @sure(link) }
    AND edit.task_file IS NULL AND NOT @shared(file)
    AND none(lower IN coalesce(edit.shared_with, []) WHERE lower IN coalesce(branch.stacked_on, []))
    AND none(claim IN claims WHERE @declares(claim, file))
  RETURN file.path ORDER BY file.path
} AS paths
