MATCH (project:Project {name: $project})
RETURN properties(project) AS state
