// The tasks that change a file of the task $id and are running, or come in an earlier wave.
// A branch that has edited one stands for its tasks, or for itself if it has none.
MATCH (agent:Entity {project: $project, id: $id}) USING INDEX agent:Entity(project, id)
MATCH (agent)-[:USES]->(file:File)<-[:USES]-(user:Scratch|Branch)
WITH agent, file, user, [(user)-[:WORKS_ON]->(task:Scratch) | task] AS tasks
WHERE NOT agent IN tasks
UNWIND CASE tasks WHEN [] THEN [user] ELSE tasks END AS rival
WITH agent, file, rival, CASE WHEN user:Branch THEN user.id END AS branch
WHERE rival <> agent AND (branch IS NOT NULL OR rival.running OR (
  agent.held_by IS NULL AND rival.wave >= agent.earliest AND coalesce(rival.wave < agent.wave, true)
))
WITH rival, file, branch ORDER BY file.id
RETURN rival.id AS id, coalesce(rival.running, true) AS running, coalesce(rival.wave, 1) AS wave,
  collect(DISTINCT file.id) AS files, rival.state AS state, min(branch) AS branch
ORDER BY running DESC, wave, id
