// The entities with the ids in $ids.
UNWIND $ids AS id
MATCH (entity:Entity {project: $project, id: id}) USING INDEX entity:Entity(project, id)
RETURN entity {.*, text: @summary(entity), embedding: null, words: null, metadata: null} AS entity
ORDER BY entity.id
