// What the task $id and its plan wait for, finished or not, with the files that each declares.
MATCH (task:Entity {project: $project, id: $id}) USING INDEX task:Entity(project, id)
UNWIND [task] + [(plan:Plan)-[:CONTAINS]->(task) | plan] AS declaring
CALL (declaring) {
  @awaited_by(declaring, link, awaited)
  UNION ALL
  MATCH (declaring)-[link:FOLLOWS]->(first)
  MATCH path = (first)-[:FOLLOWS*0..]->(awaited:Agent)
  WHERE all(step IN relationships(path) WHERE startNode(step):Stage)
  RETURN DISTINCT link, awaited
}
WITH DISTINCT task, awaited WHERE awaited <> task AND (awaited:Agent OR awaited:Plan)
RETURN awaited.id AS id, awaited.name AS name, @finished(awaited) AS finished, COLLECT {
  MATCH (awaited)-[change:MODIFIES]->(file:File) WHERE @sure(change)
  RETURN substring(file.id, size('file:')) AS path ORDER BY path
} AS files
ORDER BY finished, id
