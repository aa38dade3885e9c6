// Which of the tasks $ids are finished here, and which this checkout's own files have begun.
RETURN COLLECT {
  UNWIND $ids AS id
  MATCH (task:Entity {project: $project, id: id}) USING INDEX task:Entity(project, id)
  WHERE @finished(task)
  RETURN id
} AS finished, COLLECT {
  MATCH (here:Branch {project: $project, current: true}) USING SCAN here:Branch
  MATCH (here)-[work:WORKS_ON]->(task:Agent)
  WHERE work.holder IS NULL AND NOT @finished(task) AND @is_work(task)
  RETURN task.id ORDER BY task.id
} AS begun
