// Files whose path is the end of another's, or differs from it only in letter case.
// Each path's few endings are looked up by id. One task that lists both paths means two files.
CALL () {
  MATCH (long:Entity {project: $project}) WHERE long.id STARTS WITH 'file:' AND NOT long.id CONTAINS '*'
  WITH long, split(substring(long.id, 5), '/') AS parts
  UNWIND range(1, size(parts) - 1) AS start
  WITH long, reduce(path = parts[start], part IN parts[start + 1..] | path + '/' + part) AS ending
  MATCH (short:Entity {project: $project, id: 'file:' + ending})
  USING INDEX short:Entity(project, id)
  WITH short, collect(long) AS longs
  WHERE size(longs) <= $most_rivals
  UNWIND longs AS long
  RETURN short, long, size(longs) AS rivals, false AS by_case
  UNION ALL
  MATCH (file:Entity {project: $project}) WHERE file.id STARTS WITH 'file:'
  WITH toLower(file.id) AS folded, collect(file) AS files WHERE 1 < size(files) <= $most_rivals
  UNWIND files AS short
  UNWIND [file IN files WHERE file.id > short.id] AS long
  RETURN short, long, 1 AS rivals, true AS by_case
}
WITH short, long, rivals, by_case
WHERE NOT EXISTS { (short)-[claimed:SIMILAR_TO]-(long) WHERE claimed.derived IS NULL }
  AND NOT EXISTS { (short)<-[:MODIFIES]-(:Agent)-[:MODIFIES]->(long) }
CALL (short, long) {
  UNWIND [short, long] AS file
  RETURN collect(COLLECT {
    MATCH (file)<-[:MODIFIES]-(:Agent)<-[:CONTAINS]-(plan) RETURN DISTINCT plan.id LIMIT 200
  }) AS plans
}
WITH *, size([id IN plans[0] WHERE id IN plans[1]]) AS common
WITH *, CASE common WHEN 0 THEN 0.0 ELSE 1.0 * common / (size(plans[0] + plans[1]) - common) END AS neighbours,
  CASE
    WHEN by_case THEN 0.95
    WHEN short.id CONTAINS '/' THEN CASE rivals WHEN 1 THEN 0.9 ELSE 0.6 END
    WHEN rivals = 1 AND NOT toLower(split(substring(short.id, 5), '.')[0]) IN $usual_names THEN 0.7
    ELSE 0.3
  END AS by_path
WITH *, round(by_path + (1 - by_path) * neighbours * 0.7, 3) AS score
WHERE score >= $least
RETURN short {.id, .name, text: coalesce(short.text, '')} AS short,
  long {.id, .name, text: coalesce(long.text, '')} AS long,
  score, by_path, by_case, rivals, common, round(neighbours, 3) AS neighbours
