// The entities that a plan or task file defines.
CALL () {
  MATCH (entity:Plan {project: $project}) RETURN entity
  UNION ALL
  MATCH (entity:Agent {project: $project}) RETURN entity
}
WITH entity WHERE entity.path IN $paths
RETURN entity.path AS path, entity.id AS id ORDER BY id
