// One hop from $frontier, a list of [id, score], to entities that are not among $seen.
// With $outgoing and $incoming null it follows every relationship, and a hub passes on less to
// each of its neighbours. It then leaves symbols out, and a link between two files counts for less:
// code has so many. Otherwise it follows only those types, in those directions.
UNWIND $frontier AS reached
MATCH (near:Entity {project: $project, id: reached[0]}) USING INDEX near:Entity(project, id)
CALL (near) {
  MATCH (near)-[link]-(far:Entity)
  WHERE @sure(link) AND link.derived IS NULL
    AND CASE WHEN $outgoing IS NULL THEN NOT far:Symbol
      ELSE type(link) IN CASE WHEN startNode(link) = near THEN $outgoing ELSE $incoming END END
  WITH link, far LIMIT $fan_out
  RETURN collect([link, far]) AS steps
}
UNWIND steps AS step
WITH near, step[0] AS link, step[1] AS far,
  reached[1] * $decay / CASE WHEN $outgoing IS NULL THEN log10(9 + size(steps)) ELSE 1 END AS passed
WHERE NOT far.id IN $seen
WITH near, link, far,
  passed * CASE WHEN $outgoing IS NULL AND near:File AND far:File THEN 0.25 ELSE 1 END AS passed
WITH far, max([round(passed * coalesce(link.confidence, 1.0), 6), near.id, type(link), startNode(link) = near]) AS best
RETURN far.id AS id, far.name AS name, best[0] AS score, best[1] AS origin, best[2] AS relation,
  best[3] AS outgoing
ORDER BY score DESC, id LIMIT $limit
