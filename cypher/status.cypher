// How many entities and relationships of each kind a project holds.
MATCH (entity:Entity) WHERE entity.project = $project AND entity.id IS NOT NULL
RETURN 'entity' AS kind, labels(entity) AS names, count(*) AS count
UNION ALL
MATCH (entity:Entity)-[link]->() WHERE entity.project = $project AND entity.id IS NOT NULL
RETURN 'relationship' AS kind, [type(link)] AS names, count(*) AS count
