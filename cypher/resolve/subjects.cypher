// The features, concepts and tags, each as [id, name].
CALL () {
  MATCH (entity:Feature {project: $project}) RETURN entity
  UNION ALL
  MATCH (entity:Entity {project: $project}) WHERE entity.id STARTS WITH 'concept:' RETURN entity
  UNION ALL
  MATCH (entity:Entity {project: $project}) WHERE entity.id STARTS WITH 'tag:' RETURN entity
}
WITH entity WHERE NOT coalesce(entity.placeholder, false)
RETURN collect([entity.id, entity.name]) AS subjects
