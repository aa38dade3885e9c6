// The best matches for $clauses, each a Lucene query for one word or phrase.
// Lucene judges how rare a word is across all projects, so each clause's scores are scaled to its
// best hit, and weighted by its rarity in this project alone. A file and its symbols are one home:
// they count once for rarity, pool their words, and each after the best scores half as much.
CALL () {
  MATCH (entity:Entity {project: $project}) USING INDEX entity:Entity(project, id)
  WHERE entity.id IS NOT NULL AND NOT entity.id STARTS WITH 'symbol:'
  WITH entity LIMIT 5 * $hits
  RETURN count(*) AS entities
}
UNWIND $clauses AS clause
CALL (clause, entities) {
  CALL db.index.fulltext.queryNodes('codex_entity_text', clause.query) YIELD node, score
  WHERE score > 0 AND node.project = $project
  WITH node, score LIMIT $hits
  WITH CASE WHEN node:Symbol THEN 'file:' + coalesce(node.path, node.id) ELSE node.id END AS home,
    collect([node, score]) AS hits, max(score) AS top
  WITH collect([home, hits, top]) AS homes, max(top) AS best
  WITH homes, best,
    clause.weight * log(1 + (abs(entities - size(homes)) + 0.5) / (size(homes) + 0.5)) AS worth
  UNWIND homes AS found
  // A long file has most words somewhere, so merely having one earns it less.
  WITH found, best, worth, CASE WHEN found[0] STARTS WITH 'file:' THEN 0.25 ELSE 0.5 END AS least
  RETURN found[0] AS home, worth * (least + (1 - least) * found[2] / best) AS pooled,
    [hit IN found[1] | [hit[0], worth * (least + (1 - least) * hit[1] / best), clause.shown]] AS parts
}
WITH home, sum(pooled) AS pooled, collect(parts) AS parts
OPTIONAL MATCH (file:Entity {project: $project, id: CASE WHEN home STARTS WITH 'file:' THEN home END})
USING INDEX file:Entity(project, id)
WITH home, pooled, parts, @standing(file) AS standing
ORDER BY pooled * standing DESC, home LIMIT 2 * $limit
CALL (parts) {
  UNWIND parts AS of_clause
  UNWIND of_clause AS part
  WITH part[0] AS entity, sum(part[1]) AS own, collect(part[2]) AS matched
  ORDER BY own DESC, entity.id LIMIT $per_file
  RETURN collect({entity: entity, own: own, matched: matched}) AS members
}
UNWIND range(0, size(members) - 1) AS place
WITH home, members[place].entity AS entity, members[place].matched AS matched,
  round(standing * (pooled + members[place].own) / 2 * 0.5 ^ place, 6) AS score
RETURN entity.id AS id, entity.name AS name, score, matched, home
ORDER BY score DESC, id LIMIT $limit
