// The surest links between files.
MATCH path = (source:Entity {project: $project})
  -[link:DEPENDS_ON|REFERENCES|DOCUMENTS|IMPLEMENTS]->(target:File)
USING INDEX SEEK source:Entity(project, id)
WHERE source.id STARTS WITH 'file:' AND link.confidence >= 0.5
RETURN path ORDER BY link.confidence DESC, source.id, target.id LIMIT $most
