// Scores $pairs, each two maps from `describe` in codex/analysis/resolution/terms.py.
UNWIND $pairs AS pair
WITH pair[0] AS one, pair[1] AS two
MATCH (a:Entity {project: $project, id: one.id})
MATCH (b:Entity {project: $project, id: two.id})
WHERE NOT EXISTS { (a)-[claimed:SIMILAR_TO]-(b) WHERE claimed.derived IS NULL }

// Words. A term also pairs off, for less, with a longer form of itself or a slip of one letter.
// A namespace that two tags share, such as `team/`, says nothing about them.
WITH a, b, one, two, CASE WHEN a:Tag AND one.namespace = two.namespace THEN one.namespace ELSE [] END AS idle
WITH a, b, one, two, idle,
  [term IN one.terms WHERE term IN two.terms AND NOT term IN idle] AS shared,
  [term IN one.terms WHERE NOT term IN two.terms] AS left,
  [term IN two.terms WHERE NOT term IN one.terms] AS right
WITH *, reduce(near = [], x IN left | near + [y IN right WHERE NOT (x + y) =~ '.*\\d.*' AND (
    size(x) >= 4 AND y STARTS WITH x OR size(y) >= 4 AND x STARTS WITH y
    OR size(x) >= 6 AND size(y) >= 6 AND left(x, 2) = left(y, 2) AND any(i IN range(2, size(x) - 1) WHERE
      any(j IN range(2, size(y) - 1) WHERE
        x = left(y, j) + substring(y, j + 1) OR y = left(x, i) + substring(x, i + 1)
        OR abs(i - j) <= 1 AND left(x, i) + substring(x, i + 1) = left(y, j) + substring(y, j + 1)))
  ) | [x, y]][..1]) AS near
WITH *,
  [x IN left WHERE none(both IN near WHERE both[0] = x)] AS only_a,
  [y IN right WHERE none(both IN near WHERE both[1] = y)] AS only_b,
  a.title_key = b.title_key OR one.spelling = two.spelling AS same_name
WITH *, CASE
    WHEN same_name THEN 1.0
    WHEN size(shared + near) = 0 THEN 0.0
    ELSE 2 * (size(shared) + 0.8 * size(near)) / (2 * size(shared) + size(left + right))
  END AS words,
  CASE WHEN a.embedding_model = $model AND b.embedding_model = $model
    THEN 2 * vector.similarity.cosine(a.embedding, b.embedding) - 1
  END AS meaning

// "Export to CSV" and "Export to PDF": alike but for one word each, which is then the whole point.
WITH *, size(shared) > 0 AND size(only_a) = 1 AND size(only_b) = 1 AS swapped,
  CASE
    WHEN same_name THEN null
    WHEN any(term IN left WHERE term IN $undoing) <> any(term IN right WHERE term IN $undoing)
      OR any(x IN left WHERE any(y IN right WHERE x + ' ' + y IN $opposites
        OR any(not IN $negating WHERE x = not + y OR y = not + x)))
      THEN 'they say opposite things'
    WHEN any(x IN left WHERE x =~ '.*\\d.*') AND any(y IN right WHERE y =~ '.*\\d.*')
      THEN 'their numbers differ'
    WHEN any(term IN shared WHERE term IN one.goal AND NOT term IN two.goal)
      AND any(term IN shared WHERE term IN two.goal AND NOT term IN one.goal)
      THEN 'they go in opposite directions'
    WHEN a:Tag AND one.family <> '' AND (one.family = two.family AND size(only_a + only_b) > 0 OR one.family = b.name)
      OR a:Tag AND two.family = a.name OR size(idle) > 0 AND words = 0
      THEN 'they are different members of one family of tags'
  END AS objection

// Neighbours: the files that a feature's agents change, or whatever has the tag or concept.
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
