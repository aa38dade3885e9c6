// The ids that start with any of $starts: the files in a folder, or the members of a class.
UNWIND $starts AS start
MATCH (entity:Entity) USING INDEX entity:Entity(project, id)
WHERE entity.project = $project AND entity.id STARTS WITH start
RETURN collect(DISTINCT entity.id) AS ids
