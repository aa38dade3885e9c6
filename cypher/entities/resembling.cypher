// Suggestions for an id that was not found.
MATCH (entity:Entity) USING INDEX entity:Entity(project, id)
WHERE entity.project = $project AND entity.id IS NOT NULL AND toLower(entity.id) CONTAINS toLower($text)
RETURN entity.id AS id ORDER BY size(id), id LIMIT 5
