MATCH (project:Project {name: $project})
RETURN project.embedded_at AS mark
