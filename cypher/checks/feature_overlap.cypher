// description: Two features have the same title, or nearly the same meaning.
// severity: warning
// thresholds: similarity = 0.85
CALL () {
  MATCH (feature:Feature {project: $project}) USING INDEX feature:Feature(project)
  WHERE feature.title_key <> '' AND ($archived OR NOT coalesce(feature.archived, false))
  WITH feature ORDER BY feature.id
  WITH feature.title_key AS title, collect(feature) AS namesakes
  // A crowd is paired with its first member alone: all its pairs would run to thousands.
  UNWIND CASE WHEN size(namesakes) > 10 THEN namesakes[..1] ELSE namesakes END AS first
  UNWIND namesakes AS second
  RETURN first, second, 1.0 AS score
  UNION ALL
  MATCH (first:Feature {project: $project})-[likeness:SIMILAR_TO]-(second:Feature)
  USING INDEX first:Feature(project)
  WHERE likeness.confidence >= $similarity
    AND ($archived OR NOT (coalesce(first.archived, false) OR coalesce(second.archived, false)))
  RETURN first, second, likeness.confidence AS score
}
WITH first, second, max(score) AS score
WHERE first.id < second.id AND NOT (first)-[:SIMILAR_TO {kind: 'rejected'}]-(second)
RETURN
  first.id + ' "' + first.name + '" and ' + second.id
    + CASE WHEN first.title_key = second.title_key THEN ' have the same title'
      ELSE ' "' + second.name + '" are alike (' + round(score, 2) + ')' END AS message,
  [first.id, second.id] AS entities,
  [feature IN [second, first] | feature.path + coalesce(':' + feature.line, '')] AS evidence,
  'Merge them, or retitle one. If they differ, reject the match with `codex resolve`.' AS fix,
  score
