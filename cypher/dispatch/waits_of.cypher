// What the agent $id waits for directly, and where that is declared.
MATCH (agent:Entity {project: $project, id: $id}) USING INDEX agent:Entity(project, id)
MATCH (agent)-[wait:REQUIRES]->(awaited:Scratch)
MATCH ()-[link]->() WHERE elementId(link) = wait.reason
RETURN awaited.id AS id, awaited.name AS name, awaited.status AS status, type(link) AS relation,
  CASE WHEN wait.declaring <> $id THEN wait.declaring END AS through,
  coalesce(link.evidence, []) AS evidence
ORDER BY id
