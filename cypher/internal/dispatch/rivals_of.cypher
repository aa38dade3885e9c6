// The tasks that change a file of the task $id and are running, or come in an earlier wave.
MATCH (agent:Entity {project: $project, id: $id}) USING INDEX agent:Entity(project, id)
MATCH (agent)-[:USES]->(file:File)<-[:USES]-(rival:Scratch)
WHERE rival <> agent AND (rival.running OR (
  agent.held_by IS NULL AND rival.wave >= agent.earliest AND coalesce(rival.wave < agent.wave, true)
))
WITH rival, file ORDER BY file.id
RETURN rival.id AS id, rival.running AS running, rival.wave AS wave, collect(file.id) AS files,
  rival.state AS state
ORDER BY running DESC, wave, id
