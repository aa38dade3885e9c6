// The surest links between files.
MATCH path = (source:Entity {project: $project})
  -[link:DEPENDS_ON|REFERENCES|DOCUMENTS|IMPLEMENTS]->(target:File)
USING INDEX SEEK source:Entity(project, id)
WHERE source.id STARTS WITH 'file:' AND @sure(link)
RETURN path ORDER BY link.confidence DESC, source.id, target.id LIMIT $most
