// A cycle's least file uses a greater one, which leads back through greater ones only.
// Each way back is one breadth-first search, and there are at most $searches of them.
MATCH (least:Entity {project: $project}) USING INDEX SEEK least:Entity(project, id)
WHERE least.id STARTS WITH 'file:' AND least.layer = 'code'
  AND EXISTS { (least)<-[:DEPENDS_ON|REFERENCES]-(user:File {layer: 'code'}) WHERE user.id > least.id }
MATCH first = (least)-[link:DEPENDS_ON|REFERENCES]->(used:File {layer: 'code'})
WHERE used.id > least.id AND @sure(link) AND @closes_cycles(link)
WITH first ORDER BY least.id, used.id
WITH collect(first) AS firsts
CALL (firsts) {
  UNWIND firsts[..$searches] AS first
  WITH first, head(nodes(first)) AS least, last(nodes(first)) AS used
  MATCH back = shortestPath((used)-[:DEPENDS_ON|REFERENCES*]->(least))
  WHERE all(file IN nodes(back) WHERE file:File AND file.layer = 'code' AND file.id >= least.id)
    AND all(link IN relationships(back)
      WHERE @sure(link) AND @closes_cycles(link))
  WITH least, first, back ORDER BY least.id, length(back)
  WITH least, head(collect([first, back])) AS paths LIMIT $most
  RETURN least.id + ' depends on itself' AS message, paths
  UNION ALL
  WITH size(firsts) - $searches AS left_out WHERE left_out > 0
  RETURN left_out + ' links were not followed: run `codex check`' AS message, [] AS paths
}
RETURN message, paths
