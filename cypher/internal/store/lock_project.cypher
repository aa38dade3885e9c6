// The empty change takes the node's write lock, so writers of one project queue and never deadlock.
MATCH (project:Project {name: $project})
SET project.token = project.token
RETURN project.token AS token
