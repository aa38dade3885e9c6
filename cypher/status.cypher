// How many entities and relationships of each kind a project holds. A File is an Artifact too.
MATCH (entity:Entity) WHERE entity.project = $project AND entity.id IS NOT NULL
RETURN 'entity' AS kind, CASE
  WHEN entity:File THEN 'File'
  ELSE head([label IN labels(entity) WHERE label <> 'Entity'] + 'Entity')
END AS name, count(*) AS count
UNION ALL
MATCH (entity:Entity)-[link]->() WHERE entity.project = $project AND entity.id IS NOT NULL
RETURN 'relationship' AS kind, type(link) AS name, count(*) AS count
