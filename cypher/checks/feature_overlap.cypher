// description: Two features have the same title, or nearly the same meaning.
// severity: warning
// thresholds: similarity = 0.85
CALL () {
  MATCH (feature:Feature {project: $project}) USING INDEX SEEK feature:Feature(project)
  WHERE feature.title_key <> '' AND @in_scope(feature)
  WITH feature ORDER BY feature.id
  WITH feature.title_key AS title, collect(feature) AS namesakes
  // A crowd is paired with its first member alone: all its pairs would run to thousands.
  UNWIND CASE WHEN size(namesakes) > 10 THEN namesakes[..1] ELSE namesakes END AS first
  UNWIND namesakes AS second
  RETURN first, second, 1.0 AS score, null AS rationale
  UNION ALL
  MATCH (first:Feature {project: $project})-[likeness:SIMILAR_TO]-(second:Feature)
  USING INDEX SEEK first:Feature(project)
  WHERE likeness.confidence >= $similarity
  WITH first, second, likeness, startNode(likeness) AS source, endNode(likeness) AS target
  WHERE none(feature IN [first, second] WHERE feature.placeholder IS NOT NULL
      OR (coalesce(feature.archived, false) AND NOT $archived))
    // A score counts only while the words that earned it stand.
    AND (likeness.derived IS NULL OR likeness.scored_on
      = [source.name, target.name, coalesce(source.text, ''), coalesce(target.text, '')])
  RETURN first, second, likeness.confidence AS score, likeness.rationale AS rationale
}
WITH first, second, max(score) AS score, max(rationale) AS rationale
WHERE first.id < second.id AND NOT (first)-[:SIMILAR_TO {kind: 'rejected'}]-(second)
RETURN
  first.id + ' "' + first.name + '" and ' + second.id
    + CASE WHEN first.title_key = second.title_key THEN ' have the same title'
      ELSE ' "' + second.name + '" are alike (' + round(score, 2) + ')' END AS message,
  [first.id, second.id] AS entities,
  [feature IN [second, first] | feature.path + coalesce(':' + feature.line, '')] AS evidence,
  'Merge them or retitle one. If they differ, say so with `codex resolve --reject ID ID`.' AS fix,
  score,
  rationale
