// Follows runs of one kind of step to their end, where single steps would take thousands of rounds.
// Taking only min(length(path)) makes each a pruning breadth-first search: never return the path.
UNWIND $frontier.rows AS at
MATCH (here:Entity {project: $project, id: at[0]})
USING INDEX here:Entity(project, id)
CALL (here, at) {
  WITH here WHERE at[1] = 'changed' AND NOT $upstream
  MATCH path = (here)<-[:DEPENDS_ON|REFERENCES*1..]-(next)
  WHERE all(link IN relationships(path) WHERE link.confidence >= $min_confidence)
    AND all(file IN nodes(path) WHERE file.layer = 'code')
  RETURN next, min(length(path)) AS hops
  UNION ALL
  WITH here WHERE at[1] = 'changed' AND $upstream
  MATCH path = (here)-[:DEPENDS_ON|REFERENCES*1..]->(next)
  WHERE all(link IN relationships(path) WHERE link.confidence >= $min_confidence)
    AND all(file IN nodes(path) WHERE file.layer = 'code')
  RETURN next, min(length(path)) AS hops
  UNION ALL
  WITH here WHERE at[1] = 'onward' AND NOT $upstream
  MATCH path = (here)<-[:DEPENDS_ON*1..]-(next)
  WHERE all(link IN relationships(path) WHERE link.confidence >= $min_confidence)
    AND all(task IN nodes(path) WHERE task:Agent OR task:Plan)
  RETURN next, min(length(path)) AS hops
  UNION ALL
  WITH here WHERE at[1] = 'onward' AND $upstream
  MATCH path = (here)-[:DEPENDS_ON*1..]->(next)
  WHERE all(link IN relationships(path) WHERE link.confidence >= $min_confidence)
    AND all(task IN nodes(path) WHERE task:Agent OR task:Plan)
  RETURN next, min(length(path)) AS hops
  UNION ALL
  WITH here WHERE at[1] = 'onward' AND NOT $upstream
  MATCH path = (here)-[:BLOCKS*1..]->(next)
  WHERE all(link IN relationships(path) WHERE link.confidence >= $min_confidence)
  RETURN next, min(length(path)) AS hops
  UNION ALL
  WITH here WHERE at[1] = 'onward' AND $upstream
  MATCH path = (here)<-[:BLOCKS*1..]-(next)
  WHERE all(link IN relationships(path) WHERE link.confidence >= $min_confidence)
  RETURN next, min(length(path)) AS hops
}
WITH next, at[1] AS mode, min(at[2] + hops) AS depth
RETURN collect([next.id, mode, depth]) AS reached
