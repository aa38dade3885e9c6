// The entities nearest to $vector. The index spans all projects, so this may find too few.
// Cypher 25 deprecates the index's procedure, and Neo4j 5 lacks the clause that replaces it.
CYPHER 5
CALL db.index.vector.queryNodes('codex_entity_embedding', $nearest, $vector) YIELD node AS entity
WHERE entity.project = $project AND entity.embedding_model = $model
RETURN entity.id AS id, entity.name AS name, @standing(entity) AS standing,
  round(2 * vector.similarity.cosine(entity.embedding, $vector) - 1, 5) AS score
ORDER BY score DESC, id LIMIT $limit
