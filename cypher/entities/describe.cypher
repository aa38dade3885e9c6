// What a list of results shows of each entity.
UNWIND $ids AS id
MATCH (entity:Entity {project: $project, id: id})
USING INDEX entity:Entity(project, id)
RETURN collect(
  [id, entity.name, entity.status, entity.archived, entity.layer, entity.state]
) AS entities
