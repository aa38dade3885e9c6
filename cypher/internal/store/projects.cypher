MATCH (project:Project)
RETURN properties(project) AS state ORDER BY project.name
