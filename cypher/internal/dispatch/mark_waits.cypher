// Gives every way of waiting one form: (waiting)-[:REQUIRES]->(awaited), both unfinished.
// A task waits for what it or its plan declares and what it follows, and a plan for its tasks.
// `waits` counts them.
MATCH (declaring:Scratch)
CALL (declaring) {
  MATCH (declaring)-[link:BLOCKS|DEPENDS_ON|FOLLOWS|REQUIRES]-(awaited)
  WHERE @waits(declaring, link) AND (link:FOLLOWS|REQUIRES OR @sure(link))
  RETURN awaited, type(link) AS relation
  UNION ALL
  // When a plan ends matters only if something waits for it.
  WITH declaring WHERE declaring:Plan AND EXISTS {
    MATCH (declaring)-[link:BLOCKS|CONTAINS|DEPENDS_ON|FOLLOWS|REQUIRES]-(other)
    WHERE @waits(other, link) AND other:Scratch
  }
  MATCH (declaring)-[link:CONTAINS]->(awaited) WHERE @sure(link)
  RETURN awaited, 'CONTAINS' AS relation
}
WITH declaring, awaited, relation WHERE awaited:Scratch
UNWIND CASE
  WHEN relation IN ['CONTAINS', 'REQUIRES'] OR NOT declaring:Plan THEN [declaring]
  WHEN @passes_on(declaring, awaited) THEN [(declaring)-[:CONTAINS]->(agent:Scratch) | agent]
  ELSE []
END AS waiting
WITH waiting, collect(DISTINCT awaited) AS all_awaited
SET waiting.waits = size(all_awaited)
FOREACH (awaited IN all_awaited | CREATE (waiting)-[:REQUIRES]->(awaited))
