// description: An unfinished task requires a tool that its facility is known to lack.
// severity: warning
MATCH (tool:Entity {project: $project})<-[need:REQUIRES]-(agent:Agent)
USING INDEX SEEK tool:Entity(project, id)
WHERE tool.id STARTS WITH 'tool:' AND tool.available = false
  AND NOT @finished(agent) AND @in_scope(agent)
WITH agent, need, tool, head([(facility:Facility)-[:CONTAINS]->(tool) | facility.id]) AS facility
RETURN
  agent.id + ' requires ' + coalesce(tool.tool_name, tool.name) + ', which '
    + coalesce(substring(facility, size('facility:')), 'its facility') + ' is known to lack' AS message,
  [agent.id, tool.id] AS entities,
  need.evidence + coalesce(tool.evidence, []) AS evidence,
  'Use another tool, or install it and record that with `codex facility probe`.' AS fix
