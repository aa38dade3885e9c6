// The entities nearest to $vector, from this project's own vectors.
MATCH (entity:Entity {project: $project, embedding_model: $model})
WITH entity, round(2 * vector.similarity.cosine(entity.embedding, $vector) - 1, 5) AS score
RETURN entity.id AS id, entity.name AS name, @standing(entity) AS standing, score
ORDER BY score DESC, id LIMIT $limit
