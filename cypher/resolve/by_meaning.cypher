// For each of $subjects, as [id, id prefix], the nearest vectors of its own class.
// The index spans all projects and classes: `crowded` says that a larger $nearest may find more.
// Cypher 25 deprecates the index's procedure, and Neo4j 5 lacks the clause that replaces it.
CYPHER 5
UNWIND $subjects AS subject
MATCH (entity:Entity {project: $project, id: subject[0]}) USING INDEX entity:Entity(project, id)
WHERE entity.embedding_model = $model
CALL (entity, subject) {
  CALL db.index.vector.queryNodes('codex_entity_embedding', $nearest, entity.embedding)
  YIELD node, score
  WHERE 2 * score - 1 >= $floor
  RETURN count(*) AS close, collect(CASE
    WHEN node.project = $project AND node.id STARTS WITH subject[1] AND node <> entity THEN node.id
  END) AS others
}
RETURN entity.id AS id, others[..$limit] AS others, close = $nearest AND size(others) < $limit AS crowded
