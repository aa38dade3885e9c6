// One entity, with at most $limit of its relationships of each type and direction.
MATCH (entity:Entity {project: $project, id: $id})
USING INDEX entity:Entity(project, id)
RETURN labels(entity) AS labels, entity {.*, text: @summary(entity), embedding: null} AS properties, COLLECT {
  MATCH (entity)-[link]-(other)
  WITH link, other, type(link) AS relation, startNode(link) = entity AS outgoing
  ORDER BY other.id, link.label
  WITH relation, outgoing, collect({id: other.id, name: other.name, link: properties(link)}) AS ends
  ORDER BY outgoing DESC, relation
  RETURN {relation: relation, outgoing: outgoing, count: size(ends), ends: ends[..$limit]}
} AS groups
