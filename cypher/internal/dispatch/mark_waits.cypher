// Gives every way of waiting one form: (waiting)-[:REQUIRES]->(awaited), both unfinished.
// An agent waits for what it or its plan declares, and a plan for its agents.
MATCH (declaring:Scratch) WHERE declaring.project = $project
CALL (declaring) {
  MATCH (declaring)-[link:DEPENDS_ON]->(awaited:Scratch) RETURN link, awaited
  UNION ALL
  MATCH (declaring)<-[link:BLOCKS]-(awaited:Scratch) RETURN link, awaited
  UNION ALL
  MATCH (declaring:Plan)-[link:CONTAINS]->(awaited:Scratch) RETURN link, awaited
}
WITH declaring, link, awaited WHERE link.confidence >= 0.5
UNWIND CASE
  WHEN declaring:Agent OR type(link) = 'CONTAINS' THEN [declaring]
  WHEN EXISTS { (declaring)-[:CONTAINS]->(awaited) } THEN []
  ELSE [(declaring)-[:CONTAINS]->(agent:Scratch) | agent]
END AS waiting
WITH DISTINCT waiting, awaited
CREATE (waiting)-[:REQUIRES]->(awaited)
