// The task $id, with its plan, its facilities and the branches that work on it.
MATCH (task:Entity {project: $project, id: $id}) USING INDEX task:Entity(project, id)
RETURN task.id AS id, task.name AS name, task.status AS status, task.path AS path,
  task.line AS line, task.tracker AS tracker, task.key AS key, task.claimed_by AS claimed_by,
  @finished(task) AS finished, @is_work(task) AS is_work, task.placeholder IS NULL AS defined,
  head([(plan:Plan)-[:CONTAINS]->(task) | plan.name]) AS plan,
  COLLECT { MATCH (task)-[:USES]->(site:Facility) RETURN site.id ORDER BY site.id } AS facilities,
  EXISTS { (:Branch {current: true})-[:WORKS_ON]->(task) } AS here,
  COLLECT {
    MATCH (branch:Branch)-[:WORKS_ON]->(task) WHERE NOT coalesce(branch.current, false)
    RETURN branch.name ORDER BY branch.name
  } AS elsewhere
