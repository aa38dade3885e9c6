// Adds $rows, each [id, properties], unless a sync has begun since $token.
MATCH (project:Project {name: $project, token: $token})
SET project.states_token = $token
WITH project
UNWIND $rows AS row
MATCH (work:Entity {project: $project, id: row[0]}) USING INDEX work:Entity(project, id)
SET work += row[1]
