// What the board says of each task in $ids, beside its place in the queue.
UNWIND $ids AS id
MATCH (task:Entity {project: $project, id: id}) USING INDEX task:Entity(project, id)
CALL (task) {
  OPTIONAL MATCH (plan:Plan)-[:CONTAINS]->(task)
  RETURN plan ORDER BY plan.id LIMIT 1
}
RETURN id, task.key AS key, plan {.id, .name} AS plan,
  COLLECT {
    MATCH ()-[work:WORKS_ON]->(task) WHERE work.holder IS NOT NULL RETURN work.holder AS holder
    UNION
    WITH task WHERE task.claimed_by <> '' RETURN task.claimed_by AS holder
  } AS holders,
  COLLECT { MATCH (branch)-[:WORKS_ON]->(task) RETURN branch.id ORDER BY branch.id } AS branches,
  EXISTS { ()-[:WORKS_ON {progress: 'done'}]->(task) } AS done_on_branch,
  COLLECT {
    UNWIND [each IN [task, plan] WHERE each IS NOT NULL] AS waiting
    CALL (waiting) {
      @awaited_by(waiting, link, awaited)
    }
    WITH DISTINCT awaited
    WHERE (awaited:Agent OR awaited:Plan) AND awaited <> task AND NOT @finished(awaited)
      AND NOT coalesce(awaited.archived, false)
    RETURN awaited {.id, .name} ORDER BY awaited.id LIMIT $most
  } AS waits_for
