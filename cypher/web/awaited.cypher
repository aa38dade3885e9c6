// Up to $most of the open tasks and plans that each task in $ids, or its plan, waits for directly.
UNWIND $ids AS id
MATCH (task:Entity {project: $project, id: id}) USING INDEX task:Entity(project, id)
UNWIND [task] + [(task)<-[:CONTAINS]-(plan:Plan) | plan] AS waiting
MATCH (waiting)-[link:DEPENDS_ON|BLOCKS|FOLLOWS]-(awaited:Agent|Plan)
WHERE @waits(waiting, link) AND (link:FOLLOWS OR @sure(link)) AND awaited <> task
  AND NOT @finished(awaited) AND NOT coalesce(awaited.archived, false)
  AND (awaited:Agent OR EXISTS { (awaited)-[:CONTAINS]->(part:Agent) WHERE NOT @finished(part) })
WITH DISTINCT id, awaited ORDER BY awaited.id
WITH id, collect(awaited {.id, .name})[..$most] AS awaited
RETURN collect([id, awaited]) AS tasks
