// One row if the project has a task that is not archived.
MATCH (task:Agent {project: $project}) WHERE NOT coalesce(task.archived, false)
RETURN task.id AS id LIMIT 1
