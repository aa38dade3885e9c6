// What the task $id waits for directly, and where that is declared.
MATCH (agent:Entity {project: $project, id: $id}) USING INDEX agent:Entity(project, id)
UNWIND [agent] + [(plan:Plan)-[:CONTAINS]->(agent) | plan] AS declaring
CALL (declaring) {
  @awaited_by(declaring, link, awaited)
  UNION ALL
  MATCH (declaring)-[link:FOLLOWS]->(first)
  MATCH path = (first)-[:FOLLOWS*0..]->(awaited)
  WHERE all(step IN relationships(path) WHERE startNode(step):Stage)
  WITH DISTINCT link, awaited WHERE awaited:Agent
  RETURN link, awaited
}
WITH declaring, link, awaited
WHERE agent:Scratch AND awaited:Scratch AND @passes_on(declaring, awaited)
// Of several reasons for one wait, the task's own `depends_on` is the one to show.
WITH awaited, declaring, link ORDER BY link:FOLLOWS, declaring.id, type(link) DESC
WITH awaited, head(collect(link)) AS link, head(collect(declaring.id)) AS declaring
RETURN awaited.id AS id, awaited.name AS name, awaited.status AS status, type(link) AS relation,
  CASE WHEN declaring <> $id THEN declaring END AS through,
  coalesce(link.evidence, []) AS evidence, awaited.state AS state,
  link:FOLLOWS AS implied, CASE WHEN link:FOLLOWS THEN link.rationale END AS rule
ORDER BY id
