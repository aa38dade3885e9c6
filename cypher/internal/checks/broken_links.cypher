// Each link is JSON text, which Cypher cannot take apart.
MATCH (file:Entity {project: $project}) USING INDEX SEEK file:Entity(project, id)
WHERE file.id STARTS WITH 'file:' AND file.broken_links IS NOT NULL
RETURN file.id AS id, file.path AS path, file.broken_links AS links
