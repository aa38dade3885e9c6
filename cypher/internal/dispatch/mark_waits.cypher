// Gives every way of waiting one form: (waiting)-[:REQUIRES]->(awaited), both unfinished.
// A task waits for what it or its plan declares and what it follows, and a plan for its tasks.
MATCH (declaring:Scratch) WHERE declaring.project = $project
CALL (declaring) {
  @awaited_by(declaring, link, awaited)
  UNION ALL
  MATCH (declaring:Plan)-[link:CONTAINS]->(awaited:Scratch) WHERE @sure(link) RETURN link, awaited
  UNION ALL
  MATCH (declaring)-[link:FOLLOWS]->(awaited:Scratch) RETURN link, awaited
}
WITH declaring, link, awaited WHERE awaited:Scratch
UNWIND CASE
  WHEN NOT declaring:Plan OR type(link) = 'CONTAINS' THEN [declaring]
  WHEN @passes_on(declaring, awaited) THEN [(declaring)-[:CONTAINS]->(agent:Scratch) | agent]
  ELSE []
END AS waiting
WITH DISTINCT waiting, awaited
CREATE (waiting)-[:REQUIRES]->(awaited)
