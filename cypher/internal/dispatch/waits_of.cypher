// What the task $id waits for directly, and where that is declared.
MATCH (agent:Entity {project: $project, id: $id}) USING INDEX agent:Entity(project, id)
UNWIND [agent] + [(plan:Plan)-[:CONTAINS]->(agent) | plan] AS declaring
CALL (declaring) { @awaited_by(declaring, link, awaited) }
WITH declaring, link, awaited
WHERE agent:Scratch AND awaited:Scratch AND @passes_on(declaring, awaited)
// Of several reasons for one wait, the task's own `depends_on` is the one to show.
WITH awaited, declaring, link ORDER BY declaring.id, type(link) DESC
WITH awaited, head(collect(link)) AS link, head(collect(declaring.id)) AS declaring
RETURN awaited.id AS id, awaited.name AS name, awaited.status AS status, type(link) AS relation,
  CASE WHEN declaring <> $id THEN declaring END AS through,
  coalesce(link.evidence, []) AS evidence
ORDER BY id
