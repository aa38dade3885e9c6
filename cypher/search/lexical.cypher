// The best matches for $clauses, each a Lucene query for one word or phrase.
// Lucene judges how rare a word is across all projects, so each clause's scores are scaled to its
// best hit, and weighted by its rarity in this project alone.
CALL () {
  MATCH (entity:Entity {project: $project}) WHERE entity.id IS NOT NULL
  WITH entity LIMIT 5 * $hits
  RETURN count(*) AS entities
}
UNWIND $clauses AS clause
CALL (clause, entities) {
  CALL db.index.fulltext.queryNodes('codex_entity_text', clause.query) YIELD node, score
  WHERE score > 0 AND node.project = $project
  WITH node, score LIMIT $hits
  WITH collect([node, score]) AS hits, max(score) AS best
  WITH hits, best, log(1 + (entities - size(hits) + 0.5) / (size(hits) + 0.5)) AS rarity
  UNWIND hits AS hit
  RETURN hit[0] AS entity, clause.weight * rarity * (1 + hit[1] / best) / 2 AS part
}
WITH entity, round(sum(part), 6) AS score, collect(clause.shown) AS matched
RETURN entity.id AS id, entity.name AS name, score, matched
ORDER BY score DESC, id LIMIT $limit
