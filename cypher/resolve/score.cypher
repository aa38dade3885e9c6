// Scores $pairs, each two ids and what `compare` in codex/analysis/resolution/wording.py says.
UNWIND $pairs AS pair
MATCH (a:Entity {project: $project, id: pair.source}) USING INDEX a:Entity(project, id)
MATCH (b:Entity {project: $project, id: pair.target}) USING INDEX b:Entity(project, id)
WHERE NOT EXISTS { (a)-[claimed:SIMILAR_TO]-(b) WHERE claimed.derived IS NULL }
WITH a, b, pair, a.title_key = b.title_key OR pair.same_spelling AS same_name
WITH a, b, same_name, pair.swapped AS swapped,
  CASE WHEN same_name THEN 1.0 ELSE pair.words END AS words,
  CASE WHEN same_name THEN null ELSE pair.objection END AS objection,
  CASE WHEN a.embedding_model = $model AND b.embedding_model = $model
    THEN 2 * vector.similarity.cosine(a.embedding, b.embedding) - 1
  END AS meaning

// Neighbours: the files that a feature's tasks change, or whatever has the tag or concept.
CALL (a, b) {
  UNWIND [a, b] AS entity
  RETURN collect(COLLECT {
    MATCH (entity)<-[:IMPLEMENTS]-(:Agent)-[:MODIFIES]->(file) RETURN DISTINCT file.id AS id LIMIT 200
    UNION
    MATCH (entity)<-[:TAGGED_WITH|REFERENCES]-(user) RETURN user.id AS id LIMIT 200
  }) AS around
}
WITH *, size([id IN around[0] WHERE id IN around[1]]) AS common
WITH *, CASE common WHEN 0 THEN 0.0 ELSE 1.0 * common / (size(around[0] + around[1]) - common) END AS neighbours,
  CASE WHEN meaning IS NULL THEN $without_model ELSE $with_model END AS weight
WITH *, 1 / (1 + exp(-(weight.bias + weight.words * words + weight.meaning * coalesce(meaning, 0)
  + weight.swapped * toInteger(swapped) + $neighbour_weight * neighbours))) AS likelihood
WITH *, round(CASE
    WHEN same_name THEN 1.0
    WHEN objection IS NULL AND words = 1 AND likelihood < $same_terms THEN $same_terms
    WHEN objection IS NULL THEN likelihood
    ELSE likelihood * $objection_factor
  END, 3) AS score
WHERE score >= $least
RETURN a.id AS source, b.id AS target, a.name AS source_name, b.name AS target_name, score,
  [a.name, b.name, coalesce(a.text, ''), coalesce(b.text, '')] AS scored_on,
  round(words, 3) AS words, round(meaning, 3) AS meaning, round(neighbours, 3) AS neighbours,
  common, swapped, objection, coalesce(same_name, false) AS same_name
