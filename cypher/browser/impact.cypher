// Put a path or an id between the quotes. Left empty, it is the file that most others use.
WITH '' AS wanted
WITH CASE WHEN trim(wanted) STARTS WITH './' THEN substring(trim(wanted), 2) ELSE trim(wanted) END AS wanted
WITH wanted, head(COLLECT {
  MATCH (target:Entity {project: $project}) USING INDEX SEEK target:Entity(project, id)
  WHERE target.id IN [wanted, 'file:' + wanted]
  RETURN target
  UNION
  WITH wanted WHERE wanted = ''
  MATCH (target:Entity {project: $project}) USING INDEX SEEK target:Entity(project, id)
  WHERE target.id STARTS WITH 'file:'
  RETURN target ORDER BY COUNT { (target)<-[:DEPENDS_ON|REFERENCES]-() } DESC, target.id LIMIT 1
}) AS target
CALL (target) {
  // Asking only for the least length makes this a breadth-first search. Returning `way` would not.
  CALL (target) {
    RETURN target AS reached, 0 AS depth
    UNION ALL
    MATCH way = (target)<-[:DEPENDS_ON|REFERENCES*1..]-(reached)
    WHERE all(link IN relationships(way) WHERE @sure(link)
      AND (startNode(link).layer = 'code' OR (link:DEPENDS_ON AND NOT startNode(link):Artifact)))
    WITH reached, min(length(way)) AS depth
    RETURN reached, depth
  }
  // One more step finds how each was reached, and the documents and tasks of all of them.
  MATCH path = (reached)<-[link:DEPENDS_ON|REFERENCES|DOCUMENTS|IMPLEMENTS|MODIFIES|REQUIRES|USES]-(affected)
  WHERE @sure(link) AND affected <> target
  WITH affected, depth, path ORDER BY depth, reached.id, type(link)
  WITH affected, min(depth) + 1 AS depth, head(collect(path)) AS path
  WITH affected, depth, path ORDER BY depth, affected.id LIMIT $most
  RETURN collect({id: affected.id, depth: depth, path: path}) AS found
}
UNWIND CASE WHEN found = [] THEN [{}] ELSE found END AS row
RETURN target.id AS changed, row.id AS id, row.depth AS depth, CASE
    WHEN target IS NULL THEN 'Nothing is called ' + wanted + ': give its path from the workspace root'
    WHEN found = [] THEN 'Nothing relies on it'
    WHEN size(found) = $most THEN 'There may be more: see codex impact'
  END AS note, row.path AS path
