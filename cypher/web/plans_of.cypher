// The plan of each task in $ids, which may lie above the tasks that group it.
UNWIND $ids AS id
MATCH (task:Entity {project: $project, id: id}) USING INDEX task:Entity(project, id)
OPTIONAL MATCH (task)<-[:CONTAINS*1..6]-(plan:Plan)
WITH task, min([plan.id, plan.name]) AS plan
RETURN collect([task.id, task.key, plan[0], plan[1]]) AS tasks
