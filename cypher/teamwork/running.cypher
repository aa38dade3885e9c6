// The tasks that someone is working on.
MATCH (task:Agent {project: $project}) WHERE @running(task)
RETURN task.id AS id
