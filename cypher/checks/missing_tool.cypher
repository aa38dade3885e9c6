// description: An unfinished agent requires a tool that its facility is known to lack.
// severity: warning
MATCH (tool:Entity {project: $project})<-[need:REQUIRES]-(agent:Agent)
USING INDEX SEEK tool:Entity(project, id)
WHERE tool.id STARTS WITH 'tool:' AND tool.available = false
  AND coalesce(agent.status, '') <> 'PASS' AND ($archived OR NOT coalesce(agent.archived, false))
WITH agent, need, tool, split(substring(tool.id, size('tool:')), '#') AS names
RETURN
  agent.id + ' requires ' + last(names) + ', which ' + head(names) + ' is known to lack' AS message,
  [agent.id, tool.id] AS entities,
  need.evidence + coalesce(tool.evidence, []) AS evidence,
  'Use another tool, or install it and record that with `codex facility probe`.' AS fix
